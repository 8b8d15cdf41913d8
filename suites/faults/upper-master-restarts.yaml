title: A syndic relays jobs within 120 s of its upper master's restart after a crash
nodes:
  top:
    master: {}
  mid:
    master: {}
    syndic: top
  web:
    minion:
      master: mid
steps:
  - kill: top/master
  - start: top/master  # recovery
  - run: salt -t 3 web test.ping --out=json
    timeout: 30
    within: 120
    expect:
      json: {web: true}
