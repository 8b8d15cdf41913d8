title: A master admits a minion whose accepted key file has Windows line endings
issue: 52289
nodes:
  master:
    master: {}
    minion:
      id: web
    manual: [minion]
setup:
  - run: salt-call test.ping --out=json
    expect:
      json: {local: true}
  - run: sed -i 's/$/\r/' /etc/salt/pki/master/minions/web
steps:
  - run: salt-call test.ping --out=json
    expect:
      json: {local: true}
