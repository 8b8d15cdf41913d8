title: The master's publish port drops a minion that has vanished
issue: 66282
nodes:
  master:
    # These are milliseconds. With the defaults, the master would take 40 s.
    master: {zmq_heartbeat_ivl: 500, zmq_heartbeat_timeout: 2000}
  web:
    minion: {}
setup:
  - run: ss -Htn state established sport 4505 | wc -l
    within: 10
    expect: {stdout: "1"}
  - cut: [master, web]
steps:
  - run: ss -Htn state established sport 4505 | grep -q . && echo still connected || echo dropped
    within: 8
    expect: {stdout: dropped}
