title: The master cuts off an event listener that reads nothing for publish_drain_timeout
issue: 69988
# Before 3007, the event bus does not use the TCP transport's server.
since: "3007.0"
nodes:
  master:
    master: {publish_drain_timeout: 1}
    files:
      /srv/stall.py: |
        import select
        import socket

        import salt.config
        import salt.utils.event

        listener = socket.socket(socket.AF_UNIX)
        listener.connect("/var/run/salt/master/master_event_pub.ipc")
        opts = salt.config.client_config("/etc/salt/master")
        # This is more than the kernel buffers for a socket, so the master has to wait for the listener.
        with salt.utils.event.get_master_event(opts, opts["sock_dir"], listen=False) as bus:
            for _ in range(40):
                assert bus.fire_event({"padding": "x" * 50000}, "flood")

        watch = select.poll()
        watch.register(listener, select.POLLRDHUP)
        print("cut off" if watch.poll(8000) else "the master still waits for the listener")
steps:
  - run: /opt/saltstack/salt/bin/python /srv/stall.py
    expect:
      stdout: cut off
