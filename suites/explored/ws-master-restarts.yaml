title: "A minion answers again once its master has restarted (faults)"
doc: topics/transports/ws.rst
since: 3007.0
nodes:
  master: {master: {transport: ws, gather_job_timeout: 3}}
  web:
    minion: {transport: ws, master_tries: -1, auth_timeout: 5, request_channel_timeout: 5}
    manual: [minion]
setup:
  - start: web/minion
  - kill: master/master
  - {start: master/master, timeout: 120}
steps:
  - run: salt -t 5 web test.ping --out=json
    within: 60
    expect: {json: {web: true}}
