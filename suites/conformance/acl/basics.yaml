title: publisher_acl lets other accounts run what it lists, and nothing else
doc: ref/publisheracl.rst
defaults: package
nodes:
  master:
    master:
      publisher_acl:
        ann: [test.echo]
      publisher_acl_blacklist:
        modules: [cmd.*]
    # Only members of the master's group may read the returns from its event bus.
    users: [{name: ann, groups: [salt]}, {name: eve, groups: [salt]}]
  web: {minion: {}}
x-nothing-sent: &nothing-sent {event: salt/job/*/new, absent: true, within: 0}
checks:
  listed_function:
    title: A listed user runs a listed function, and the job has that user's name
    steps:
      - run: salt --log-file=/tmp/$(id -un).log -t 30 web test.echo hi --out=json
        user: ann
        expect: {json: {web: hi}}
      - event: salt/job/*/new
        data: {fun: test.echo, user: ann}
  other_function:
    title: A listed user is refused any other function
    steps:
      - run: salt --log-file=/tmp/$(id -un).log web test.ping
        user: ann
        expect: {exit: any, contains: Authorization error}
      - *nothing-sent
  other_user:
    title: A user who is not listed is refused
    steps:
      - run: salt --log-file=/tmp/$(id -un).log web test.echo hi
        user: eve
        expect: {exit: any, matches: 'Authentication error|Failed to authenticate'}
      - *nothing-sent
  blacklisted_function:
    title: A function on the blacklist is refused even to root
    steps:
      - run: salt web cmd.run true
        expect: {exit: any, contains: Authorization error}
      - *nothing-sent
  peer_is_off:
    title: By default a minion may not publish a job
    doc: ref/peer.rst
    steps:
      - run: salt-call --no-return-event publish.publish web test.ping --out=json
        node: web
        expect: {json: {local: {}}, exact: true}
      - *nothing-sent
