title: A log format with %(jid)s works for asyncio's messages too
issue: 68400
nodes:
  box:
    files:
      /etc/salt/minion: |
        log_fmt_console: "%(name)s %(jid)s: %(message)s"
      /srv/salt/_modules/loop.py: |
        import asyncio


        def once():
            # At the debug level, asyncio logs which selector a new loop uses.
            asyncio.new_event_loop().close()
            return True
steps:
  - run: salt-call --local --module-dirs=/srv/salt/_modules --log-level=debug loop.once
    expect:
      matches: "^asyncio .*: Using selector"
      lacks: Formatting field not found
