title: A minion can sign in at a master over TCP
issue: 69913
nodes:
  master:
    master:
      transport: tcp
  web:
    minion:
      transport: tcp
      auth_timeout: 20
      auth_tries: 1
    manual: minion
setup:
  # The minion sees only a timeout. The cause is in the master's log.
  - node: web
    run: salt-call test.ping || true
steps:
  - log: master/master
    expect:
      lacks: has no attribute 'check_autoreject'
  - node: web
    run: salt-call test.ping --out=json
    expect:
      json: {local: true}
