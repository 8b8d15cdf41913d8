title: An upgraded site can return to 3006, its minion first, and answers and remembers jobs throughout
since: 3007.0
x-answers: &answers
  run: salt -t 5 web test.ping --out=json
  within: 90
  expect:
    json: {web: true}
nodes:
  master:
    salt: 3006.30
    master: {}
  web:
    salt: 3006.30
    minion: {}
setup:
  - upgrade: master
  - upgrade: web
  - run: salt --async web test.echo upgraded | grep -oE '[0-9]{20}'
    save: UPGRADED
  - event: salt/job/$UPGRADED/ret/web
steps:
  - upgrade: web
    to: 3006.30
  - *answers
  - upgrade: master
    to: 3006.30
  - *answers
  - run: salt --version; salt web test.version --out=txt
    expect: {contains: [salt 3006.30, 'web: 3006.30']}
  - run: salt-run jobs.lookup_jid $UPGRADED --out=json
    expect:
      json: {web: upgraded}
