title: The pillar and config modules look values up as their arguments say
doc: ref/modules/all/salt.modules.pillar.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        in_all: config
        layers: {config: 1, winner: config}
        grains:
          in_all: grain
          in_two: grain
          layers: {grain: 1, winner: grain, second: grain}
      /etc/salt/strict/minion: '{pillar_raise_on_missing: true, pillar_merge_lists: true}'
      /srv/strict.sls: |
        {% set get = salt['pillar.get'] %}
        strict_default: {{ get('none', 7) | tojson }}
        merge_lists_option:
          - {{ get('app:db', {'hosts': ['a']}, merge=True).hosts | tojson }}
          - {{ get('app:db', {'hosts': ['a']}, merge=True, merge_nested_lists=False).hosts | tojson }}
      /srv/pillar/top.sls: |
        base:
          '*': [app]
      /srv/pillar/app.sls: |
        app: {db: {port: 5432, hosts: [b]}, debug: false, 'a:b': colon}
        role: front
        users: [{name: ann}, {name: bo}]
        in_all: pillar
        in_two: pillar
        layers: {pillar: 1, winner: pillar, second: pillar}
      /srv/calls.sls: |
        {% set get, config = salt['pillar.get'], salt['config.get'] %}
        {% set table = {'front': {'a': 1}, 'other': {'a': 2}, 'default': {'a': 3}, 'common': {'a': 0, 'b': 0}} %}
        get_nested: {{ get('app:db:port', 1) | tojson }}
        get_index: {{ get('users:1:name') | tojson }}
        get_missing:
          - {{ get('none') | tojson }}
          - {{ get('app:db:none') | tojson }}
        get_default:
          - {{ get('none', 7) | tojson }}
          - {{ get('role:below', 8) | tojson }}
          - {{ get('none', None) | tojson }}
        get_false: {{ get('app:debug', True) | tojson }}
        get_delimiter: {{ get('app|a:b', delimiter='|') | tojson }}
        get_no_merge: {{ get('app:db', {'user': 'x'}) | tojson }}
        get_merge: {{ get('app:db', {'user': 'x', 'port': 1, 'hosts': ['a']}, merge=True) | tojson }}
        get_merge_missing: {{ get('none', {'a': 1}, merge=True) | tojson }}
        get_merge_list: {{ get('app:db:hosts', ['a'], merge=True) | tojson }}
        {% set shared = {'port': 1} %}
        get_merge_keeps_default: {{ [get('app:db', shared, merge=True).port, shared.port] | tojson }}
        fetch: {{ salt.pillar.fetch('app:db:port') | tojson }}
        item_missing: {{ salt.pillar.item('none') | tojson }}
        data: {{ salt.pillar.data(pillar={'given': 'that'})['given'] | tojson }}
        {% if grains.saltversioninfo >= [3007, 1] %}
        ls_override: {{ salt.pillar.ls(pillar={'given': 1}) | select('eq', 'given') | list | tojson }}
        {% endif %}
        obfuscate_override: {{ salt.pillar.obfuscate(pillar={'role': 1.5})['role'] | tojson }}
        filter_by_glob: {{ salt.pillar.filter_by({'ba*': 1, 'fr*': 2, 'default': 3}, 'role') | tojson }}
        filter_by_list: {{ salt.pillar.filter_by({'a': 1, 'b': 2, 'default': 3}, 'app:db:hosts') | tojson }}
        get_merge_nested_lists: {{ get('app:db', {'hosts': ['a']}, merge=True, merge_nested_lists=True) | tojson }}
        get_merge_other_type: {{ get('role', {'a': 1}, merge=True) | tojson }}
        item: {{ salt.pillar.item('role', 'app:db:port') | tojson }}
        item_delimiter: {{ salt.pillar.item('app|a:b', delimiter='|') | tojson }}
        items_with_keys: {{ salt['pillar.items']('role') | tojson }}
        items_override: {{ salt['pillar.items'](pillar={'app': {'db': {'port': 1}}})['app']['db'] | tojson }}
        raw_key: {{ salt.pillar.raw(key='users') | tojson }}
        ls: {{ salt.pillar.ls() | sort | tojson }}
        keys:
          - {{ salt['pillar.keys']('app:db') | sort | tojson }}
          - {{ salt['pillar.keys']('app/db', delimiter='/') | sort | tojson }}
        obfuscate: {{ salt.pillar.obfuscate()['app']['db'] | tojson }}
        file_exists:
          - {{ salt.pillar.file_exists('app.sls') | tojson }}
          - {{ salt.pillar.file_exists('none.sls') | tojson }}
          - {{ salt.pillar.file_exists('app.sls', saltenv='dev') | tojson }}
        filter_by: {{ salt.pillar.filter_by(table, 'role') | tojson }}
        filter_by_default:
          - {{ salt.pillar.filter_by(table, 'none') | tojson }}
          - {{ salt.pillar.filter_by(table, 'none', default='other') | tojson }}
        filter_by_layers: {{ salt.pillar.filter_by(table, 'role', base='common', merge={'c': 9}) | tojson }}
        config_order:
          - {{ config('in_all') | tojson }}
          - {{ config('in_two') | tojson }}
          - {{ config('role') | tojson }}
        config_nested:
          - {{ config('app:db:port') | tojson }}
          - {{ config('app|a:b', delimiter='|') | tojson }}
          - {{ config('layers|grain', delimiter='|') | tojson }}
          - {{ config('layers|config', delimiter='|') | tojson }}
        config_default:
          - {{ config('none', 5) | tojson }}
          - {{ config('none') | tojson }}
        config_first_only: {{ config('layers') | tojson }}
        config_omit:
          - {{ config('in_all', omit_opts=True) | tojson }}
          - {{ config('in_two', omit_grains=True) | tojson }}
          - {{ config('role', 'unset', omit_pillar=True) | tojson }}
        option_order:
          - {{ salt.config.option('in_all') | tojson }}
          - {{ salt.config.option('in_two') | tojson }}
          - {{ salt.config.option('role') | tojson }}
        option_omit:
          - {{ salt.config.option('in_all', omit_opts=True) | tojson }}
          - {{ salt.config.option('in_two', omit_grains=True) | tojson }}
          - {{ salt.config.option('role', 'unset', omit_pillar=True) | tojson }}
        option_wildcard: {{ salt.config.option('in_*', wildcard=True) | tojson }}
        config_recurse: {{ config('layers', merge='recurse') | tojson }}
        config_overwrite: {{ config('layers', merge='overwrite') | tojson }}
        config_merge: {{ salt.config.merge('layers') | tojson }}
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local -c /etc/salt/strict slsutil.renderer /srv/strict.sls --out=json >/tmp/strict.json
    timeout: 240
    expect: {exit: any}
checks:
  get_nested:
    title: pillar.get follows colons into mappings
    steps:
      - run: jq .local.get_nested /tmp/calls.json
        expect: {json: 5432}
  get_index:
    title: pillar.get takes a number as an index into a list
    steps:
      - run: jq .local.get_index /tmp/calls.json
        expect: {json: bo}
  get_missing:
    title: pillar.get gives an empty text for a missing key
    steps:
      - run: jq .local.get_missing /tmp/calls.json
        expect: {json: ["", ""]}
  get_default:
    title: pillar.get gives the default for a missing key, also below a text
    steps:
      - run: jq .local.get_default /tmp/calls.json
        expect: {json: [7, 8, null]}
  get_false:
    title: pillar.get gives a false value rather than the default
    steps:
      - run: jq .local.get_false /tmp/calls.json
        expect: {json: false}
  get_delimiter:
    title: pillar.get with another delimiter reaches a key that has a colon
    steps:
      - run: jq .local.get_delimiter /tmp/calls.json
        expect: {json: colon}
  get_no_merge:
    title: Without merge, pillar.get does not use the default for a key that exists
    steps:
      - run: jq .local.get_no_merge /tmp/calls.json
        expect: {json: {port: 5432, hosts: [b]}, exact: true}
  get_merge:
    title: With merge, pillar.get lays the value over the default
    steps:
      - run: jq .local.get_merge /tmp/calls.json
        expect: {json: {user: x, port: 5432, hosts: [b]}, exact: true}
  get_merge_missing:
    title: With merge, a missing key gives the default
    steps:
      - run: jq .local.get_merge_missing /tmp/calls.json
        expect: {json: {a: 1}, exact: true}
  get_merge_list:
    title: With merge, a list is added to a default list
    steps:
      - run: jq .local.get_merge_list /tmp/calls.json
        expect: {json: [a, b]}
  get_merge_nested_lists:
    title: With merge_nested_lists, lists inside the mapping are joined
    steps:
      - run: jq .local.get_merge_nested_lists /tmp/calls.json
        expect: {json: {port: 5432, hosts: [a, b]}, exact: true}
  get_merge_other_type:
    title: With merge, a value of another type than the default comes back as it is
    steps:
      - run: jq .local.get_merge_other_type /tmp/calls.json
        expect: {json: front}
  get_merge_keeps_default:
    title: With merge, the mapping that was passed as the default is left as it was
    steps:
      - run: jq .local.get_merge_keeps_default /tmp/calls.json
        expect: {json: [5432, 1]}
  merge_lists_option:
    title: merge_nested_lists follows pillar_merge_lists unless it is given
    steps:
      - run: jq .local.merge_lists_option /tmp/strict.json
        expect: {json: [[a, b], [b]]}
  fetch:
    title: pillar.fetch is another name for pillar.get
    steps:
      - run: jq .local.fetch /tmp/calls.json
        expect: {json: 5432}
  raise_on_missing:
    title: With pillar_raise_on_missing, a missing key is an error
    doc: ref/configuration/minion.rst
    steps:
      - run: salt-call --local -c /etc/salt/strict pillar.get no_such_key
        expect: {exit: nonzero, contains: [KeyError, no_such_key]}
  strict_default:
    title: With pillar_raise_on_missing, a default is still used
    steps:
      - run: jq .local.strict_default /tmp/strict.json
        expect: {json: 7}
  item:
    title: pillar.item gives each key that is asked for, nested or not
    steps:
      - run: jq .local.item /tmp/calls.json
        expect: {json: {role: front, "app:db:port": 5432}, exact: true}
  item_missing:
    title: pillar.item gives an empty text for a missing key
    steps:
      - run: jq .local.item_missing /tmp/calls.json
        expect: {json: {none: ""}, exact: true}
  item_delimiter:
    title: pillar.item takes another delimiter
    steps:
      - run: jq .local.item_delimiter /tmp/calls.json
        expect: {json: {"app|a:b": colon}, exact: true}
  items_with_keys:
    title: pillar.items with keys gives only those
    doc: topics/pillar/index.rst
    steps:
      - run: jq .local.items_with_keys /tmp/calls.json
        expect: {json: {role: front}, exact: true}
  items_override:
    title: Pillar given to pillar.items wins, and is merged into the rest
    steps:
      - run: jq .local.items_override /tmp/calls.json
        expect: {json: {port: 1, hosts: [b]}, exact: true}
  data:
    title: pillar.data takes pillar as pillar.items does
    steps:
      - run: jq .local.data /tmp/calls.json
        expect: {json: that}
  raw_key:
    title: pillar.raw with a key gives that part
    steps:
      - run: jq .local.raw_key /tmp/calls.json
        expect: {json: [{name: ann}, {name: bo}], exact: true}
  ls:
    title: pillar.ls gives the top keys
    steps:
      - run: jq .local.ls /tmp/calls.json
        expect: {json: [app, in_all, in_two, layers, role, users]}
  ls_override:
    title: pillar.ls counts the pillar that it is given
    since: 3007.1
    steps:
      - run: jq .local.ls_override /tmp/calls.json
        expect: {json: [given]}
  keys:
    title: pillar.keys gives the keys of a nested mapping
    steps:
      - run: jq .local.keys /tmp/calls.json
        expect: {json: [[hosts, port], [hosts, port]]}
  obfuscate:
    title: pillar.obfuscate keeps the keys and gives types for values
    steps:
      - run: jq .local.obfuscate /tmp/calls.json
        expect: {json: {port: <int>, hosts: [<str>]}, exact: true}
  obfuscate_override:
    title: pillar.obfuscate counts the pillar that it is given
    steps:
      - run: jq .local.obfuscate_override /tmp/calls.json
        expect: {json: <float>}
  file_exists:
    title: pillar.file_exists tells whether the pillar tree has a file
    steps:
      - run: jq .local.file_exists /tmp/calls.json
        expect: {json: [true, false, false]}
  filter_by:
    title: pillar.filter_by picks the entry that the pillar's value names
    steps:
      - run: jq .local.filter_by /tmp/calls.json
        expect: {json: {a: 1}, exact: true}
  filter_by_glob:
    title: A key of the table of pillar.filter_by may be a glob
    steps:
      - run: jq .local.filter_by_glob /tmp/calls.json
        expect: {json: 2}
  filter_by_list:
    title: pillar.filter_by picks by a member of a list
    steps:
      - run: jq .local.filter_by_list /tmp/calls.json
        expect: {json: 2}
  filter_by_default:
    title: pillar.filter_by falls back on the entry named default, or on the one given
    steps:
      - run: jq .local.filter_by_default /tmp/calls.json
        expect: {json: [{a: 3}, {a: 2}], exact: true}
  filter_by_layers:
    title: pillar.filter_by lays the entry over base, and merge over both
    steps:
      - run: jq .local.filter_by_layers /tmp/calls.json
        expect: {json: {a: 1, b: 0, c: 9}, exact: true}
  config_order:
    title: config.get prefers the config to grains, and grains to pillar
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .local.config_order /tmp/calls.json
        expect: {json: [config, grain, front]}
  config_nested:
    title: config.get follows colons, or another delimiter
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .local.config_nested /tmp/calls.json
        expect: {json: [5432, colon, 1, 1]}
  config_default:
    title: config.get gives the default, or an empty text, for a key that nothing has
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .local.config_default /tmp/calls.json
        expect: {json: [5, ""]}
  config_first_only:
    title: Without merge, config.get gives only the first mapping that it finds
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .local.config_first_only /tmp/calls.json
        expect: {json: {config: 1, winner: config}, exact: true}
  config_omit:
    title: config.get skips the sources that it is told to omit
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .local.config_omit /tmp/calls.json
        expect: {json: [grain, pillar, unset]}
  option_order:
    title: config.option prefers the config to grains, and grains to pillar
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .local.option_order /tmp/calls.json
        expect: {json: [config, grain, front]}
  option_omit:
    title: config.option skips the sources that it is told to omit
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .local.option_omit /tmp/calls.json
        expect: {json: [grain, pillar, unset]}
  option_wildcard:
    title: config.option with wildcard gives each matching key, by the same precedence
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .local.option_wildcard /tmp/calls.json
        expect: {json: {in_all: config, in_two: grain}, exact: true}
  config_recurse:
    title: config.get with merge=recurse merges pillar, grains and config, in that order
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .local.config_recurse /tmp/calls.json
        expect: {json: {config: 1, grain: 1, pillar: 1, winner: config, second: grain}, exact: true}
  config_overwrite:
    title: config.get with merge=overwrite keeps only the strongest mapping
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .local.config_overwrite /tmp/calls.json
        expect: {json: {config: 1, winner: config}, exact: true}
  config_merge:
    title: config.merge joins the mappings of config and pillar, and the config wins
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .local.config_merge /tmp/calls.json
        expect: {json: {config: 1, pillar: 1, winner: config, second: pillar}, exact: true}
