title: With worker pools, the master's request port drops a minion that has vanished
issue: 69987
# Worker pools came with 3008.
since: "3008.0"
nodes:
  master:
    # These are milliseconds. With the defaults, the master would take 40 s.
    master: {zmq_heartbeat_ivl: 500, zmq_heartbeat_timeout: 2000}
  web:
    minion: {}
setup:
  - run: ss -Htn state established sport 4506 dst ${{ address.web }} | wc -l
    expect: {at_least: 1}
  - cut: [master, web]
steps:
  - run: ss -Htn state established sport 4506 dst ${{ address.web }} | grep -q . && echo still connected || echo dropped
    within: 8
    expect: {stdout: dropped}
