title: The salt-ssh mine leaves out a target on which the mine function failed
issue: 64531
nodes:
  master:
    salt_ssh: {}
  target:
    ssh: true
setup:
  - run: salt-ssh target mine.get target test.ping --out=json
    timeout: 180
    expect:
      json: {target: {target: true}}
steps:
  - run: salt-ssh target mine.get target test.exception --out=json
    timeout: 120
    expect:
      matches: '\A\{\s*"target": \{\}\s*\}'
