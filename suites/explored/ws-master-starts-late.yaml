title: "A minion that starts before its master goes on trying to reach it (faults)"
doc: ref/configuration/minion.rst
since: 3007.0
nodes:
  master:
    master: {transport: ws}
    manual: [master]
  web:
    minion: {transport: ws, master_tries: -1, log_level_logfile: debug}
    manual: [minion]
setup:
  - {start: web/minion, wait: false}
  - {log: web/minion, within: 60, expect: {contains: Cannot connect to host}}
  - start: master/master
steps:
  - run: salt -t 5 web test.ping --out=json
    within: 30
    expect: {json: {web: true}}
