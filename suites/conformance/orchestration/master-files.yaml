title: Wheel functions and the runners saltutil and cache read and write the master's own files
doc: ref/wheel/all/salt.wheel.file_roots.rst
defaults: package
nodes:
  master:
    master:
      file_roots: {base: [/srv/salt, /srv/second], dev: [/srv/dev]}
      pillar_roots: {base: [/srv/pillar, /srv/pillar-second]}
      keep_jobs_seconds: 1234
    files:
      /usr/local/bin/result:
        mode: 0755
        content: |
          #!/bin/bash
          # result ID [FILTER] runs a jq filter on what the function in that step of the setup returned.
          exec jq -c --arg id "$1" '.data[] | map({(.__id__): .changes.return}) | add | .[$id] | '"${2:-.}" /tmp/run.json
      /srv/salt/calls.sls: |
        {% for roots in ['file_roots', 'pillar_roots'] %}
        {% for id, arguments in [
          ('find', 'find, path: both.txt'), ('find_binary', 'find, path: binary'), ('find_absent', 'find, path: absent'),
          ('read', 'read, path: both.txt'), ('read_binary', 'read, path: binary'),
          ('list_env', 'list_env'), ('list_roots', 'list_roots'),
          ('write', 'write, data: first, path: new/file'), ('write_index', 'write, data: second, path: indexed, index: 1'),
          ('bad_index', 'write, data: text, path: refused, index: 2'),
          ('absolute', 'write, data: text, path: /tmp/refused'), ('outside', 'write, data: text, path: ../../tmp/refused'),
        ] %}
        {{ roots }}/{{ id }}:
          salt.wheel: [name: {{ roots }}.{{ arguments }}]
        {% endfor %}
        {% endfor %}
        values: {salt.wheel: [name: config.values]}
        update_config: {salt.wheel: [name: config.update_config, file_name: gui, yaml_contents: {colour: red}]}
        {% for id, arguments in [
          ('store', 'store, bank: shelf, key: a, data: {n: 1}'), ('store_b', 'store, bank: shelf, key: b, data: two'),
          ('store_elsewhere', 'store, bank: drawer, key: c, data: three'),
          ('fetch', 'fetch, bank: shelf, key: a'), ('list', 'list, bank: shelf'),
          ('flush_key', 'flush, bank: shelf, key: a'), ('list_less_one', 'list, bank: shelf'),
          ('flush_bank', 'flush, bank: shelf'), ('list_flushed', 'list, bank: shelf'), ('other_bank', 'list, bank: drawer'),
        ] %}
        {{ id }}:
          salt.runner: [name: cache.{{ arguments }}]
        {% endfor %}
      /srv/salt/both.txt: upper
      /srv/second/both.txt: lower
      /srv/second/folder/deep.txt: ''
      /srv/pillar/both.txt: upper
      /srv/pillar-second/both.txt: lower
      /srv/pillar-second/folder/deep.txt: ''
      /srv/dev/_runners/greet.py: 'def hello(): return "from dev"'
      /srv/dev/_runners/other.py: ''
    prepare:
      - head -c 64 /dev/zero | tee /srv/salt/binary >/srv/pillar/binary
      - |
        for kind in modules states grains renderers returners output proxy runners wheel engines thorium queues pillar utils sdb \
            tops cache fileserver clouds roster tokens serializers executors; do
          mkdir /srv/salt/_$kind
          echo '# This module has no functions.' >/srv/salt/_$kind/my_$kind.py
        done
      - mkdir -p /etc/salt/master.d; chown salt /etc/salt/master.d /srv/salt /srv/second /srv/pillar /srv/pillar-second
setup:
  - run: salt-run state.orchestrate calls --out=json >/tmp/run.json
    timeout: 600
    expect: {exit: any}
checks:
  find:
    title: find gives each root's copy of a file, and says whether it is text
    steps:
      - run: for id in {file,pillar}_roots/find{,_binary,_absent}; do result $id; done | jq -s .
        expect:
          json:
            - [/srv/salt/both.txt: txt, /srv/second/both.txt: txt]
            - [/srv/salt/binary: bin]
            - []
            - [/srv/pillar/both.txt: txt, /srv/pillar-second/both.txt: txt]
            - [/srv/pillar/binary: bin]
            - []
  read:
    title: read gives the text of each copy, and leaves out binary files
    steps:
      - run: for id in {file,pillar}_roots/read{,_binary}; do result $id; done | jq -s .
        expect:
          json:
            - [/srv/salt/both.txt: upper, /srv/second/both.txt: lower]
            - []
            - [/srv/pillar/both.txt: upper, /srv/pillar-second/both.txt: lower]
            - []
  list:
    title: list_env and list_roots give the tree of each root
    steps:
      - run: result file_roots/list_env '.["/srv/second"]'; result pillar_roots/list_env '.["/srv/pillar-second"]'
        expect: {matches: '\A(\{.*"folder":\{"deep.txt":"f"\}.*\n){2}'}
      - run: for roots in file_roots pillar_roots; do result $roots/list_roots 'map_values(.[0] | keys)'; done | jq -s .
        expect: {json: [{base: [/srv/salt, /srv/second], dev: [/srv/dev]}, {base: [/srv/pillar, /srv/pillar-second]}], exact: true}
  write:
    title: write makes a file, and its folders, in the first root or in the one that index picks
    steps:
      - run: cd /srv; grep -r . --include=file --include=indexed | LC_ALL=C sort
        expect: {stdout: "pillar-second/indexed:second\npillar/new/file:first\nsalt/new/file:first\nsecond/indexed:second"}
  write_refused:
    title: write refuses an index that does not exist and a path that is not below the root
    steps:
      - run: for id in {file,pillar}_roots/{bad_index,absolute,outside}; do result $id; done
        expect: {matches: '\A(.*index 2 .* is not present.*\n.*is not relative.*\n.*Invalid path.*\n){2}'}
      - run: find /srv /tmp -name refused
        expect: {stdout: ''}
  config_values:
    title: config.values gives the master's options
    doc: ref/wheel/all/salt.wheel.config.rst
    steps:
      - run: result values .keep_jobs_seconds
        expect: {stdout: '1234'}
  update_config:
    title: config.update_config writes a file in master.d
    doc: ref/wheel/all/salt.wheel.config.rst
    steps:
      - run: cat /etc/salt/master.d/gui.conf
        expect: {stdout: 'colour: red'}
  cache_store:
    title: cache.fetch and cache.list give what cache.store has put in a bank
    doc: ref/runners/all/salt.runners.cache.rst
    steps:
      - run: result fetch; result list sort
        expect: {stdout: "{\"n\":1}\n[\"a\",\"b\"]"}
  cache_flush:
    title: cache.flush removes one key, or with none the whole bank
    doc: ref/runners/all/salt.runners.cache.rst
    steps:
      - run: for id in list_less_one list_flushed other_bank; do result $id; done | jq -s .
        expect: {json: [[b], [], [c]]}
  sync_all:
    title: saltutil.sync_all copies the custom modules of every kind to the master
    doc: ref/runners/all/salt.runners.saltutil.rst
    setup:
      - run: rm -rf /var/cache/salt/master/extmods
    steps:
      - run: salt-run saltutil.sync_all --out=json | jq '[.[][]?] | sort'
        timeout: 120
        expect:
          json: [cache.my_cache, clouds.my_clouds, engines.my_engines, executors.my_executors, fileserver.my_fileserver,
                 grains.my_grains, modules.my_modules, output.my_output, pillar.my_pillar, proxy.my_proxy, queues.my_queues,
                 renderers.my_renderers, returners.my_returners, roster.my_roster, runners.my_runners, sdb.my_sdb,
                 serializers.my_serializers, states.my_states, thorium.my_thorium, tokens.my_tokens, tops.my_tops,
                 utils.my_utils, wheel.my_wheel]
      - run: find /var/cache/salt/master/extmods -name 'my_*.py' | wc -l
        expect: {stdout: '23'}
  sync_runners:
    title: saltutil.sync_runners takes the listed modules of the given environments, and they can then be run
    doc: ref/runners/all/salt.runners.saltutil.rst
    setup:
      - run: rm -rf /var/cache/salt/master/extmods
    steps:
      - run: salt-run saltutil.sync_runners saltenv=base,dev extmod_whitelist=greet,other extmod_blacklist=other --out=json
        expect: {json: [runners.greet]}
      - run: salt-run greet.hello
        expect: {stdout: from dev}
