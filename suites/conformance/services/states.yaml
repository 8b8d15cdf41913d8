title: The service states enable, mask and reload as their arguments say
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
      /lib/systemd/system/failing.service: |
        [Service]
        ExecStartPre=/bin/false
        ExecStart=/bin/sleep infinity
      /etc/systemd/system/edited.service: |
        [Service]
        ExecStart=/bin/sleep 1d
      /srv/salt/services.sls: |
        at-boot: service.enabled
        not-at-boot: service.disabled
        barred: service.masked
        barred-for-now: {service.masked: [runtime: true]}
        freed: service.unmasked
        forced: {service.running: [unmask: true]}

        config: {file.managed: [name: /etc/services.conf, contents: new]}
        other_config: {file.managed: [name: /etc/other.conf, contents: new]}
        reloading: {service.running: [reload: true, watch: [file: config]]}
        sleeping: {service.running: [watch: [file: config]]}
        listening: {service.running: [listen: [file: config, file: other_config]]}

        new_unit:
          file.managed:
            - name: /etc/systemd/system/brand-new.service
            - contents: ['[Service]', ExecStart=/bin/sleep 3d]
        brand-new: {service.running: [require: [file: new_unit]]}
        edited_unit:
          file.managed:
            - name: /etc/systemd/system/edited.service
            - contents: ['[Service]', ExecStart=/bin/sleep 2d]
        edited: {service.running: [watch: [file: edited_unit]]}

        failing: service.running
        locked: service.running
        missing: service.running
        missing_and_dead: {service.dead: [name: missing]}
    prepare:
      - make-units at-boot not-at-boot barred barred-for-now freed forced reloading sleeping listening locked
      - systemctl enable --no-reload not-at-boot && systemctl mask freed forced locked
      - systemctl start not-at-boot reloading listening edited
setup:
  - run: rehearse services 'units at-boot not-at-boot barred barred-for-now freed forced reloading sleeping listening'
    timeout: 500
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run touches no service, and a second run finds nothing to do
    steps:
      - run: >
          diff /tmp/before.txt /tmp/after-dry.txt &&
          outcomes at-boot not-at-boot barred barred-for-now freed forced reloading sleeping brand-new edited
        expect: {json_at: {'*': pending changed unchanged}}
  boot_only:
    title: service.enabled and service.disabled decide about the next boot, and neither start nor stop
    steps:
      - run: units at-boot not-at-boot
        expect: {json: {at-boot: inactive enabled, not-at-boot: active disabled start}}
  masks:
    title: A service is masked for good or until the next boot, and is unmasked
    steps:
      - run: units barred barred-for-now freed
        expect: {json: {barred: inactive masked, barred-for-now: inactive masked-runtime, freed: inactive disabled}}
  masked_start:
    title: A masked service is started only with unmask
    steps:
      - run: units forced locked
        expect: {json: {forced: active disabled start, locked: inactive masked}}
      - run: jq .locked /tmp/first.json
        expect: {json: {result: false}}
  reload:
    title: With reload, a watched change reloads the service and does not restart it
    steps:
      - run: units reloading
        expect: {json: {reloading: active disabled start reload}}
  one_start:
    title: A stopped service that watches a change starts once, and one that listens to two restarts once
    doc: ref/states/requisites.rst
    steps:
      - run: units sleeping listening
        expect: {json: {sleeping: active disabled start, listening: active disabled start start}}
  unit_files:
    title: A unit file that the same run writes or changes takes effect, with no state for daemon-reload
    steps:
      - run: for name in brand-new edited; do ps -o args= "$(systemctl show -P MainPID $name)"; done
        expect: {stdout: "/bin/sleep 3d\n/bin/sleep 2d"}
  failures:
    title: A service that cannot start or does not exist fails service.running, and one that does not exist is dead
    steps:
      - run: jq 'map_values(.result)' /tmp/first.json
        expect: {json: {failing: false, missing: false, missing_and_dead: true}}
