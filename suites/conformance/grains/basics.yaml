title: Grains come from the system and the config, and are looked up by key
doc: topics/grains/index.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        id: web1
        grains:
          role: front
          roles: [cache, web]
          app: {db: {port: 5432}, 'a:b': colon, debug: false}
          in_both: config
          cpu_model: from the config
      /etc/salt/grains: |
        rack: {row: 7}
        in_both: file
        virtual: from the file
      /srv/calls.sls: |
        {% set get, filter_by = salt['grains.get'], salt['grains.filter_by'] %}
        config: {{ grains['roles'] | tojson }}
        file: {{ grains['rack'] | tojson }}
        config_beats_file: {{ grains['in_both'] | tojson }}
        config_beats_core: {{ grains['cpu_model'] | tojson }}
        file_beats_core: {{ grains['virtual'] | tojson }}
        get_nested:
          - {{ get('app:db:port', 1) | tojson }}
          - {{ get('roles:1') | tojson }}
        get_default:
          - {{ get('none', 7) | tojson }}
          - {{ get('app:none') | tojson }}
          - {{ get('app:debug', True) | tojson }}
        item: {{ salt.grains.item('role', 'app:db:port') | tojson }}
        filter_by_os_family: {{ filter_by({'RedHat': 'rpm', 'Debian': 'deb', 'default': 'tar'}) | tojson }}
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local grains.items --out=json >/tmp/items.json
    timeout: 240
    expect: {exit: any}
checks:
  config:
    title: Grains in the minion's config keep their structure
    steps:
      - run: jq .local.config /tmp/calls.json
        expect: {json: [cache, web]}
  file:
    title: /etc/salt/grains adds grains
    steps:
      - run: jq .local.file /tmp/calls.json
        expect: {json: {row: 7}, exact: true}
  config_beats_file:
    title: The minion's config wins over /etc/salt/grains
    steps:
      - run: jq .local.config_beats_file /tmp/calls.json
        expect: {json: config}
  config_beats_core:
    title: The minion's config wins over a core grain
    steps:
      - run: jq .local.config_beats_core /tmp/calls.json
        expect: {json: from the config}
  file_beats_core:
    title: /etc/salt/grains wins over a core grain
    steps:
      - run: jq .local.file_beats_core /tmp/calls.json
        expect: {json: from the file}
  identity:
    title: grains.items has the id, the host name and the kind of system
    steps:
      - run: jq .local /tmp/items.json
        expect: {json: {id: web1, host: box, nodename: box, kernel: Linux, os: Debian, os_family: Debian}}
  get_nested:
    title: grains.get follows colons into mappings and lists
    doc: ref/modules/all/salt.modules.grains.rst
    steps:
      - run: jq .local.get_nested /tmp/calls.json
        expect: {json: [5432, web]}
  get_default:
    title: grains.get gives the default, or an empty text, only for a missing key
    doc: ref/modules/all/salt.modules.grains.rst
    steps:
      - run: jq .local.get_default /tmp/calls.json
        expect: {json: [7, "", false]}
  item:
    title: grains.item gives each grain that is asked for
    doc: ref/modules/all/salt.modules.grains.rst
    steps:
      - run: jq .local.item /tmp/calls.json
        expect: {json: {role: front, "app:db:port": 5432}, exact: true}
  filter_by_os_family:
    title: grains.filter_by picks by os_family unless told otherwise
    doc: ref/modules/all/salt.modules.grains.rst
    steps:
      - run: jq .local.filter_by_os_family /tmp/calls.json
        expect: {json: deb}
