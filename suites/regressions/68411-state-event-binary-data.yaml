title: state.event prints an event that holds bytes which are not text
issue: 68411
nodes:
  master:
    master:
      runner_dirs: [/srv/runners]
    files:
      /srv/runners/emit.py: |
        def text():
            return __salt__["event.send"]("demo/text", {"body": "hello"})

        def blob():
            return __salt__["event.send"]("demo/blob", {"body": b"\x30\x82\xff\xfe"})
      # Fires again and again, because nothing tells when the listener is ready.
      /srv/listen.sh: |
        timeout 40 salt-run state.event "demo/$1" count=1 &
        while kill -0 $! 2>/dev/null; do salt-run "emit.$1" >/dev/null; done
setup:
  - run: bash /srv/listen.sh text
    expect:
      matches: '^demo/text\s.*hello'
steps:
  - run: bash /srv/listen.sh blob
    expect:
      matches: '^demo/blob\s.*"body"'
      lacks: UnicodeDecodeError
