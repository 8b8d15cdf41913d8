title: A minion answers within 60 s of the end of a partition
nodes:
  master:
    master: {}
  web:
    minion: {}
setup:
  - cut: [master, web]
  - run: salt -t 3 web test.ping
    expect: {exit: any, contains: Minion did not return}
steps:
  - heal: [master, web]  # recovery
  - run: salt -t 3 web test.ping --out=json
    within: 60
    expect:
      json: {web: true}
