title: With multiprocessing off, jobs do not lengthen the minion's process title
issue: 68553
nodes:
  master:
    master: {}
    minion: {id: web, multiprocessing: false}
setup:
  - run: salt web test.ping --out=json
    expect:
      json: {web: true}
steps:
  - run: ps -eww -o args | grep '[s]alt-minion'
    expect:
      contains: MinionProcessManager
      lacks: _thread_return
