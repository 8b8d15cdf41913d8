title: A minion with two masters and random_master does not warn that it has only one
issue: 69571
nodes:
  alpha:
    master: {}
  beta:
    master: {}
    minion:
      id: web
      master: [alpha, beta]
      random_master: true
setup:
  - run: salt web test.ping --out=json
    within: 40
    expect:
      json: {web: true}
steps:
  - log: beta/minion
    expect:
      lacks: there is only one master specified
