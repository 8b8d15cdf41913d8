title: A 3006 site can upgrade its master and then its minion, and answers and remembers jobs throughout
since: 3007.0
x-state-applies: &state-applies
  run: salt web state.apply app --out=json
  within: 90
  expect:
    json_at:
      web:*:result: true
nodes:
  master:
    salt: 3006.30
    master: {}
    files:
      /srv/pillar/top.sls: "base: {web: [app]}"
      /srv/pillar/app.sls: "colour: green"
      /srv/salt/app.sls: "/tmp/colour: {file.managed: [contents_pillar: colour]}"
  web:
    salt: 3006.30
    minion: {}
setup:
  - *state-applies
  - run: salt --async web test.echo before | grep -oE '[0-9]{20}'
    save: BEFORE
  - event: salt/job/$BEFORE/ret/web
steps:
  - upgrade: master
  - run: salt --version
    expect: {lacks: '3006'}
  - *state-applies
  - run: salt --async web test.echo between | grep -oE '[0-9]{20}'
    save: BETWEEN
  - event: salt/job/$BETWEEN/ret/web
  - upgrade: web
  - run: salt web test.version --out=json
    expect: {matches: '"web": "30', lacks: '"3006'}
  - *state-applies
  - run: salt-run jobs.lookup_jid $BEFORE --out=json
    expect:
      json: {web: before}
  - run: salt-run jobs.lookup_jid $BETWEEN --out=json
    expect:
      json: {web: between}
