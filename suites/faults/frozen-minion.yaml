title: A minion that stalled runs the job that it missed within 30 s of going on
nodes:
  master:
    master: {}
  web:
    minion: {}
setup:
  - freeze: web
  - run: salt --async web test.ping | grep -oE '[0-9]{20}'
    save: JID
  - event: salt/job/$JID/ret/web
    absent: true
    within: 5
steps:
  - thaw: web  # recovery
  - event: salt/job/$JID/ret/web
    within: 30
