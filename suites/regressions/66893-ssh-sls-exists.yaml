title: Under salt-ssh, state.sls_exists finds a state file that the master has
issue: 66893
nodes:
  master:
    salt_ssh: {}
    files:
      /srv/salt/hello.sls: "greet: test.succeed_without_changes"
  target:
    ssh: true
steps:
  - run: salt-ssh target state.sls_exists hello --out=json
    timeout: 120
    expect:
      json: {target: true}
  - run: salt-ssh target state.sls_exists missing --out=json
    expect:
      exit: any
      json: {target: false}
