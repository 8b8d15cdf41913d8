title: The reactor explains that a numeric ID must be quoted, without a traceback
issue: 65210
nodes:
  master:
    master:
      reactor:
        - demo/named: [/srv/reactor/named.sls]
        - demo/numeric: [/srv/reactor/numeric.sls]
    files:
      /srv/salt/readme.txt: the reactions write here
      /srv/reactor/named.sls: |
        note:
          wheel.file_roots.write:
            - args: {path: named.txt, data: reacted}
      /srv/reactor/numeric.sls: |
        4711:
          wheel.file_roots.write:
            - args: {path: numeric.txt, data: reacted}
setup:
  # Repeated, because the reactor may begin to listen after the master answers.
  - run: salt-run event.send demo/named >&2; cat /srv/salt/named.txt
    within: 30
    expect:
      stdout: reacted
  - run: salt-run event.send demo/numeric
steps:
  - log: master/master
    within: 10
    expect:
      matches: "ID '4711' in SLS .* is not formed as a string"
      lacks: has no attribute 'startswith'
