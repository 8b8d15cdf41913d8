title: Pillar environments are merged unless one is asked for
doc: topics/pillar/index.rst
defaults: package
nodes:
  master:
    master:
      file_roots: {base: [/srv/salt], dev: [/srv/salt]}
      pillar_roots: {base: [/srv/pillar/base], dev: [/srv/pillar/dev], qa: [/srv/pillar/qa], __env__: [/srv/other/__env__]}
    minion: {id: web}
    files:
      /etc/salt/pinned/minion: '{include: /etc/salt/minion, pillarenv: qa}'
      /etc/salt/follow/minion: '{include: /etc/salt/minion, pillarenv_from_saltenv: true}'
      /etc/salt/none/minion: |
        pillar_roots: {base: [/srv/pillar/base], dev: [/srv/pillar/dev]}
        pillar_source_merging_strategy: none
      /srv/salt/show.sls: |
        show:
          test.nop:
            - name: {{ pillar['from'] | sort | join('+') }}
      /srv/calls.sls: |
        all_merged: {{ salt['pillar.get']('from') | tojson }}
        saltenv_ignored: {{ salt['pillar.items'](saltenv='dev') | tojson }}
        items: {{ salt['pillar.items'](pillarenv='dev') | tojson }}
        get: {{ salt['pillar.get']('from', pillarenv='qa') | tojson }}
        item: {{ salt.pillar.item('from', pillarenv='dev') | tojson }}
        memory_untouched: {{ salt.pillar.raw('from') | tojson }}
        other_functions:
          - {{ salt.pillar.data(pillarenv='dev')['from'] | tojson }}
          - {{ salt.pillar.obfuscate(pillarenv='dev')['from'] | tojson }}
          - {{ salt['pillar.items']('from', pillarenv='qa')['from'] | tojson }}
        {% if grains.saltversioninfo >= [3007, 1] %}
        ls: {{ salt.pillar.ls(pillarenv='nowhere') | tojson }}
        {% endif %}
        unknown: {{ salt['pillar.items'](pillarenv='nowhere') | tojson }}
        catch_all: {{ salt['pillar.items'](pillarenv='feature') | tojson }}
        named_beats_catch_all: {{ salt['pillar.items'](pillarenv='qa') | tojson }}
        one_call_only: {{ salt['pillar.items']()['from'] | sort | join('+') }}
      /srv/pinned.sls: |
        pinned:
          - {{ salt.pillar.raw() | tojson }}
          - {{ salt['pillar.items']() | tojson }}
        argument_beats_config: {{ salt['pillar.items'](pillarenv='dev') | tojson }}
      /srv/follow.sls: |
        functions_follow_saltenv:
          - {{ salt['pillar.items'](saltenv='dev')['from'] | tojson }}
          - {{ salt['pillar.get']('from', saltenv='qa') | tojson }}
          - {{ salt.pillar.item('from', saltenv='dev')['from'] | tojson }}
    prepare:
      - |
        for name in pillar/{base,dev,qa} other/{feature,qa}; do
          mkdir -p /srv/$name
          echo "{{ saltenv }}: {'*': [app]}" >/srv/$name/top.sls
          echo "from: {${name#pillar/}: 1}" >/srv/$name/app.sls
        done
setup:
  - run: salt-call slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call -c /etc/salt/pinned slsutil.renderer /srv/pinned.sls --out=json >/tmp/pinned.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call -c /etc/salt/follow slsutil.renderer /srv/follow.sls --out=json >/tmp/follow.json
    timeout: 240
    expect: {exit: any}
checks:
  all_merged:
    title: With no pillarenv, pillar has the keys of every environment
    steps:
      - run: jq .local.all_merged /tmp/calls.json
        expect: {json: {base: 1, dev: 1, qa: 1}, exact: true}
  items:
    title: pillar.items with pillarenv compiles that environment alone
    doc: ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: jq .local.items /tmp/calls.json
        expect: {json: {from: {dev: 1}}, exact: true}
  get:
    title: pillar.get with pillarenv reads that environment alone
    doc: ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: jq .local.get /tmp/calls.json
        expect: {json: {qa: 1}, exact: true}
  item:
    title: pillar.item with pillarenv reads that environment alone
    doc: ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: jq .local.item /tmp/calls.json
        expect: {json: {from: {dev: 1}}, exact: true}
  other_functions:
    title: pillar.data, obfuscate, and items with a key all take a pillarenv
    doc: ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: jq .local.other_functions /tmp/calls.json
        expect: {json: [{dev: 1}, {dev: <int>}, {qa: 1}], exact: true}
  ls:
    title: pillar.ls takes a pillarenv
    doc: ref/modules/all/salt.modules.pillar.rst
    since: 3007.1
    steps:
      - run: jq .local.ls /tmp/calls.json
        expect: {json: [], exact: true}
  memory_untouched:
    title: Asking for one environment leaves the pillar in memory as it was
    doc: ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: jq .local.memory_untouched /tmp/calls.json
        expect: {json: {base: 1, dev: 1, qa: 1}, exact: true}
  saltenv_ignored:
    title: By default saltenv does not pick a pillar environment
    doc: ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: jq .local.saltenv_ignored /tmp/calls.json
        expect: {json: {from: {base: 1, dev: 1, qa: 1}}, exact: true}
  unknown:
    title: An environment that is not configured has no pillar
    steps:
      - run: jq .local.unknown /tmp/calls.json
        expect: {json: {}, exact: true}
  pinned:
    title: A pillarenv in the minion's config hides the other environments
    steps:
      - run: jq .local.pinned /tmp/pinned.json
        expect: {json: [{from: {qa: 1}}, {from: {qa: 1}}], exact: true}
  argument_beats_config:
    title: A pillarenv argument wins over the one in the config
    steps:
      - run: jq .local.argument_beats_config /tmp/pinned.json
        expect: {json: {from: {dev: 1}}, exact: true}
  catch_all:
    title: __env__ in pillar_roots serves any other environment, and stands for its name in the path
    steps:
      - run: jq .local.catch_all /tmp/calls.json
        expect: {json: {from: {other/feature: 1}}, exact: true}
  named_beats_catch_all:
    title: An environment that pillar_roots names does not use __env__
    steps:
      - run: jq .local.named_beats_catch_all /tmp/calls.json
        expect: {json: {from: {qa: 1}}, exact: true}
  state_pillarenv:
    title: state.apply with pillarenv uses that environment alone
    steps:
      - run: salt-call state.apply show pillarenv=dev --out=json
        expect: {json_at: {"local:*:name": dev}}
  from_saltenv:
    title: With pillarenv_from_saltenv, states get the pillar of their saltenv
    steps:
      - run: salt-call -c /etc/salt/follow state.apply show saltenv=dev --out=json
        expect: {json_at: {"local:*:name": dev}}
  functions_follow_saltenv:
    title: With pillarenv_from_saltenv, the saltenv of pillar.items, get and item picks the environment
    doc: ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: jq .local.functions_follow_saltenv /tmp/follow.json
        expect: {json: [{dev: 1}, {qa: 1}, {dev: 1}], exact: true}
  pillarenv_beats_saltenv:
    title: A pillarenv argument wins over pillarenv_from_saltenv
    steps:
      - run: salt-call -c /etc/salt/follow state.apply show saltenv=dev pillarenv=qa --out=json
        expect: {json_at: {"local:*:name": qa}}
  strategy_none:
    title: With the merging strategy none, only base is read
    steps:
      - run: salt-call --local -c /etc/salt/none pillar.raw --out=json
        expect: {json: {local: {from: {base: 1}}}, exact: true}
  one_call_only:
    title: A pillarenv that is given to one call does not hold for the next
    doc: ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: jq .local.one_call_only /tmp/calls.json
        expect: {json: base+dev+qa}
