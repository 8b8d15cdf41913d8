title: The grains module looks grains up as its arguments say
doc: ref/modules/all/salt.modules.grains.rst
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
      /srv/calls.sls: |
        {% set get, filter_by = salt['grains.get'], salt['grains.filter_by'] %}
        {% set table = {'front': {'a': 1}, 'other': {'a': 2}, 'default': {'a': 3}, 'common': {'a': 0, 'b': 0}} %}
        get_delimiter: {{ get('app|a:b', delimiter='|') | tojson }}
        fetch: {{ salt.grains.fetch('role') | tojson }}
        item_arguments: {{ salt.grains.item('app|a:b', 'none', delimiter='|', default=7) | tojson }}
        filter_by_nested: {{ filter_by({'80': 1, '5432': 2}, grain='app:db:port') | tojson }}
        filter_by_nothing: {{ [filter_by({'x': 1}), filter_by({'x': 1}, merge={'a': 1})] | tojson }}
        sanitize:
          - {{ (salt.grains.item('host', sanitize=True).host == 'box') | tojson }}
          - {{ (salt['grains.items'](sanitize=True).host == 'box') | tojson }}
          - {{ salt.grains.item('host').host | tojson }}
        ls: {{ (salt.grains.ls() | sort == grains.keys() | sort) | tojson }}
        has_value:
          - {{ salt.grains.has_value('app:db') | tojson }}
          - {{ salt.grains.has_value('app:debug') | tojson }}
          - {{ salt.grains.has_value('app:none') | tojson }}
        equals:
          - {{ salt.grains.equals('app:db:port', 5432) | tojson }}
          - {{ salt.grains.equals('role', 'back') | tojson }}
        filter_by_grain: {{ filter_by(table, grain='role') | tojson }}
        filter_by_glob: {{ filter_by({'db*': 1, 'web*': 2, 'default': 3}, grain='id') | tojson }}
        filter_by_list:
          - {{ filter_by({'web': 1, 'cache': 2}, grain='roles') | tojson }}
          - {{ filter_by({'db': 1, 'web': 2}, grain='roles') | tojson }}
        filter_by_default:
          - {{ filter_by(table) | tojson }}
          - {{ filter_by(table, grain='none', default='other') | tojson }}
        filter_by_base: {{ filter_by(table, grain='role', base='common') | tojson }}
        filter_by_merge: {{ filter_by({'Debian': {'x': {'a': 1, 'b': 1}}}, merge={'x': {'b': 2}}) | tojson }}
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local grains.items --out=json >/tmp/items.json
    timeout: 240
    expect: {exit: any}
checks:
  release:
    title: The release grains agree with /etc/os-release
    doc: topics/grains/index.rst
    steps:
      - run: diff <(jq -r .local.osmajorrelease /tmp/items.json) <(. /etc/os-release; echo $VERSION_ID)
      - run: diff <(jq -r .local.oscodename /tmp/items.json) <(. /etc/os-release; echo $VERSION_CODENAME)
      - run: diff <(jq -r .local.osfinger /tmp/items.json) <(. /etc/os-release; echo Debian-$VERSION_ID)
  machine:
    title: The grains for kernel, architecture and machine id agree with the system
    doc: topics/grains/index.rst
    steps:
      - run: diff <(jq -r .local.kernelrelease /tmp/items.json) <(uname -r)
      - run: diff <(jq -r .local.cpuarch /tmp/items.json) <(uname -m)
      - run: diff <(jq -r .local.osarch /tmp/items.json) <(dpkg --print-architecture)
      - run: diff <(jq -r .local.machine_id /tmp/items.json) <(cat /etc/machine-id)
  size:
    title: The grains for memory and processors agree with /proc
    doc: topics/grains/index.rst
    steps:
      - run: diff <(jq -r .local.mem_total /tmp/items.json) <(awk '/^MemTotal/ {print int($2 / 1024)}' /proc/meminfo)
      - run: diff <(jq -r .local.num_cpus /tmp/items.json) <(grep -c ^processor /proc/cpuinfo)
  addresses:
    title: The ipv4 grain has the addresses of the interfaces
    doc: topics/grains/index.rst
    steps:
      - run: diff <(jq .local.ipv4 /tmp/items.json | grep -oE '[0-9.]+' | sort) <(ip -4 -o addr | grep -oP 'inet \K[0-9.]+' | sort)
      - run: jq .local.ip4_interfaces.lo /tmp/items.json
        expect: {json: [127.0.0.1]}
  process:
    title: The grains for the account and the release of Salt agree with the process
    doc: topics/grains/index.rst
    steps:
      - run: jq .local /tmp/items.json
        expect: {json: {username: root, uid: 0, groupname: root, gid: 0, localhost: box}}
      - run: jq '.local | (.saltversioninfo[:2] | map(tostring) | join(".")) as $v | .saltversion | startswith($v)' /tmp/items.json
        expect: {json: true}
  get_delimiter:
    title: grains.get with another delimiter reaches a key that has a colon
    steps:
      - run: jq .local.get_delimiter /tmp/calls.json
        expect: {json: colon}
  fetch:
    title: grains.fetch is another name for grains.get
    steps:
      - run: jq .local.fetch /tmp/calls.json
        expect: {json: front}
  item_arguments:
    title: grains.item takes a delimiter and a default
    steps:
      - run: jq .local.item_arguments /tmp/calls.json
        expect: {json: {"app|a:b": colon, none: 7}, exact: true}
  sanitize:
    title: With sanitize, grains.item and grains.items hide the host's name
    steps:
      - run: jq .local.sanitize /tmp/calls.json
        expect: {json: [false, false, box]}
  ls:
    title: grains.ls names every grain
    steps:
      - run: jq .local.ls /tmp/calls.json
        expect: {json: true}
  has_value:
    title: grains.has_value tells whether a key exists, whatever its value
    steps:
      - run: jq .local.has_value /tmp/calls.json
        expect: {json: [true, true, false]}
  equals:
    title: grains.equals compares a grain with a value
    steps:
      - run: jq .local.equals /tmp/calls.json
        expect: {json: [true, false]}
  filter_by_grain:
    title: grains.filter_by picks by the grain that is named
    steps:
      - run: jq .local.filter_by_grain /tmp/calls.json
        expect: {json: {a: 1}, exact: true}
  filter_by_glob:
    title: A key of the table may be a glob
    steps:
      - run: jq .local.filter_by_glob /tmp/calls.json
        expect: {json: 2}
  filter_by_list:
    title: For a list grain, the first member that the table has decides
    steps:
      - run: jq .local.filter_by_list /tmp/calls.json
        expect: {json: [2, 2]}
  filter_by_default:
    title: grains.filter_by falls back on the entry named default, or on the one given
    steps:
      - run: jq .local.filter_by_default /tmp/calls.json
        expect: {json: [{a: 3}, {a: 2}], exact: true}
  filter_by_base:
    title: grains.filter_by lays the entry over base
    steps:
      - run: jq .local.filter_by_base /tmp/calls.json
        expect: {json: {a: 1, b: 0}, exact: true}
  filter_by_merge:
    title: grains.filter_by lays merge over the entry, at every depth
    steps:
      - run: jq .local.filter_by_merge /tmp/calls.json
        expect: {json: {x: {a: 1, b: 2}}, exact: true}
  filter_by_nested:
    title: grains.filter_by picks by a nested grain
    steps:
      - run: jq .local.filter_by_nested /tmp/calls.json
        expect: {json: 2}
  filter_by_nothing:
    title: With no match and no default, grains.filter_by gives None, or else merge
    steps:
      - run: jq .local.filter_by_nothing /tmp/calls.json
        expect: {json: [null, {a: 1}], exact: true}
