title: With pillar_cache, the master renders pillar again only once the cache is cleared
doc: topics/pillar/index.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      pillar_cache: true
      pillar_roots: {base: [/srv/pillar], dev: [/srv/dev]}
    minion: {id: web}
    files:
      /srv/pillar/top.sls: |
        base:
          '*': [app]
      /srv/pillar/app.sls: 'version: first'
      /srv/dev/top.sls: |
        dev:
          '*': [app]
      /srv/dev/app.sls: 'only_dev: 1'
      /srv/cached.sls: |
        {% set items = salt['pillar.items'] %}
        cached: {{ items().version }}
        override:
          - {{ items(pillar={'version': 'given'}).version }}
          - {{ items().version }}
        {% do salt.saltutil.refresh_pillar(wait=True, clean_cache=False) %}
        clean_cache: {{ items().version }}
        pillarenv: {{ items(pillarenv='dev') | tojson }}
      /srv/cleared.sls: |
        {% set items = salt['pillar.items'] %}
        runner: {{ items().version }}
        {% do salt.file.write('/srv/pillar/app.sls', 'version: third') %}
        {% do salt.saltutil.refresh_pillar(wait=True) %}
        refresh: {{ items().version }}
setup:
  - run: |
      echo 'version: second' >/srv/pillar/app.sls
      salt -t 30 web slsutil.renderer /srv/cached.sls --out=json >/tmp/cached.json
      salt-run pillar.show_pillar_cache web --out=json >/tmp/shown.json
      salt-run pillar.clear_pillar_cache web
      salt -t 30 web slsutil.renderer /srv/cleared.sls --out=json >/tmp/cleared.json
    timeout: 240
    expect: {exit: any}
checks:
  cached:
    title: A changed SLS is not seen while the cache holds
    steps:
      - run: jq .web.cached /tmp/cached.json
        expect: {json: first}
  override:
    title: Pillar that is given to one call wins over the cache, and does not enter it
    steps:
      - run: jq .web.override /tmp/cached.json
        expect: {json: [given, first]}
  pillarenv:
    title: Each pillarenv has a cache of its own
    steps:
      - run: jq .web.pillarenv /tmp/cached.json
        expect: {json: {only_dev: 1}, exact: true}
  clean_cache:
    title: saltutil.refresh_pillar with clean_cache=False keeps the cache
    doc: ref/modules/all/salt.modules.saltutil.rst
    steps:
      - run: jq .web.clean_cache /tmp/cached.json
        expect: {json: first}
  show:
    title: pillar.show_pillar_cache gives what is cached
    doc: ref/runners/all/salt.runners.pillar.rst
    steps:
      - run: jq '[.. | .version? | strings] | unique' /tmp/shown.json
        expect: {json: [first]}
  runner:
    title: pillar.clear_pillar_cache makes the master render again
    steps:
      - run: jq .web.runner /tmp/cleared.json
        expect: {json: second}
  refresh:
    title: saltutil.refresh_pillar makes the master render again
    steps:
      - run: jq .web.refresh /tmp/cleared.json
        expect: {json: third}
