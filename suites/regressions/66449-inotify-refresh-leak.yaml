title: Refreshing beacons leaves no inotify descriptor open
issue: 66449
nodes:
  master: {master: {}}
  web:
    files: {/srv/watched: x}
    pip: [pyinotify, pyasyncore]
    minion:
      beacons:
        inotify: [{files: {/srv/watched: {mask: [modify]}}}]
setup:
  - node: web
    run: (while :; do echo x >>/srv/watched; sleep 1; done) >/dev/null 2>&1 & echo $!
    save: WRITER
  - event: salt/beacon/web/inotify/*
  - node: web
    run: kill $WRITER
steps:
  # A refreshed beacon opens its descriptor at the minion's next round, and there is one each second.
  - steady: web/minion
    repeat: salt web saltutil.refresh_beacons && sleep 2
    times: 6
    of: [descriptors]
