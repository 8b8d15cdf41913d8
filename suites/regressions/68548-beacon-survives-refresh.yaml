title: A beacon with an interval still fires while beacons are refreshed more often than that
issue: 68548
nodes:
  master: {master: {}}
  web:
    minion:
      beacons:
        status: [{interval: 10}, {loadavg: [all]}]
setup:
  - event: salt/beacon/web/status/*
    within: 40
  - run: (while :; do salt web saltutil.refresh_beacons --async; sleep 1; done) >/dev/null 2>&1 &
  - event: salt/job/*/ret/web
    data: {fun: saltutil.refresh_beacons, return: true}
steps:
  - event: salt/beacon/web/status/*
    from: now
    within: 25
