title: The runners manage and cache tell which minions are there and what the master knows of them
doc: ref/runners/all/salt.runners.manage.rst
defaults: package
nodes:
  master:
    master: {gather_job_timeout: 3}
    files:
      /usr/local/bin/result:
        mode: 0755
        content: |
          #!/bin/bash
          # result ID [FILTER] runs a jq filter on what the runner in that step of the setup returned.
          exec jq -c --arg id "$1" '.data[] | map({(.__id__): .changes.return}) | add | .[$id] | '"${2:-.}" /tmp/run.json
      /srv/pillar/top.sls: "base: {'*': [own]}"
      /srv/pillar/own.sls: 'number: {{ 1 if grains.id == "web" else 2 }}'
      /srv/salt/calls.sls: |
        fill: {salt.function: [name: mine.update, tgt: 'web,db', tgt_type: list, timeout: 60]}
        {% for id, arguments in [
          ('status', 'manage.status, timeout: 5'),
          ('up', 'manage.up, tgt: "role:front", tgt_type: grain, timeout: 30'),
          ('none_down', 'manage.down, tgt: web, timeout: 30'),
          ('versions', 'manage.versions'),
          ('present', 'manage.present'),
          ('present_subset', 'manage.present, subset: [web, gone]'),
          ('present_ip', 'manage.present, show_ip: true'),
          ('not_present', 'manage.not_present'),
          ('not_present_subset', 'manage.not_present, subset: [web]'),
          ('alived', 'manage.alived'),
          ('not_alived', 'manage.not_alived'),
          ('down', 'manage.down, tgt: gone, timeout: 1'),
          ('removekeys', 'manage.down, tgt: "web,lost", tgt_type: list, removekeys: true, timeout: 5'),
          ('grains', 'cache.grains, tgt: "role:back", tgt_type: grain'),
          ('pillar', 'cache.pillar, tgt: web'),
          ('mine', 'cache.mine, tgt: web'),
          ('clear_mine_func', 'cache.clear_mine_func, tgt: web, clear_mine_func_flag: test.ping'),
          ('mine_less_one', 'cache.mine, tgt: "*"'),
          ('clear_mine', 'cache.clear_mine, tgt: web'),
          ('mine_cleared', 'cache.mine, tgt: "*"'),
          ('clear_pillar', 'cache.clear_pillar, tgt: web'),
          ('pillar_cleared', 'cache.pillar, tgt: "*"'),
          ('grains_kept', 'cache.grains, tgt: web'),
          ('clear_grains', 'cache.clear_grains, tgt: web'),
          ('grains_cleared', 'cache.grains, tgt: "*"'),
          ('clear_all', 'cache.clear_all, tgt: db'),
          ('all_grains', 'cache.grains, tgt: db'),
          ('all_pillar', 'cache.pillar, tgt: db'),
          ('all_mine', 'cache.mine, tgt: db'),
        ] %}
        {{ id }}:
          salt.runner: [name: {{ arguments }}]
        {% if id == 'present' %}
        connected: {salt.wheel: [name: minions.connected]}
        {% endif %}
        {% endfor %}
  web:
    minion:
      grains: {role: front}
      mine_functions: &mine {test.ping: [], test.echo: [hello]}
  db:
    minion:
      grains: {role: back}
      mine_functions: *mine
  gone: &stopped {minion: {}, manual: [minion]}
  lost: *stopped
setup:
  - run: salt-run state.orchestrate calls --out=json >/tmp/run.json
    timeout: 600
    expect: {exit: any}
checks:
  status:
    title: manage.status sorts the accepted minions into up and down
    steps:
      - run: result status
        expect: {json: {up: [db, web], down: [gone, lost]}, exact: true}
  up_and_down:
    title: manage.up and manage.down list only minions that the target matches
    steps:
      - run: result up; result down; result none_down
        expect: {stdout: "[\"web\"]\n[\"gone\"]\n[]"}
  removekeys:
    title: manage.down deletes the keys of silent minions only with removekeys
    steps:
      - run: result removekeys; ls /etc/salt/pki/master/minions | xargs
        expect: {stdout: "[\"lost\"]\ndb gone web"}
  versions:
    title: manage.versions groups the minions by how their release compares with the master's
    steps:
      - run: result versions '.Master as $master | {current:(.["Up to date"] | map_values(. == $master)), offline:(.["Minion offline"] | keys)}'
        expect: {json: {current: {db: true, web: true}, offline: [gone, lost]}, exact: true}
  present:
    title: manage.present and manage.alived list the connected minions, within subset if that is given
    steps:
      - run: for id in present alived present_subset; do result $id; done | jq -s .
        expect: {json: [[db, web], [db, web], [web]]}
  show_ip:
    title: show_ip adds the address from which each minion connects
    steps:
      - run: getent ahostsv4 web | awk '{print $1; exit}'
        save: ADDRESS
      - run: result present_ip
        expect: {json: {web: '${{ ADDRESS }}'}}
  not_present:
    title: manage.not_present and manage.not_alived list the accepted minions that are not connected
    steps:
      - run: for id in not_present not_alived not_present_subset; do result $id sort; done | jq -s .
        expect: {json: [[gone, lost], [gone, lost], []]}
  connected:
    title: The wheel function minions.connected lists the connected minions
    doc: ref/wheel/all/salt.wheel.minions.rst
    steps:
      - run: result connected sort
        expect: {json: [db, web]}
  cached_data:
    title: cache.grains, cache.pillar and cache.mine give the data of the targeted minions
    doc: &cache ref/runners/all/salt.runners.cache.rst
    steps:
      - run: result grains 'with_entries(select(.value != {})) | map_values(.role)'
        expect: {json: {db: back}, exact: true}
      - run: result pillar
        expect: {json: {web: {number: 1}}, exact: true}
      - run: result mine
        expect: {json: {web: {test.ping: true, test.echo: hello}}, exact: true}
  clear_mine:
    title: cache.clear_mine_func drops one function of the targeted minions, and cache.clear_mine all
    doc: *cache
    steps:
      - run: result mine_less_one '[.web, .db | keys]'
        expect: {json: [[test.echo], [test.echo, test.ping]]}
      - run: result mine_cleared '[.web, .db | length]'
        expect: {json: [0, 2]}
  clear_pillar:
    title: cache.clear_pillar drops the pillar of the targeted minions and keeps their grains
    doc: *cache
    steps:
      - run: result pillar_cleared '[.web.number, .db.number]'; result grains_kept .web.role
        expect: {stdout: "[null,2]\n\"front\""}
  clear_grains:
    title: cache.clear_grains drops the grains of the targeted minions
    doc: *cache
    steps:
      - run: result grains_cleared '[.web.role, .db.role]'
        expect: {json: [null, back]}
  clear_all:
    title: cache.clear_all drops grains, pillar and mine
    doc: *cache
    steps:
      - run: result clear_all; for id in all_grains all_pillar all_mine; do result $id '.db | length'; done
        expect: {stdout: "true\n0\n0\n0"}
