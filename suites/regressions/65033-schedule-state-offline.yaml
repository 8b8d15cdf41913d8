title: schedule.present with offline changes an existing job while the minion is stopped
issue: 65033
nodes:
  box:
    minion: {}
    manual: [minion]
    files:
      /srv/salt/tick.sls: |
        tick:
          schedule.present:
            - function: test.ping
            - seconds: 120
            - offline: true
setup:
  - run: salt-call --local schedule.add tick function=test.ping seconds=60 offline=True --out=json
    expect:
      json: {local: {result: true}}
steps:
  - run: salt-call --local state.apply tick --out=json
    expect:
      json_at:
        'local:*:result': true
  - run: salt-call --local schedule.list offline=True return_yaml=False --out=json
    expect:
      json: {local: {tick: {seconds: 120}}}
