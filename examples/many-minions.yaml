title: A master hears from each of 25 minions
nodes:
  master:
    master: {}
  web:
    minion: {}
    count: 25
steps:
  - run: "salt -t 60 '*' test.ping --out=txt | grep -c ': True$'"
    timeout: 120
    expect:
      stdout: 25
