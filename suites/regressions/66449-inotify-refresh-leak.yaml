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
    run: (while :; do echo x >>/srv/watched; sleep 1; done) >/dev/null 2>&1 &
  - event: salt/beacon/web/inotify/*
steps:
  - &refresh {run: salt web saltutil.refresh_beacons}
  # A refreshed beacon opens its descriptor at the minion's next round, so wait for its first event.
  - &watching {event: salt/beacon/web/inotify/*, from: now}
  - *refresh
  - *watching
  # A `steady` step would also count the pipes of finished jobs, which close in batches and so hide the leak.
  - node: web
    run: |
      most=$(find /proc/[0-9]*/fd -lname anon_inode:inotify -printf '%h\n' | uniq -c | sort -n | awk 'END {print $1}')
      if [ "$most" -gt 1 ]; then echo "one process has several inotify descriptors"; else echo "$most"; fi
    expect: {stdout: "1"}
