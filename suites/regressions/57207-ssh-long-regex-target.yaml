title: salt-ssh matches the roster with a regular expression longer than a DNS label
issue: 57207
nodes:
  master:
    salt_ssh: {}
  target:
    ssh: true
setup:
  - run: salt-ssh -E 'target|frontend' -r 'uname -s' --out=json
    timeout: 120
    expect:
      json: {target: {retcode: 0}}
      contains: Linux
steps:
  - run: salt-ssh -E 'target|frontend-one|frontend-two|frontend-three|backend-one|backend-two|backend-three' -r 'uname -s' --out=json
    expect:
      json: {target: {retcode: 0}}
      contains: Linux
