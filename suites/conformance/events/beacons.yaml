title: Beacons watch the minion, and send the master an event when their condition holds
doc: topics/beacons/index.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      event_return: rawfile_json
      rawfile_json.filename: /tmp/events
    files:
      /usr/local/bin/events:
        mode: 0755
        content: |
          #!/bin/sh
          # events REGEX prints, as a list, the data of the recorded events that have such a tag.
          jq -s --arg tag "^$1\$" 'map(select(.tag | test($tag)) | .data)' /tmp/events
      /srv/salt/_beacons/custom.py: |
        def validate(config):
            return True, "fine"

        def beacon(config):
            return [{"tag": "sub/tag", "word": config[0]["word"], "kernel": __grains__["kernel"]}]
      /srv/salt/slow.sls: |
        touch /tmp/running; sleep 5; rm /tmp/running: cmd.run
  web:
    manual: [minion]
    minion:
      beacons:
        memusage: [percent: 0%]
        memory_not_full: [beacon_module: memusage, percent: 100%]
        slow: [beacon_module: memusage, percent: 0%, interval: 4]
        once: [beacon_module: memusage, percent: 0%, run_once: true]
        disabled: [beacon_module: memusage, percent: 0%, enabled: false]
        invalid: [beacon_module: memusage]
        swapusage: [percent: 0%, interval: 4]
        swap_not_full: [beacon_module: swapusage, percent: 101%]
        diskusage: [/: 0%, '^/pro[a-c]$': 0%, /dev: 101%, interval: 4]
        load: [averages: {1m: [0.0, 9000.0], 5m: [0.0, 9000.0], 15m: [9000.0, 9001.0]}, interval: 4]
        load_in_range: [beacon_module: load, averages: {1m: [0.0, 9000.0], 5m: [0.0, 9000.0], 15m: [0.0, 9000.0]}]
        status: [loadavg: [1-min, 5-min], interval: 4]
        network_info: [interfaces: {lo: {type: equal, errin: 0}}, interval: 4]
        network_greater: [beacon_module: network_info, interfaces: {lo: {type: greater, errin: 0}}]
        ps: [processes: {watched: running, absent: stopped, missing: running}, interval: 4]
        ps_not_stopped: [beacon_module: ps, processes: {watched: stopped}, interval: 4]
        log: [file: /var/log/app, tags: {app/error: {regex: 'ERROR .*'}}]
        salt_monitor: [salt_fun: [test.echo: {args: [hello]}, test.false], interval: 4]
        in_state_run: [beacon_module: salt_monitor, salt_fun: [file.file_exists: {args: [/tmp/running]}]]
        not_in_state_run:
          - beacon_module: salt_monitor
          - salt_fun: [file.file_exists: {args: [/tmp/running]}]
          - disable_during_state_run: true
        custom: [word: hello, interval: 2]
    files:
      /var/log/app: |
        ERROR from before
      # The beacon makes a file whenever it runs. Where it must not run, it gets three turns.
      /srv/switch.sls: |
        {% set b = salt.beacons %}
        {% macro runs(seconds) %}{{ salt.cmd.shell('rm -f /tmp/ran; timeout %d sh -c "until test -e /tmp/ran; do sleep 0.1; done" && echo true || echo false' % seconds) }}{% endmacro %}
        {% do b.add('marker', [{'beacon_module': 'salt_monitor'}, {'salt_fun': [{'file.touch': {'args': ['/tmp/ran']}}]}]) %}
        added: {{ runs(20) }}
        {% do b.disable(test=True) %}
        dry: {{ runs(20) }}
        {% do b.disable() %}
        disabled: {{ runs(3) }}
        {% do b.enable() %}
        enabled: {{ runs(20) }}
        {% do b.delete('marker') %}
        deleted: {{ runs(3) }}
    prepare:
      - cp /bin/sleep /usr/local/bin/watched
setup:
  - run: watched 1000 >/dev/null 2>&1 &
    node: web
  - start: web/minion
  - run: |
      salt -t 60 web saltutil.sync_beacons
      salt -t 60 web state.apply slow
    timeout: 200
    expect: {exit: any}
checks:
  memusage:
    title: memusage fires from its threshold up, and not below
    doc: ref/beacons/all/salt.beacons.memusage.rst
    steps:
      - run: events salt/beacon/web/memusage/ | jq 'first | [.id, .memusage > 0 and .memusage < 100]'
        expect: {json: [web, true]}
      - {run: events salt/beacon/web/memory_not_full/, expect: {json: []}}
  interval:
    title: A beacon runs every second, or as seldom as its interval says
    steps:
      - run: events salt/beacon/web/slow/ | jq length
        within: 30
        expect: {at_least: 2}
      - run: echo $(($(events salt/beacon/web/memusage/ | jq length) / $(events salt/beacon/web/slow/ | jq length)))
        expect: {at_least: 3, at_most: 6}
  disabled:
    title: A beacon that is disabled, or whose config is invalid, does not run
    steps:
      - {run: events salt/beacon/web/memusage/ | jq length, expect: {at_least: 3}}
      - {run: "events 'salt/beacon/web/(disabled|invalid)/'", expect: {json: []}}
      - {run: cat /var/log/salt/minion, node: web, expect: {contains: Beacon invalid configuration invalid}}
  run_once:
    title: A beacon with run_once fires one time
    steps:
      - {run: events salt/beacon/web/once/, expect: {json: [{id: web}]}}
  swapusage:
    title: swapusage fires from its threshold up, and not below
    doc: ref/beacons/all/salt.beacons.swapusage.rst
    steps:
      - {run: "events salt/beacon/web/swapusage/ | jq 'first.swapusage | type'", within: 20, expect: {json: number}}
      - {run: events salt/beacon/web/swap_not_full/, expect: {json: []}}
  diskusage:
    title: diskusage fires for each mount, named or matched, that is over its threshold
    doc: ref/beacons/all/salt.beacons.diskusage.rst
    steps:
      - run: events salt/beacon/web/diskusage/ | jq 'map(select(.diskusage >= 0).mount) | unique'
        within: 20
        expect: {json: [/, /proc]}
  load:
    title: load fires with the three averages when one is outside its range, and not when all are inside
    doc: ref/beacons/all/salt.beacons.load.rst
    steps:
      - run: events salt/beacon/web/load/ | jq 'first | map_values(type)'
        within: 20
        expect: {json: {1m: number, 5m: number, 15m: number}}
      - {run: events salt/beacon/web/load_in_range/, expect: {json: []}}
  status:
    title: status sends only the fields that are asked for
    doc: ref/beacons/all/salt.beacons.status.rst
    steps:
      - run: events 'salt/beacon/web/status/.*' | jq 'first.data | map_values(keys)'
        within: 20
        expect: {json: {loadavg: [1-min, 5-min]}, exact: true}
  network_info:
    title: network_info fires for an equal counter with type equal, and not with type greater
    doc: ref/beacons/all/salt.beacons.network_info.rst
    steps:
      - {run: events salt/beacon/web/network_info/ | jq first, within: 20, expect: {json: {interface: lo, network_info: {errin: 0}}}}
      - {run: events salt/beacon/web/network_greater/, expect: {json: []}}
  ps:
    title: ps fires for each process that is in the state given, and for no other
    doc: ref/beacons/all/salt.beacons.ps.rst
    steps:
      - run: events 'salt/beacon/web/ps.*' | jq 'map(del(._stamp, .id)) | unique'
        within: 20
        expect: {json: [{absent: Stopped}, {watched: Running}], exact: true}
  log:
    title: log fires under its own tag for a new line that matches, and not for other or older lines
    doc: ref/beacons/all/salt.beacons.log_beacon.rst
    steps:
      - run: printf 'INFO fine\nERROR disk\n' >>/var/log/app
        node: web
      - run: events salt/beacon/web/log/app/error
        within: 20
        expect: {json: [{raw: ERROR disk, match: "yes"}]}
  salt_monitor:
    title: salt_monitor fires for each function whose result is true
    doc: ref/beacons/all/salt.beacons.salt_monitor.rst
    steps:
      - run: events salt/beacon/web/salt_monitor/ | jq 'map({salt_fun, args, ret}) | unique'
        within: 20
        expect: {json: [{salt_fun: test.echo, args: [hello], ret: hello}]}
  disable_during_state_run:
    title: Only a beacon with disable_during_state_run rests while states run
    steps:
      - {run: events salt/beacon/web/in_state_run/ | jq first, expect: {json: {ret: true}}}
      - {run: events salt/beacon/web/not_in_state_run/, expect: {json: []}}
  effect:
    title: A beacon runs once it is added, rests while beacons are disabled, and ends when deleted
    doc: ref/modules/all/salt.modules.beacons.rst
    steps:
      - run: salt-call --local slsutil.renderer /srv/switch.sls --out=json
        node: web
        timeout: 120
        expect: {json: {local: {added: true, dry: true, disabled: false, enabled: true, deleted: false}}}
  custom:
    title: A synced beacon runs with its config and grains, and its tag ends the event's tag
    steps:
      - run: events salt/beacon/web/custom/sub/tag | jq first
        within: 20
        expect: {json: {id: web, word: hello, kernel: Linux}}
