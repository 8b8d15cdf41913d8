title: Minions store data in the mine, and those who are allowed read it
doc: topics/mine/index.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      # A runner asks under the master's own id.
      mine_get: {db: ['.*'], web: ['(?!by_list).*'], 'master(_master)?$': ['.*']}
    minion:
      id: web
      grains: {role: front}
      mine_interval: 45
      mine_functions:
        test.ping: []
        test.echo: [from web]
        by_list: [{mine_function: grains.get}, role]
        by_mapping: {mine_function: grains.get, key: none, default: fallback}
        mixed: [{mine_function: grains.get}, none, {default: keyword}]
        for_db: [{mine_function: test.echo}, secret, {allow_tgt: 'd*'}]
        for_fronts: [{mine_function: test.echo}, secret, {allow_tgt: 'role:front'}, {allow_tgt_type: grain}]
        for_nobody: [{mine_function: test.echo}, secret, {allow_tgt: nobody}]
        no.such_function: []
        failing: [{mine_function: test.exception}]
        level: [{mine_function: file.read}, /srv/level]
        doomed: [{mine_function: test.echo}, here]
    files:
      /usr/local/bin/look:
        mode: 0755
        content: |
          #!/bin/bash
          # look NAME MARK keeps what NAME.sls shows each minion, once both have stored MARK in the mine.
          # A minion hands its data in after the function has returned, so the mark must be waited for.
          until
            salt -t 30 '*' slsutil.renderer salt://$1.sls mark=$2 --out=json | jq -s add >/tmp/$1.json
            [ $(grep -c '"marks": 2' /tmp/$1.json) = 2 ] || [ $SECONDS -gt 90 ]
          do :; done
      /srv/level: low
      /srv/pillar/top.sls: |
        base:
          web: [web]
          db: [db]
      /srv/pillar/web.sls: |
        tier: gold
        mine_functions:
          from_pillar: [{mine_function: test.echo}, pillar]
      /srv/pillar/db.sls: 'tier: green'
      /srv/salt/start.sls: |
        {% set get = salt['mine.get'] %}
        marks: {{ get('*', mark) | length }}
        before: {{ [get('web', 'level'), get('web', 'doomed'), get('db', 'test.echo')] | tojson }}
        at_start: {{ get('*', 'test.echo') | tojson }}
        no_arguments: {{ get('web', 'test.ping') | tojson }}
        alias: {{ get('*', 'by_list') | tojson }}
        mapping: {{ get('web', 'by_mapping') | tojson }}
        mixed: {{ get('web', 'mixed') | tojson }}
        from_pillar: {{ get('*', 'from_pillar') | tojson }}
        nothing:
          - {{ get('*', 'failing') | tojson }}
          - {{ get('*', 'test.version') | tojson }}
        several:
          - {{ get('web', 'by_list,mixed') | tojson }}
          - {{ get('web', ['by_list']) | tojson }}
        exclude_minion: {{ get('*', 'test.ping', exclude_minion=True) | tojson }}
        by_grain_target: {{ get('role:fr*', 'test.ping', tgt_type='grain') | tojson }}
        by_grain_pcre_target: {{ get('role:(front|edge)', 'test.ping', tgt_type='grain_pcre') | tojson }}
        by_pcre_target: {{ get('w.b', 'test.ping', tgt_type='pcre') | tojson }}
        by_list_target: {{ get('web,www', 'test.ping', tgt_type='list') | tojson }}
        by_pillar_target: {{ get('tier:gold', 'test.ping', tgt_type='pillar') | tojson }}
        by_compound_target: {{ get('* and not G@role:store', 'test.ping', tgt_type='compound') | tojson }}
        pillar_is_exact:
          - {{ get('tier:g*', 'test.ping', tgt_type='pillar') | tojson }}
          - {{ get('I@tier:g*', 'test.ping', tgt_type='compound') | tojson }}
          - {{ get('I@tier:gold', 'test.ping', tgt_type='compound') | tojson }}
        allow_tgt: {{ get('web', 'for_db') | tojson }}
        allow_tgt_type: {{ get('web', 'for_fronts') | tojson }}
        allow_nobody: {{ get('web', 'for_nobody') | tojson }}
        valid: {{ salt.mine.valid() | tojson }}
        interval: {{ salt['config.get']('schedule:__mine_interval:minutes') | tojson }}
      /srv/salt/change.sls: |
        {% if grains.id == 'web' %}
        {% do salt['mine.update']() %}
        {% do salt.mine.delete('doomed') %}
        {% do salt.mine.send('grains.get', 'role') %}
        send_failed: {{ salt.mine.send('test.exception') | tojson }}
        {% do salt.mine.send('sent', 'none', mine_function='grains.get', default='keyword') %}
        {% do salt.mine.send('guarded', 'x', mine_function='test.echo', allow_tgt='L@db', allow_tgt_type='compound') %}
        {% do salt['mine.update'](mine_functions={'extra': [{'mine_function': 'test.echo'}, 'once']}) %}
        {% else %}
        {% do salt['mine.update'](clear=True, mine_functions={'test.ping': []}) %}
        {% endif %}
        {% do salt.mine.send('changed', mine_function='test.true') %}
      /srv/salt/changed.sls: |
        {% set get = salt['mine.get'] %}
        marks: {{ get('*', mark) | length }}
        update: {{ get('web', 'level') | tojson }}
        update_some:
          - {{ get('web', 'extra') | tojson }}
          - {{ get('web', 'by_list') | tojson }}
        update_clear:
          - {{ get('*', 'test.echo') | tojson }}
          - {{ get('db', 'test.ping') | tojson }}
        delete: {{ get('web', 'doomed') | tojson }}
        send: {{ get('*', 'grains.get') | tojson }}
        send_alias: {{ get('*', 'sent') | tojson }}
        send_allow_tgt: {{ get('web', 'guarded') | tojson }}
      /srv/salt/flush.sls: |
        {% if grains.id == 'web' %}{% do salt.mine.flush() %}{% endif %}
        {% do salt.mine.send('flushed', mine_function='test.true') %}
      /srv/salt/flushed.sls: |
        marks: {{ salt['mine.get']('*', mark) | length }}
        left: {{ salt['mine.get']('*', 'test.ping') | tojson }}
  db:
    minion:
      grains: {role: store}
      mine_functions:
        test.ping: []
        test.echo: [from db]
setup:
  - run: look start test.ping
    timeout: 240
    expect: {exit: any}
  - run: salt-run mine.get role:store test.echo tgt_type=grain --out=json >/tmp/runner.json
    timeout: 240
    expect: {exit: any}
  - run: |
      printf high >/srv/level
      salt -t 30 '*' slsutil.renderer salt://change.sls --out=json | jq -s add >/tmp/change.json
      look changed changed
    timeout: 240
    expect: {exit: any}
  - run: |
      salt -t 30 '*' slsutil.renderer salt://flush.sls
      look flushed flushed
    timeout: 240
    expect: {exit: any}
checks:
  at_start:
    title: A minion runs its mine_functions as it starts, and any minion can read the results
    steps:
      - run: jq .db.at_start /tmp/start.json
        expect: {json: {web: from web, db: from db}, exact: true}
  no_arguments:
    title: An empty list runs a function with no arguments
    steps:
      - run: jq .db.no_arguments /tmp/start.json
        expect: {json: {web: true}, exact: true}
  alias:
    title: mine_function stores a function under another name
    steps:
      - run: jq .db.alias /tmp/start.json
        expect: {json: {web: front}, exact: true}
  mapping:
    title: A mapping gives a function keyword arguments
    steps:
      - run: jq .db.mapping /tmp/start.json
        expect: {json: {web: fallback}, exact: true}
  mixed:
    title: A list gives a function positional and keyword arguments
    steps:
      - run: jq .db.mixed /tmp/start.json
        expect: {json: {web: keyword}, exact: true}
  from_pillar:
    title: mine_functions in pillar join those in the config
    steps:
      - run: jq .db.from_pillar /tmp/start.json
        expect: {json: {web: pillar}, exact: true}
  nothing:
    title: A function that failed, or that nobody ran, has no entry
    steps:
      - run: jq .db.nothing /tmp/start.json
        expect: {json: [{}, {}], exact: true}
  several:
    title: mine.get of several functions groups the results by function
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.several /tmp/start.json
        expect: {json: [{by_list: {web: front}, mixed: {web: keyword}}, {by_list: {web: front}}], exact: true}
  exclude_minion:
    title: exclude_minion leaves out the minion that asks
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.exclude_minion /tmp/start.json
        expect: {json: {web: true}, exact: true}
  by_grain_target:
    title: mine.get takes a target of the type grain
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.by_grain_target /tmp/start.json
        expect: {json: {web: true}, exact: true}
  by_grain_pcre_target:
    title: mine.get takes a target of the type grain_pcre
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.by_grain_pcre_target /tmp/start.json
        expect: {json: {web: true}, exact: true}
  by_pcre_target:
    title: mine.get takes a target of the type pcre
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.by_pcre_target /tmp/start.json
        expect: {json: {web: true}, exact: true}
  by_list_target:
    title: mine.get takes a target of the type list
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.by_list_target /tmp/start.json
        expect: {json: {web: true}, exact: true}
  by_pillar_target:
    title: mine.get takes a target of the type pillar
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.by_pillar_target /tmp/start.json
        expect: {json: {web: true}, exact: true}
  by_compound_target:
    title: mine.get takes a target of the type compound
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.by_compound_target /tmp/start.json
        expect: {json: {web: true}, exact: true}
  pillar_is_exact:
    title: In mine.get a pillar target is no glob, also inside a compound one
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.pillar_is_exact /tmp/start.json
        expect: {json: [{}, {}, {web: true}], exact: true}
  allow_tgt:
    title: Only the minions that allow_tgt matches get an entry
    steps:
      - run: jq .db.allow_tgt /tmp/start.json
        expect: {json: {web: secret}, exact: true}
      - run: jq .web.allow_tgt /tmp/start.json
        expect: {json: {}, exact: true}
  allow_tgt_type:
    title: allow_tgt_type says how allow_tgt is matched
    steps:
      - run: jq .web.allow_tgt_type /tmp/start.json
        expect: {json: {web: secret}, exact: true}
      - run: jq .db.allow_tgt_type /tmp/start.json
        expect: {json: {}, exact: true}
  allow_nobody:
    title: An allow_tgt that matches no minion closes the entry to all
    steps:
      - run: jq .db.allow_nobody /tmp/start.json
        expect: {json: {}, exact: true}
  mine_get_option:
    title: mine_get in the master's config limits which functions a minion may read
    doc: ref/configuration/examples.rst
    steps:
      - run: jq '[.web.alias, .db.alias]' /tmp/start.json
        expect: {json: [{}, {web: front}], exact: true}
  valid:
    title: mine.valid lists the configured functions that exist
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq '.web.valid | [.["test.echo"], .by_list, has("no.such_function")]' /tmp/start.json
        expect: {json: [[from web], {grains.get: [role]}, false], exact: true}
  interval:
    title: The mine is scheduled every mine_interval minutes, by default 60
    steps:
      - run: jq '[.web.interval, .db.interval]' /tmp/start.json
        expect: {json: [45, 60]}
  runner:
    title: The runner mine.get reads the mine on the master
    doc: ref/runners/all/salt.runners.mine.rst
    steps:
      - run: jq . /tmp/runner.json
        expect: {json: {db: from db}, exact: true}
  update:
    title: mine.update runs the functions again
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.update /tmp/changed.json
        expect: {json: {web: high}, exact: true}
      - run: jq .db.before /tmp/start.json
        expect: {json: [{web: low}, {web: here}, {db: from db}], exact: true}
  update_some:
    title: mine.update with mine_functions stores those, and keeps the rest
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.update_some /tmp/changed.json
        expect: {json: [{web: once}, {web: front}], exact: true}
  delete:
    title: mine.delete removes one entry
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.delete /tmp/changed.json
        expect: {json: {}, exact: true}
      - run: jq .db.before /tmp/start.json
        expect: {json: [{web: low}, {web: here}, {db: from db}], exact: true}
  send:
    title: mine.send stores a function's result under its name
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.send /tmp/changed.json
        expect: {json: {web: front}, exact: true}
  send_failed:
    title: mine.send gives false for a function that fails
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .web.send_failed /tmp/change.json
        expect: {json: false}
  send_alias:
    title: mine.send takes an alias, and passes the other arguments on
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.send_alias /tmp/changed.json
        expect: {json: {web: keyword}, exact: true}
  send_allow_tgt:
    title: mine.send takes allow_tgt and its type
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.send_allow_tgt /tmp/changed.json
        expect: {json: {web: x}, exact: true}
      - run: jq .web.send_allow_tgt /tmp/changed.json
        expect: {json: {}, exact: true}
  flush:
    title: mine.flush removes a minion's entries, and no other's
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.left /tmp/flushed.json
        expect: {json: {db: true}, exact: true}
  runner_update:
    title: The runner mine.update makes the targeted minions run the mine
    doc: ref/runners/all/salt.runners.mine.rst
    steps:
      - run: salt-run mine.update role:store tgt_type=grain --out=json
        expect: {json: {db: true}, exact: true}
  update_clear:
    title: mine.update with clear drops the minion's other entries
    doc: ref/modules/all/salt.modules.mine.rst
    steps:
      - run: jq .db.update_clear /tmp/changed.json
        expect: {json: [{web: from web}, {db: true}], exact: true}
      - run: jq .db.before /tmp/start.json
        expect: {json: [{web: low}, {web: here}, {db: from db}], exact: true}
