title: Services are started, stopped and restarted under systemd
doc: ref/states/all/salt.states.service.rst
defaults: package
nodes:
  box:
    init: systemd
    folders:
      /usr/local/bin/make-units: tools/make-units.sh
      /usr/local/bin/outcomes: tools/outcomes.sh
      /usr/local/bin/rehearse: tools/rehearse.sh
      /usr/local/bin/units: tools/units.sh
    files:
      /srv/salt/basics.sls: |
        wanted: {service.running: [enable: true]}
        unwanted: {service.dead: [enable: false]}
        config: {file.managed: [name: /etc/watcher.conf, contents: new]}
        watcher: {service.running: [watch: [file: config]]}
    prepare:
      - make-units wanted unwanted watcher
      - systemctl enable unwanted && systemctl start unwanted watcher
setup:
  - run: rehearse basics 'units wanted unwanted watcher'
    timeout: 400
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run announces its work and does none of it, and a second run finds nothing to do
    steps:
      - run: diff /tmp/before.txt /tmp/after-dry.txt && outcomes wanted unwanted watcher
        expect: {json_at: {'*': pending changed unchanged}}
  running:
    title: service.running starts a service, and enables it if asked to
    steps:
      - run: units wanted
        expect: {json: {wanted: active enabled start}}
  dead:
    title: service.dead stops a service, and disables it if asked to
    steps:
      - run: units unwanted
        expect: {json: {unwanted: inactive disabled start}}
  watch:
    title: A service restarts when a file that it watches changes, and only then
    steps:
      - run: units watcher
        expect: {json: {watcher: active disabled start start}}
