title: Beacons tell the master of services, packages and folders
doc: ref/beacons/all/salt.beacons.service.rst
defaults: package
nodes:
  box:
    pip: [pyinotify, pyasyncore, watchdog]
    master:
      worker_threads: 1
      event_return: rawfile_json
      rawfile_json.filename: /tmp/events
    minion:
      beacons:
        pkg: [pkgs: [jq, curl]]
        watchdog:
          - directories: {/w/all: {}, /w/masked: {mask: [move]}}
        service:
          - services:
              up: {}
              down: {}
              announced: {onchangeonly: true}
              silent: {onchangeonly: true, emitatstartup: false}
              crashing: {uncleanshutdown: /run/crashing.pid}
              stopping: {uncleanshutdown: /run/stopping.pid}
        only_stopped:
          - beacon_module: service
          - services: {up: {is_running_state: false}, down: {is_running_state: false}}
    folders:
      /usr/local/bin/events: tools/events.sh
      /usr/local/bin/offer: tools/offer.sh
      /usr/local/lib/init-script: tools/init-script.sh
    files:
      /etc/apt/sources.list: "deb [trusted=yes] file:/srv/apt ./"
    prepare:
      - mkdir -p /w/{all,masked} && rm -f /etc/apt/sources.list.d/*
      - for name in up down announced silent crashing stopping; do cp /usr/local/lib/init-script /etc/init.d/$name; done
      - for name in up announced silent crashing stopping; do service $name start || exit; done
setup:
  # Each beacon notes in its first turn how things stand.
  - run: timeout 40 sh -c 'until [ "$(grep -sc box/service/up /tmp/events)" -ge 2 ]; do sleep 0.2; done'
    expect: {exit: any}
checks:
  service:
    title: service says in each turn whether each service runs
    steps:
      - run: events service/up | jq '.[:2]'
        expect: {json: [&up {service_name: up, up: {running: true}}, *up]}
      - event: salt/beacon/box/service/down
        data: {service_name: down, down: {running: false}}
  onchangeonly:
    title: With onchangeonly, service fires at the start unless emitatstartup is off, and then only for a change
    steps:
      - run: service announced stop && service silent stop
      - run: events service/announced | jq 'map(.announced.running)'
        within: 20
        expect: {json: [true, false]}
      - run: events service/silent | jq 'map(.silent.running)'
        within: 20
        expect: {json: [false]}
  uncleanshutdown:
    title: uncleanshutdown says of a service that has ended whether it left its pid file
    steps:
      - run: kill -9 $(cat /run/crashing.pid) && service stopping stop
      - event: salt/beacon/box/service/crashing
        data: {crashing: {running: false, uncleanshutdown: true}}
      - event: salt/beacon/box/service/stopping
        data: {stopping: {running: false, uncleanshutdown: false}}
  is_running_state:
    title: With is_running_state, service fires only for a service in that state
    since: 3008.0
    steps:
      - run: events 'only_stopped/.*' | jq 'map(.service_name) | unique'
        within: 20
        expect: {json: [down]}
  pkg:
    title: pkg fires for a package once it has an upgrade, and not for one that has none
    doc: ref/beacons/all/salt.beacons.pkg.rst
    steps:
      - run: offer jq 99.0 && apt-get update
      - run: events pkg/
        within: 20
        expect: {json: [{pkg: jq, version: "99.0"}]}
  watchdog:
    title: watchdog reports each kind of change in a folder, or only the kinds in its mask
    doc: ref/beacons/all/salt.beacons.watchdog.rst
    steps:
      - run: for folder in masked all; do cd /w/$folder; echo text >a; mv a b; rm b; done
      - run: events 'watchdog/.*' | jq 'map("\(.path) \(.change)" | select(test("/[ab] "))) | unique'
        within: 20
        expect: {json: [/w/all/a created, /w/all/a modified, /w/all/a moved, /w/all/b deleted, /w/masked/a moved]}
