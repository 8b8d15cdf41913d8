title: The functions of the state module apply or show what their arguments ask for
doc: ref/modules/all/salt.modules.state.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /etc/salt/minion: 'file_roots: {base: [/srv/salt], dev: [/srv/dev]}'
      /srv/calls.sls: |
        highstate: {{ salt['state.highstate'](pillar={'word': 'given'}) | tojson }}
        whitelist: {{ salt['state.highstate'](whitelist='web,db') | tojson }}
        highstate_exclude: {{ salt['state.highstate'](exclude='web,c*') | tojson }}
        sls: {{ salt['state.sls']('db,w*,cache', exclude=[{'id': 'package'}, {'sls': 'cache'}]) | tojson }}
        sls_id: {{ salt['state.sls_id']('service', 'db,web', pillar={'word': 'given'}) | tojson }}
        single: {{ salt['state.single']('file.managed', '/tmp/single', contents_pillar='word', pillar={'word': 'given'}) | tojson }}
        high: {{ salt['state.high']({'b': {'test': ['nop', {'require': ['c']}]}, 'c': {'test': ['succeed_with_changes']}}) | tojson }}
        low: {{ salt['state.low']({'state': 'file', 'fun': 'touch', 'name': '/tmp/low', '__id__': 'low'}) | tojson }}
        template: {{ salt['state.template']('/etc/local.sls') | tojson }}
        template_str: {{ salt['state.template_str']('text{{ 1 + 1 }}: test.succeed_with_changes') | tojson }}
        show_sls: {{ salt['state.show_sls']('dev', saltenv='dev', pillar={'word': 'given'}) | tojson }}
        show_low_sls: {{ salt['state.show_low_sls']('dev', saltenv='dev', pillar={'word': 'given'}) | tojson }}
        show_highstate: {{ salt['state.show_highstate'](pillar={'word': 'given'}) | tojson }}
        show_lowstate: {{ salt['state.show_lowstate']() | tojson }}
        show_states: {{ salt['state.show_states']() | tojson }}
        usage: {{ salt['state.show_state_usage']() | tojson }}
        sls_exists: {{ [salt['state.sls_exists']('dev', saltenv='dev'), salt['state.sls_exists']('web,dev')] | tojson }}
        id_exists: {{ [salt['state.id_exists']('package,service', 'web'), salt['state.id_exists']('package,db', 'web')] | tojson }}
        cached: {{ salt['state.highstate'](cache=True, cache_name='mine', pillar={'word': 'first'}) | tojson }}
        from_cache: {{ salt['state.highstate'](cache=True, cache_name='mine', pillar={'word': 'second'}) | tojson }}
        clear_cache: {{ salt['state.clear_cache']() | tojson }}
        cleared: {{ salt['state.highstate'](cache=True, cache_name='mine', pillar={'word': 'third'}) | tojson }}
      /srv/pillar/top.sls: "base: {'*': [words]}"
      /srv/pillar/words.sls: '{word: stored, other: kept}'
      /srv/salt/top.sls: "base: {'*': [web, db, cache]}"
      /srv/salt/web.sls: |
        package: test.nop
        service: {test.succeed_without_changes: [comment: {{ pillar.word }} {{ pillar.other }}]}
        config: {test.nop: [require_in: [test: service]]}
      /srv/dev/graph.sls: '{config: test.nop, service: {test.nop: [require: [config]]}}'
      /srv/salt/db.sls: 'db: test.nop'
      /srv/salt/cache.sls: 'cache: test.nop'
      /srv/salt/unused.sls: 'unused: test.fail_without_changes'
      /srv/dev/dev.sls: 'shown: {cmd.run: [name: touch /tmp/{{ pillar.word }}]}'
      /etc/local.sls: 'local{{ 1 + 1 }}: test.succeed_with_changes'
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  highstate:
    title: state.highstate applies the files of the top file in their order
    steps:
      - run: result highstate 'states | order'
        expect: {stdout: package config service db cache}
  pillar:
    title: A pillar argument overrides the keys that it has, for that run only
    steps:
      - run: for call in highstate sls_id whitelist; do result $call states.service.comment; done
        expect: {stdout: "given kept\ngiven kept\nstored kept"}
  whitelist:
    title: whitelist limits a highstate to the files that it lists
    steps:
      - run: result whitelist 'states | keys'
        expect: {json: [config, db, package, service]}
  exclude:
    title: exclude takes names and patterns of files, or mappings with an id or an sls
    steps:
      - run: result highstate_exclude 'states | order'; result sls 'states | order'
        expect: {stdout: "db\ndb config service"}
  sls_id:
    title: state.sls_id runs one state and its requisites
    steps:
      - run: result sls_id 'states | order'
        expect: {stdout: config service}
  unknown_id:
    title: state.sls_id fails for an ID that the files lack
    steps:
      - run: salt-call --local state.sls_id db web
        expect: {exit: nonzero, contains: "No matches for ID 'db' found in SLS 'web'"}
  single:
    title: state.single runs one function with its arguments
    steps:
      - run: result single keys[]; cat /tmp/single
        expect: {stdout: "file_|-/tmp/single_|-/tmp/single_|-managed\ngiven"}
  raw_data:
    title: state.high and state.low run the data that they are given
    steps:
      - run: result high 'states | order'; result low .result; ls /tmp/low
        expect: {stdout: "c b\ntrue\n/tmp/low"}
  templates:
    title: state.template and state.template_str render and run a local file or a text
    steps:
      - run: for call in template template_str; do result $call 'states | outcomes'; done | jq -s add
        expect: {json: {local2: changed, text2: changed}, exact: true}
  show_sls:
    title: state.show_sls and state.show_low_sls give the rendered data and run nothing
    steps:
      - run: result show_sls
        expect: {json: {shown: {cmd: [name: touch /tmp/given, run, order: 10000], __sls__: dev, __env__: dev}}, exact: true}
      - run: result show_low_sls
        expect: {json: [{state: cmd, fun: run, name: touch /tmp/given, __id__: shown, __sls__: dev, __env__: dev, order: 10000}]}
      - run: test ! -e /tmp/given
  show_highstate:
    title: state.show_highstate and state.show_lowstate give the data of a highstate
    steps:
      - run: result show_highstate 'map_values(.__sls__)'
        expect: {json: {package: web, service: web, config: web, db: db, cache: cache}, exact: true}
      - run: result show_highstate '.service.test[0].comment'
        expect: {stdout: given kept}
      - run: result show_lowstate 'map({(.__id__):.require}) | add'
        expect: {json: {package: null, service: [test: config], config: null, db: null, cache: null}, exact: true}
  show_states:
    title: state.show_states and state.show_state_usage tell which files a highstate uses
    steps:
      - run: result show_states
        expect: {json: [web, db, cache]}
      - run: result usage '.base | (.used, .unused) |= sort'
        expect: {json: {used: [cache, db, web], unused: [top, unused], count_all: 5, count_used: 3, count_unused: 2}}
  exists:
    title: state.sls_exists and state.id_exists are true only if everything that is named exists
    steps:
      - run: result sls_exists
        expect: {json: [true, false]}
      - run: result id_exists
        expect: {json: [true, false]}
  cache:
    title: With cache=True a highstate reuses its last rendering, until state.clear_cache
    steps:
      - run: for call in cached from_cache cleared; do result $call states.service.comment; done
        expect: {stdout: "first kept\nfirst kept\nthird kept"}
      - run: result clear_cache sort
        expect: {json: [highstate.cache.p, mine.cache.p]}
  graph:
    title: state.graph gives the requisites as a graph in DOT
    since: 3008.0
    steps:
      - run: salt-call --local state.graph graph saltenv=dev --out=json | jq -r .local
        expect: {matches: ['^digraph ', 'config.* -> .*service.*require']}
