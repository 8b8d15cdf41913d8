title: salt-ssh caches a state file in the master's cachedir, not at the path of the target's thin_dir
issue: 68458
nodes:
  master:
    salt_ssh: {}
    files:
      /srv/salt/hello.sls: "greet: test.succeed_without_changes"
  target:
    ssh: true
setup:
  - apply: hello
    node: target
steps:
  - run: find /var/cache/salt/master /var/tmp -name hello.sls
    expect:
      contains: /var/cache/salt/master/
      lacks: /var/tmp/
