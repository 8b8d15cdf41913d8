title: A minion answers within 90 s of its master's restart after a crash
nodes:
  master:
    master: {}
  web:
    minion: {}
steps:
  - kill: master/master
  - start: master/master  # recovery
  - run: salt -t 3 web test.ping --out=json
    timeout: 20
    within: 90
    expect:
      json: {web: true}
