title: A minion that cannot resolve its master's name stops on SIGTERM
issue: 69466
nodes:
  web:
    minion:
      master: nowhere
    manual: [minion]
setup:
  - start: web/minion
    wait: false
  - log: web/minion
    within: 60
    expect:
      contains: "Master hostname: 'nowhere' not found"
steps:
  - stop: web/minion
    timeout: 25
