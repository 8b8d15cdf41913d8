title: A node that only runs salt-ssh reaches a target that has no Salt
nodes:
  jump:
    salt_ssh: {}
  target:
    ssh: true
steps:
  - run: salt-ssh target --raw-shell 'hostname; command -v salt-call || echo none' --out=json
    timeout: 120
    expect:
      json: {target: {stdout: "target\nnone\n"}}
  - run: pgrep -f salt-master
    expect: {exit: 1}
