title: A failed salt.state step says in its comment why the minion failed
issue: 68326
nodes:
  master:
    master: {}
    minion:
      id: web
    files:
      /srv/salt/rollout.sls: |
        deploy:
          salt.state:
            - tgt: web
            - sls: nowhere
setup:
  - run: salt -t 30 web state.apply nowhere
    expect:
      exit: any
      contains: No matching sls found
steps:
  - run: salt-run state.orchestrate rollout --out=json
    expect:
      exit: nonzero
      matches: '"comment": "Run failed on minions: web.*No matching sls found'
