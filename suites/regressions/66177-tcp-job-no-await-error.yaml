title: A minion takes a job over TCP without logging a TypeError
issue: 66177
nodes:
  master:
    master:
      transport: tcp
    minion:
      id: web
      transport: tcp
setup:
  - run: salt web test.ping --out=json
    within: 20
    expect:
      json: {web: true}
steps:
  - log: master/minion
    expect:
      lacks: can't be used in 'await' expression
