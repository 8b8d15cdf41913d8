title: A salt.wheel step in test mode reports a pending result, not success
issue: 65372
nodes:
  master:
    master: {}
    files:
      /srv/salt/by_runner.sls: |
        test.arg:
          salt.runner: []
      /srv/salt/by_wheel.sls: |
        key.list_all:
          salt.wheel: []
setup:
  - run: salt-run state.orchestrate by_runner test=True --out=json
    expect:
      contains: [would be executed, '"result": null']
steps:
  - run: salt-run state.orchestrate by_wheel test=True --out=json
    expect:
      contains: [would be executed, '"result": null']
