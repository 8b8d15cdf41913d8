title: salt-call closes its TCP channels without errors
issue: 66568
nodes:
  master:
    master: {transport: tcp}
    minion: {id: web, transport: tcp}
    manual: [minion]
    files:
      /srv/salt/hello.sls: "greet: test.succeed_without_changes"
steps:
  - run: salt-call state.apply hello --out=json
    expect:
      json_at: {"local:*:result": true}
      lacks: [Unclosed transport, "closed, unable to recv", Task was destroyed]
