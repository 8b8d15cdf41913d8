title: A failover minion answers its second master within 120 s of the first one's crash
nodes:
  first:
    master: {}
  second:
    master: {}
    manual: [master]
  web:
    minion:
      master: [first, second]
      master_type: failover
      master_alive_interval: 5
      master_tries: -1
      retry_dns: 0
      # Without these, one lost request takes minutes to be given up.
      auth_timeout: 5
      auth_tries: 1
      request_channel_timeout: 5
steps:
  - start: second/master  # recovery
  - kill: first/master
  - node: second
    run: salt -t 3 web test.ping --out=json
    timeout: 20
    within: 120
    expect:
      json: {web: true}
