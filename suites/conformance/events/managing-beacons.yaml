title: The beacons module and the beacon states change the beacons of a running minion
doc: ref/modules/all/salt.modules.beacons.rst
defaults: package
nodes:
  box:
    master: {worker_threads: 1}
    minion:
      beacons:
        salt_monitor: [salt_fun: [file.touch: {args: [/work/config]}]]
    prepare: [mkdir /work]
    files:
      /srv/pillar/top.sls: "base: {'*': [beacons]}"
      /srv/pillar/beacons.sls: "beacons: {marker: [beacon_module: salt_monitor, salt_fun: [file.touch: {args: [/work/pillar]}]]}"
      /srv/salt/present.sls: "memusage: {beacon.present: [percent: 98%, save: true]}"
      /srv/salt/changed.sls: "memusage: {beacon.present: [percent: 97%]}"
      /srv/salt/invalid.sls: "ps: {beacon.present: [processes: none]}"
      /srv/salt/disabled.sls: "memusage: beacon.disabled"
      /srv/salt/enabled.sls: "memusage: beacon.enabled"
      /srv/salt/absent.sls: "memusage: {beacon.absent: [save: true]}"
      /srv/calls.sls: |
        {% set b = salt.beacons %}
        {% macro now() %}{{ b.list(return_yaml=False).get('memusage') | tojson }}{% endmacro %}
        {% macro then(result) %}[{{ result.result | tojson }}, {{ now() }}]{% endmacro %}
        {% macro apply(sls, test=False) %}{{ then(salt.state.apply(sls, test=test).values() | first) }}{% endmacro %}
        {% macro saved() %}{{ salt.file.read('/etc/salt/minion.d/beacons.conf') | load_yaml | tojson }}{% endmacro %}
        list: {{ b.list() | load_yaml | tojson }}
        list_parts:
          - {{ b.list(return_yaml=False, include_pillar=False) | list | tojson }}
          - {{ b.list(return_yaml=False, include_opts=False) | list | tojson }}
        available: {{ b.list_available(return_yaml=False) | tojson }}
        add_dry: {{ then(b.add('memusage', [{'percent': '99%'}], test=True)) }}
        add_invalid: {{ then(b.add('memusage', [{'no_percent': 1}])) }}
        add_unknown: {{ b.add('no_such_beacon', [{'a': 1}]).result | tojson }}
        add: {{ then(b.add('memusage', [{'percent': '99%'}])) }}
        add_again: {{ then(b.add('memusage', [{'percent': '1%'}])) }}
        modify_dry: {{ then(b.modify('memusage', [{'percent': '1%'}], test=True)) }}
        modify_invalid: {{ then(b.modify('memusage', [{'no_percent': 1}])) }}
        modify: {{ then(b.modify('memusage', [{'percent': '98%'}])) }}
        disable_dry: {{ then(b.disable_beacon('memusage', test=True)) }}
        disable: {{ then(b.disable_beacon('memusage')) }}
        enable_dry: {{ then(b.enable_beacon('memusage', test=True)) }}
        enable: {{ then(b.enable_beacon('memusage')) }}
        switch_unknown: {{ [b.enable_beacon('ps').result, b.disable_beacon('ps').result] | tojson }}
        save: [{{ b.save().result | tojson }}, {{ saved() }}]
        delete_dry: {{ then(b.delete('memusage', test=True)) }}
        delete: {{ then(b.delete('memusage')) }}
        pillar:
          - {{ b.delete('marker').result | tojson }}
          - {{ b.modify('marker', [{'beacon_module': 'salt_monitor'}, {'salt_fun': 'test.ping'}]).result | tojson }}
          - {{ b.disable_beacon('marker').result | tojson }}
          - {{ b.list(return_yaml=False).marker | tojson }}
        present_dry: {{ apply('present', test=True) }}
        present: {{ apply('present') }}
        present_saved: {{ saved() }}
        changed: {{ apply('changed') }}
        changed_saved: {{ saved() }}
        invalid: {{ apply('invalid') }}
        disabled: {{ apply('disabled') }}
        enabled: {{ apply('enabled') }}
        absent_dry: {{ apply('absent', test=True) }}
        absent: {{ apply('absent') }}
        absent_saved: {{ saved() }}
        reset: {{ [b.reset().result, b.list(return_yaml=False, include_pillar=False)] | tojson }}
setup:
  - run: timeout 20 sh -c 'until test -e /work/pillar; do sleep 0.2; done'
    expect: {exit: any}
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json | jq .local >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  list:
    title: beacons.list shows the beacons of the config and of pillar, or of only one
    steps:
      - run: jq .list /tmp/calls.json
        expect:
          exact: true
          json:
            beacons:
              salt_monitor: [salt_fun: [file.touch: {args: [/work/config]}]]
              marker: &marker [beacon_module: salt_monitor, salt_fun: [file.touch: {args: [/work/pillar]}]]
      - {run: jq .list_parts /tmp/calls.json, expect: {json: [[salt_monitor], [marker]]}}
  list_available:
    title: beacons.list_available names the beacons that can be loaded
    steps:
      - run: jq '["diskusage", "log", "memusage", "inotify"] - .available' /tmp/calls.json
        expect: {json: [inotify]}
  add:
    title: beacons.add adds a beacon, and leaves one alone that exists
    steps:
      - run: jq '[.add, .add_again]' /tmp/calls.json
        expect: {json: [[true, [percent: 99%]], [true, [percent: 99%]]]}
  refusals:
    title: An invalid config and an unknown beacon are refused
    steps:
      - run: jq '[.add_invalid, .modify_invalid, .add_unknown, .switch_unknown]' /tmp/calls.json
        expect: {json: [[false, null], [false, [percent: 99%]], false, [false, false]]}
  modify:
    title: beacons.modify replaces a beacon's config
    steps:
      - {run: jq .modify /tmp/calls.json, expect: {json: [true, [percent: 98%]]}}
  switch_one:
    title: disable_beacon and enable_beacon switch one beacon
    steps:
      - run: jq '[.disable, .enable]' /tmp/calls.json
        expect: {json: [[true, [percent: 98%, enabled: false]], [true, [percent: 98%, enabled: true]]]}
  delete:
    title: beacons.delete removes a beacon
    steps:
      - {run: jq .delete /tmp/calls.json, expect: {json: [true, null]}}
  dry_runs:
    title: With test, no function changes a beacon
    steps:
      - run: jq '[.add_dry, .modify_dry, .disable_dry, .enable_dry, .delete_dry] | map(.[1])' /tmp/calls.json
        expect: {json: [null, [percent: 99%], [percent: 98%], [percent: 98%, enabled: false], [percent: 98%, enabled: true]]}
  save:
    title: beacons.save writes the beacons to minion.d, without those of pillar
    steps:
      - run: jq '.save | .[1].beacons |= keys' /tmp/calls.json
        expect: {json: [true, {beacons: [memusage, salt_monitor]}]}
  pillar:
    title: A beacon from pillar cannot be deleted, modified or disabled
    steps:
      - {run: jq .pillar /tmp/calls.json, expect: {json: [false, false, false, *marker]}}
  reset:
    title: beacons.reset removes every beacon that is not from pillar
    steps:
      - {run: jq .reset /tmp/calls.json, expect: {json: [true, {}], exact: true}}
  from_pillar:
    title: A beacon from pillar runs
    doc: topics/beacons/index.rst
    steps:
      - {run: ls /work/pillar}
  config_and_pillar:
    title: The beacons of the config run beside those of pillar
    doc: topics/beacons/index.rst
    steps:
      - {run: ls /work/pillar}
      - {run: ls /work/config}
  present:
    title: beacon.present adds or changes a beacon, and saves it only with save
    doc: &state ref/states/all/salt.states.beacon.rst
    steps:
      - run: jq '[.present, .changed]' /tmp/calls.json
        expect: {json: [[true, [percent: 98%]], [true, [percent: 97%]]]}
      - run: jq '[.present_saved, .changed_saved] | map(.beacons.memusage)' /tmp/calls.json
        expect: {json: [[percent: 98%], [percent: 98%]]}
  present_invalid:
    title: beacon.present fails on an invalid config
    doc: *state
    steps:
      - {run: "jq '.invalid[0]' /tmp/calls.json", expect: {json: false}}
  disabled_and_enabled:
    title: beacon.disabled and beacon.enabled switch a beacon
    doc: *state
    steps:
      - run: jq '[.disabled, .enabled]' /tmp/calls.json
        expect: {json: [[true, [percent: 97%, enabled: false]], [true, [percent: 97%, enabled: true]]]}
  absent:
    title: beacon.absent removes a beacon, and with save from the file too
    doc: *state
    steps:
      - run: jq '[.absent, (.absent_saved.beacons | keys)]' /tmp/calls.json
        expect: {json: [[true, null], [salt_monitor]]}
  state_dry_runs:
    title: A dry run of the states changes no beacon
    doc: *state
    steps:
      - run: jq '[.present_dry[1], .absent_dry[1]]' /tmp/calls.json
        expect: {json: [null, [percent: 97%, enabled: true]]}
