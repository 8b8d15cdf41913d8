title: The service module reports on systemd's units and controls them
doc: ref/modules/all/salt.modules.systemd_service.rst
defaults: package
nodes:
  box:
    init: systemd
    folders:
      /usr/local/bin/make-units: tools/make-units.sh
      /usr/local/bin/units: tools/units.sh
    files:
      /lib/systemd/system/app-nightly.timer: |
        [Timer]
        OnActiveSec=1d
        Unit=app-down.service

        [Install]
        WantedBy=timers.target
      /srv/calls.sls: |
        #!jinja|json
        {{ {
          'status': salt['service.status']('app-*'),
          'get_running': salt['service.get_running'](),
          'get_enabled': salt['service.get_enabled'](),
          'get_disabled': salt['service.get_disabled'](),
          'restart': salt['service.restart']('cycled'),
          'reload': salt['service.reload']('cycled'),
          'stop': salt['service.stop']('cycled'),
          'enable_instance': salt['service.enable']('worker@one'),
          'start_instance': salt['service.start']('worker@one'),
          'instances': [salt['service.enabled']('worker@one'), salt['service.enabled']('worker@two')],
        } | tojson }}
    prepare:
      - make-units app-up app-down cycled worker@
      - systemctl enable app-down app-nightly.timer && systemctl start app-up cycled
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json | jq .local >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  lists:
    title: Units are listed by whether they run and whether they are enabled, a timer with its suffix
    steps:
      - run: jq .status /tmp/calls.json
        expect: {json: {app-up: true, app-down: false, app-nightly.timer: false}, exact: true}
      - run: jq '{get_running, get_enabled, get_disabled} | map_values(map(select(startswith("app-"))))' /tmp/calls.json
        expect: {json: {get_running: [app-up], get_enabled: [app-down, app-nightly.timer], get_disabled: [app-up]}}
  control:
    title: service.restart, service.reload and service.stop each do that once
    steps:
      - run: units cycled
        expect: {json: {cycled: inactive disabled start start reload}}
      - run: jq '[.restart, .reload, .stop]' /tmp/calls.json
        expect: {json: [true, true, true]}
  instances:
    title: One instance of a template is enabled and started without the others
    steps:
      - run: units worker@one worker@two
        expect: {json: {worker@one: active enabled start, worker@two: inactive disabled}}
      - run: jq .instances /tmp/calls.json
        expect: {json: [true, false]}
