title: A minion that checks on its master finds it at a new address within 120 s
nodes:
  master:
    master: {}
  web:
    minion:
      # The manual's settings for a master whose name may come to mean another address.
      master_alive_interval: 5
      master_tries: -1
      ping_interval: 1
      # Without these, one lost request takes minutes to be given up.
      auth_timeout: 5
      request_channel_timeout: 5
steps:
  - readdress: master  # recovery
  - run: salt -t 3 web test.ping --out=json
    timeout: 20
    within: 120
    expect:
      json: {web: true}
