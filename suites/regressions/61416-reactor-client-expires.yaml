title: A runner reaction runs even if the reactor's cached client has just expired
issue: 61416
nodes:
  master:
    master:
      reactor_refresh_interval: 5
      runner_dirs: [/srv/runners]
      reactor:
        - demo/ready: [/srv/reactor/ready.sls]
        - demo/go: [/srv/reactor/go.sls]
    files:
      /srv/salt/readme.txt: the first reaction writes here
      /srv/reactor/ready.sls: |
        note:
          wheel.file_roots.write:
            - args: {path: ready.txt, data: listening}
      /srv/reactor/go.sls: |
        mark:
          runner.marker.leave:
            - args: {path: /tmp/reacted}
      # In the field the expiry falls between making the client and using it by chance.
      # Here it always does: the first load of the runners in a process outlasts the interval.
      /srv/runners/marker.py: |
        import os
        import sys
        import time

        if os.path.exists("/tmp/load-slowly") and getattr(sys, "slowed_pid", None) != os.getpid():
            sys.slowed_pid = os.getpid()
            time.sleep(6)

        def leave(path):
            with open(path, "w") as mark:
                mark.write("reacted")
            return True
setup:
  - run: salt-run marker.leave /tmp/by-hand >&2; cat /tmp/by-hand
    expect:
      stdout: reacted
  - run: salt-run event.send demo/ready >&2; cat /srv/salt/ready.txt
    within: 30
    expect:
      stdout: listening
  - run: touch /tmp/load-slowly; salt-run event.send demo/go
steps:
  - run: grep -A15 'failed to execute' /var/log/salt/master >&2; cat /tmp/reacted
    within: 20
    expect:
      stdout: reacted
