title: Each minion gets the pillar that the top file gives it
doc: topics/pillar/index.rst
defaults: package
nodes:
  master:
    master: {}
    minion: {id: web, grains: {role: front}}
    files:
      /srv/pillar/top.sls: |
        base:
          '*': [common]
          'w*': [web]
          'role:store':
            - match: grain
            - db
      /srv/pillar/common.sls: |
        site: {name: north, port: 80, hosts: [a]}
      /srv/pillar/web.sls: |
        site: {port: 443, hosts: [b]}
        own: {certificate: web-secret}
      /srv/pillar/db.sls: |
        own: {password: db-secret}
      /srv/pillar/unused.sls: |
        unused: 1
      /srv/salt/show.sls: |
        /tmp/seen.json:
          file.managed:
            - contents: '{{ {"site": pillar["site"], "own": salt["pillar.get"]("own")} | tojson }}'
  db:
    minion: {grains: {role: store}}
setup:
  - run: salt -t 30 '*' pillar.raw --out=json | jq -s add >/tmp/raw.json
    timeout: 240
    expect: {exit: any}
  - run: |
      salt -t 30 web state.apply show pillar='{site: {name: south}}'
    timeout: 240
    expect: {exit: any}
checks:
  glob:
    title: A minion gets the SLS files whose glob matches it, and none meant for another
    steps:
      - run: jq .web.own /tmp/raw.json
        expect: {json: {certificate: web-secret}, exact: true}
  grain:
    title: A minion gets the SLS files that its grain matches, and none meant for another
    steps:
      - run: jq .db /tmp/raw.json
        expect: {json: {site: {name: north, port: 80, hosts: [a]}, own: {password: db-secret}}, exact: true}
  nothing_else:
    title: Pillar holds neither an SLS that the top file leaves out nor the master's config
    steps:
      - run: jq '.web | keys' /tmp/raw.json
        expect: {json: [own, site]}
  last_wins:
    title: The SLS that comes later in the top file wins a conflict
    steps:
      - run: jq .web.site.port /tmp/raw.json
        expect: {json: 443}
  mappings_merge:
    title: A later SLS keeps the keys of a mapping that it does not name
    steps:
      - run: jq .web.site.name /tmp/raw.json
        expect: {json: north}
  lists_replace:
    title: By default a later list replaces an earlier one
    steps:
      - run: jq .web.site.hosts /tmp/raw.json
        expect: {json: [b]}
  state_sees_pillar:
    title: A state's template sees the minion's real pillar values
    steps:
      - run: jq .own /tmp/seen.json
        expect: {json: {certificate: web-secret}, exact: true}
  override:
    title: Pillar given to state.apply wins, and is merged into the rest
    steps:
      - run: jq .site /tmp/seen.json
        expect: {json: {name: south, port: 443, hosts: [b]}, exact: true}
