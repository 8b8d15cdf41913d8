title: The master logs no event error when a minion's state does not compile
issue: 69730
nodes:
  master:
    master: {}
    minion:
      id: web
setup:
  - run: salt -t 30 web state.sls nowhere
    expect:
      exit: nonzero
      contains: No matching sls found
  # Once another job has returned, the master is done with the failed one.
  - run: salt web test.ping --out=json
    expect:
      json: {web: true}
steps:
  - log: master/master
    expect:
      lacks: Event iteration failed
