title: A minion keeps its pillar until it is refreshed, while states get a fresh one
doc: topics/pillar/index.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      pillar_roots: {base: [/srv/pillar], dev: [/srv/dev]}
      pillar_opts: true
      site_motto: from the master
      nodegroups: {fronts: 'L@web,www', stores: 'L@db,cache'}
      ext_pillar:
        - extra_minion_data_in_pillar: {include: '*'}
        - nodegroups: {pillar_name: groups}
        - file_tree: {root_dir: /srv/tree, template: true, render_default: jinja}
    minion:
      id: web
      rack: r7
      pass_to_ext_pillars: [rack]
      minion_pillar_cache: true
    files:
      /srv/pillar/top.sls: |
        base:
          '*': [app, by_grain]
          fronts: [{match: nodegroup}, fronts]
          stores: [{match: nodegroup}, stores]
      /srv/pillar/app.sls: '{version: old, dropped: here}'
      /srv/pillar/by_grain.sls: |
        by_grain: {{ grains['id'] }} in {{ grains.get('zone', 'no zone') }}
      /srv/pillar/fronts.sls: 'group: {fronts: 1}'
      /srv/pillar/stores.sls: 'group: {stores: 1}'
      /srv/tree/nodegroups/fronts/tree/own: fronts
      /srv/tree/nodegroups/fronts/tree/winner: group
      /srv/tree/nodegroups/stores/tree/other: stores
      /srv/tree/hosts/web/tree/winner: host
      /srv/dev/top.sls: |
        dev:
          '*': [dev]
      /srv/dev/dev.sls: 'only_dev: found'
      /srv/salt/show.sls: |
        show:
          test.nop:
            - name: {{ pillar['version'] }} {{ pillar.get('given', 'alone') }}
      /srv/salt/view.sls: |
        fresh: {{ salt['pillar.items']()['version'] }}
        memory:
          get: {{ salt['pillar.get']('version') }}
          item: {{ salt['pillar.item']('version')['version'] }}
          raw: {{ salt['pillar.raw']()['version'] }}
        {% for key in 'dropped', 'given', 'group', 'groups', 'tree', 'by_grain', 'rack', 'master:site_motto' %}
        '{{ key }}': {{ salt['pillar.get'](key, 'absent') | tojson }}
        {% endfor %}
        motto: {{ salt['config.get']('site_motto') }}
setup:
  - run: |
      echo 'version: new' >/srv/pillar/app.sls
  - run: |
      salt -t 30 web state.apply show pillar='{given: once}' --out=json >/tmp/state.json
    timeout: 240
    expect: {exit: any}
  - run: salt -t 30 web slsutil.renderer salt://view.sls --out=json >/tmp/before.json
    timeout: 240
    expect: {exit: any}
  - run: salt -t 30 web saltutil.refresh_pillar wait=True
    timeout: 240
    expect: {exit: any}
  - run: salt -t 30 web slsutil.renderer salt://view.sls --out=json >/tmp/after.json
    timeout: 240
    expect: {exit: any}
checks:
  state_is_fresh:
    title: A state run sees changed pillar without a refresh
    steps:
      - run: jq .web /tmp/state.json
        expect: {json_at: {"*:name": new once}}
  items_is_fresh:
    title: pillar.items sees changed pillar without a refresh
    steps:
      - run: jq .web.fresh /tmp/before.json
        expect: {json: new}
  memory_stays:
    title: Neither a state run nor pillar.items changes what pillar.get, item and raw give
    steps:
      - run: jq .web.memory /tmp/before.json
        expect: {json: {get: old, item: old, raw: old}, exact: true}
  override_ends:
    title: Pillar given to one state run is gone after it
    steps:
      - run: jq .web.given /tmp/before.json
        expect: {json: absent}
  refresh:
    title: After saltutil.refresh_pillar, pillar.get, item and raw give the new value
    steps:
      - run: jq .web.memory /tmp/after.json
        expect: {json: {get: new, item: new, raw: new}, exact: true}
  refresh_drops:
    title: A refresh drops a key that the pillar no longer has
    steps:
      - run: jq .web.dropped /tmp/before.json
        expect: {json: here}
      - run: jq .web.dropped /tmp/after.json
        expect: {json: absent}
  refresh_retargets:
    title: After a refresh, the new value targets the minion
    doc: topics/targeting/pillar.rst
    steps:
      - run: salt -t 30 -I version:new test.ping --out=json
        expect: {json: {web: true}, exact: true}
  nodegroup:
    title: The pillar top file matches by the master's nodegroups
    doc: topics/targeting/nodegroups.rst
    steps:
      - run: jq .web.group /tmp/before.json
        expect: {json: {fronts: 1}, exact: true}
  groups:
    title: The external pillar nodegroups lists the minion's groups
    doc: ref/pillar/all/salt.pillar.nodegroups.rst
    steps:
      - run: jq .web.groups /tmp/before.json
        expect: {json: [fronts]}
  file_tree_nodegroups:
    title: file_tree adds the folders of the minion's nodegroups, and the host's own files win
    doc: ref/pillar/all/salt.pillar.file_tree.rst
    steps:
      - run: jq .web.tree /tmp/before.json
        expect: {json: {own: fronts, winner: host}, exact: true}
  minions_grains:
    title: The master renders pillar with the minion's grains
    steps:
      - run: jq .web.by_grain /tmp/before.json
        expect: {json: web in no zone}
  pillar_opts:
    title: With pillar_opts, the master's config is in pillar below master
    doc: ref/configuration/master.rst
    steps:
      - run: jq '.web."master:site_motto"' /tmp/before.json
        expect: {json: from the master}
  config_get:
    title: With pillar_opts, config.get falls back on the master's config
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: jq .web.motto /tmp/before.json
        expect: {json: from the master}
  pass_to_ext_pillars:
    title: pass_to_ext_pillars hands a setting of the minion to an external pillar
    doc: ref/configuration/minion.rst
    steps:
      - run: jq .web.rack /tmp/before.json
        expect: {json: r7}
  minion_pillar_cache:
    title: With minion_pillar_cache, salt-call leaves a copy that only its account can read, and that serves with no master
    doc: ref/configuration/minion.rst
    steps:
      - run: salt-call test.ping
      - run: grep -rl by_grain /var/cache/salt/minion/pillar | xargs stat -c %a
        expect: {stdout: "600"}
      - run: salt-call --local --pillar-root /var/cache/salt/minion/pillar pillar.raw by_grain --out=json
        expect: {json: {local: web in no zone}}
  show_pillar:
    title: The runner pillar.show_pillar compiles a named minion's pillar, with the grains and pillarenv that it is given
    doc: ref/runners/all/salt.runners.pillar.rst
    steps:
      - run: salt-run pillar.show_pillar web zone=east pillarenv=base --out=json | jq '[.by_grain, .version, .only_dev]'
        expect: {json: [web in east, new, null]}
  show_top:
    title: The runner pillar.show_top gives the compiled top file
    doc: ref/runners/all/salt.runners.pillar.rst
    steps:
      - run: salt-run pillar.show_top web --out=json
        expect: {json: {base: {'*': [app, by_grain]}, dev: {'*': [dev]}}}
