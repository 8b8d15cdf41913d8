title: With ipc_write_buffer, the master cuts off a listener that does not read its events
issue: 69930
nodes:
  master:
    master:
      worker_threads: 1
      ipc_write_buffer: 1000000
    files:
      /srv/flood.py: |
        import socket

        import salt.config
        import salt.utils.event

        listener = socket.socket(socket.AF_UNIX)
        listener.connect("/var/run/salt/master/master_event_pub.ipc")
        opts = salt.config.client_config("/etc/salt/master")
        with salt.utils.event.get_master_event(opts, opts["sock_dir"], listen=False) as bus:
            for _ in range(100):
                assert bus.fire_event({"padding": "x" * 50000}, "flood")

        # Only a master that has kept the whole backlog can deliver this much.
        listener.settimeout(30)
        size = 0
        while size < 5000000 and (chunk := listener.recv(1 << 20)):
            size += len(chunk)
        print("cut off" if size < 5000000 else "the whole backlog was kept")
steps:
  - run: /opt/saltstack/salt/bin/python /srv/flood.py
    expect:
      stdout: cut off
