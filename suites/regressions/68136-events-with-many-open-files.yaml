title: A program with more than 1,024 open files can poll the event bus
issue: 68136
nodes:
  master:
    master: {}
    files:
      /srv/poll.py: |
        import resource
        import time

        import salt.config
        import salt.utils.event

        resource.setrlimit(resource.RLIMIT_NOFILE, (2048, 2048))
        # These take every number that select() can watch, so the bus gets a higher one.
        files = [open("/dev/null") for _ in range(1024)]

        opts = salt.config.client_config("/etc/salt/master")
        with salt.utils.event.get_master_event(opts, opts["sock_dir"]) as bus:
            while True:
                bus.fire_event({}, "demo/hello")
                event = bus.get_event(wait=0, tag="demo/hello", full=True, no_block=True)
                if event:
                    break
                time.sleep(0.1)
        print(event["tag"])
steps:
  - run: /opt/saltstack/salt/bin/python /srv/poll.py
    timeout: 20
    expect: {stdout: demo/hello}
