title: schedule.add keeps jid_include=False
issue: 65302
nodes:
  box:
    minion: {}
    manual: [minion]
setup:
  - run: salt-call --local schedule.add tick function=test.ping seconds=3600 jid_include=False offline=True --out=json
    expect:
      json: {local: {result: true}}
steps:
  - run: salt-call --local schedule.list offline=True return_yaml=False --out=json
    expect:
      json: {local: {tick: {function: test.ping, jid_include: false}}}
