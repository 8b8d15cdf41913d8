title: Daemons can be started, stopped, signalled and watched
nodes:
  master:
    master: {}
  web:
    minion: |
      # pasted
      log_level_logfile: info
    args:
      minion: [--disable-keepalive]
  waiting:
    minion: {}
    key: pending
  device:
    proxy: {}
    manual: [proxy]
steps:
  - event: salt/job/*
    absent: true
    within: 1
  - run: salt-key --list all --out=json
    expect:
      json: {minions: [device, web], minions_pre: [waiting], minions_rejected: []}
  - run: salt --async web test.ping | grep -oE '[0-9]{20}'
    save: JID
  - event: salt/job/$JID/ret/w?b
  - node: web
    run: salt-call event.fire '{}' demo/local
  - node: web
    event: demo/local
  - log: web/minion
    expect:
      matches: Minion is ready
  - processes: web/minion
    expect: {owners: root}
  - node: web
    run: pgrep -f 'salt-minion --disable-keepalive'
  - signal: web/minion
    send: KILL
  - processes: web/minion
    within: 20
    expect: {running: false}
  - restart: master/master
  - start: web/minion
  - start: device/proxy
  - start: web/minion
    timeout: 25
  - run: salt -L web,device test.ping --static --out=json
    expect:
      json: {web: true, device: true}
  - stop: web/minion
  - processes: web/minion
    expect: {running: false}
