title: States, templates and data work over salt-ssh as on a minion
doc: topics/ssh/index.rst
defaults: package
nodes:
  admin:
    salt_ssh:
      roster_file: /srv/roster
    files:
      /srv/roster: |
        web:
          host: target
          user: root
          grains: {role: frontend, nested: {key: deep}, shared: grain}
          mine_functions: {test.echo: [mined]}
      /srv/pillar/top.sls: "base: {'role:frontend': [match: grain, site], other: [secret]}"
      /srv/pillar/site.sls: "{color: red, size: small, shared: pillar, app: {port: 80, owner: {{ grains.id }} } }"
      /srv/pillar/secret.sls: "secret: of another machine"
      /srv/salt/top.sls: "base: {web: [site], other: [broken]}"
      /srv/salt/_modules/own.py: |
        def double(number):
            return 2 * number
      /srv/salt/tree/a.txt: a
      /srv/salt/tree/sub/b.txt: b
      /srv/salt/extra.txt: extra
      /srv/salt/script.sh: "#!/bin/sh\necho $1 >/work/script\n"
      /srv/salt/base.sls: "/work: file.directory"
      /srv/salt/site/map.jinja: "{% set port = salt['pillar.get']('app:port') + 1 %}"
      /srv/salt/site/init.sls: |
        {% from 'site/map.jinja' import port %}
        include: [base]
        tree: {file.recurse: [name: /work/tree, source: salt://tree]}
        script: {cmd.script: [source: salt://script.sh, args: '{{ port }}', onchanges: [tree]]}
        data:
          file.serialize:
            - name: /work/data.json
            - serializer: json
            - dataset:
                pillar:
                  all: {{ pillar | json }}
                  missing: {{ salt['pillar.get']('app:none', 'fallback') }}
                  merged: {{ salt['pillar.get']('app', {'port': 1, 'tls': true}, merge=true) | json }}
                  delimiter: {{ salt['pillar.get']('app/port', delimiter='/') }}
                  keys: {{ salt['pillar.keys']('app') | sort | json }}
                  filtered: {{ salt['pillar.filter_by']({'red': 1, 'default': 2}, 'color') }}
                grains:
                  host: {{ grains.nodename }}
                  nested: {{ salt['grains.get']('nested:key') }}
                  missing: {{ salt['grains.get']('none', 'fallback') }}
                  item: {{ salt['grains.item']('role') | json }}
                  has: [{{ salt['grains.has_value']('role') }}, {{ salt['grains.has_value']('none') }}]
                  filtered: {{ salt['grains.filter_by']({'Debian': {'a': 1, 'b': 1}, 'common': {'c': 3} }, merge={'b': 2}, base='common') | json }}
                  unmatched: {{ salt['grains.filter_by']({'backend': 1, 'default': 2}, 'role') }}
                config:
                  shared: {{ salt['config.get']('shared') }}
                  nested: {{ salt['config.get']('app:port') }}
                  missing: {{ salt['config.get']('none', 'fallback') }}
                  option: {{ salt['config.option']('color') }}
                cp:
                  files: {{ salt['cp.list_master'](prefix='tree') | json }}
                  folders: {{ salt['cp.list_master_dirs'](prefix='tree') | json }}
                mine: {{ salt['mine.get']('w*', 'test.echo') | json }}
                item: {{ salt['pillar.item']('color') | json }}
                own: {{ salt['own.double'](21) }}
      /srv/salt/broken.sls: |
        fails: test.fail_without_changes
        follows: {test.succeed_with_changes: [require: [fails]]}
        extra: {file.managed: [name: /tmp/extra, source: salt://extra.txt]}
  target:
    ssh: true
setup:
  - run: |
      salt-ssh web state.apply pillar='{"size": "big"}' --out=json >/tmp/highstate.json
      salt-ssh web state.apply broken test=True --out=json >/tmp/dry.json; echo $? >/tmp/dry-status
    timeout: 600
checks:
  highstate:
    title: A highstate applies what the top file gives this target, with includes, in order
    steps:
      - run: jq '[.web[]] | sort_by(.__run_num__) | map([.__id__, .result])' /tmp/highstate.json
        expect: {json: [[/work, true], [tree, true], [script, true], [data, true]]}
  files:
    title: Folders and scripts from salt:// travel with the states
    steps:
      - run: cd /work; grep -r '' tree script | sort
        node: target
        expect: {stdout: "script:81\ntree/a.txt:a\ntree/sub/b.txt:b"}
  pillar:
    title: The target gets its own pillar and no other, under what the command line overrides
    steps:
      - run: jq .pillar /work/data.json
        node: target
        expect:
          exact: true
          json:
            all: {color: red, size: big, shared: pillar, app: {port: 80, owner: web}}
            missing: fallback
            merged: {port: 80, owner: web, tls: true}
            delimiter: 80
            keys: [owner, port]
            filtered: 1
  grains:
    title: The grains are the target's own and those of its roster entry
    steps:
      - run: jq .grains /work/data.json
        node: target
        expect:
          exact: true
          json: {host: target, nested: deep, missing: fallback, item: {role: frontend}, has: [true, false], filtered: {a: 1, b: 2, c: 3}, unmatched: 2}
  config:
    title: config.get looks in the grains before the pillar
    steps:
      - run: jq .config /work/data.json
        node: target
        expect: {json: {shared: grain, nested: 80, missing: fallback, option: red}}
  file_lists:
    title: The cp functions list the master's files
    steps:
      - run: jq .cp /work/data.json
        node: target
        expect: {json: {files: [tree/a.txt, tree/sub/b.txt], folders: [tree, tree/sub]}}
  mine:
    title: mine.get runs the mine_functions of the roster
    steps:
      - run: jq .mine /work/data.json
        node: target
        expect: {json: {web: mined}, exact: true}
  custom_module:
    title: A module in _modules can be called on the target
    steps:
      - run: jq .own /work/data.json
        node: target
        expect: {stdout: "42"}
  dry_run:
    title: A dry run announces changes and makes none
    steps:
      - run: jq '.web | map({(.__id__):.result}) | add' /tmp/dry.json
        expect: {json: {fails: false, follows: false, extra: null}}
      - run: test ! -e /tmp/extra
        node: target
  failed_state:
    title: A state that fails gives an exit status other than 0
    steps:
      - run: cat /tmp/dry-status
        expect: {at_least: 1}
  get_file:
    title: cp.get_file copies a file to the target
    steps:
      - run: salt-ssh web cp.get_file salt://extra.txt /tmp/fetched
        timeout: 120
      - run: cat /tmp/fetched
        node: target
        expect: {stdout: extra}
  unknown_function:
    title: A function that does not exist gives an error and an exit status other than 0
    steps:
      - run: salt-ssh web no.such
        timeout: 120
        expect: {exit: nonzero, contains: "'no.such' is not available"}
  pillar_item:
    title: pillar.item gives a template the real values
    steps:
      - run: jq -c .item /work/data.json
        node: target
        expect: {json: {color: red}}
