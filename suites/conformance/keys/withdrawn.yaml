title: A minion whose key is deleted or rejected runs no further job
doc: ref/cli/salt-key.rst
defaults: package
x-minion: &minion
  minion: {acceptance_wait_time: 1, random_reauth_delay: 1, rejected_retry: true}
nodes:
  master:
    # The master looks for a request to change its session key once in each loop_interval.
    master: {worker_threads: 1, loop_interval: 2}
  kept: *minion
  deleted: *minion
  rejected: *minion
setup:
  - run: |
      salt -t 30 '*' file.touch /tmp/before
      salt-key -y -d deleted
      salt-key -y -r rejected --include-accepted
    timeout: 120
    expect: {exit: any}
  # The master removes this file when it has changed the key.
  - run: test ! -e /var/cache/salt/master/.dfn
    within: 60
  - run: salt -t 30 '*' file.touch /tmp/after --out=json >/tmp/after.json
    timeout: 120
    expect: {exit: any}
checks:
  others_go_on:
    title: The other minions go on answering
    steps:
      - run: cat /tmp/after.json
        expect: {json: {kept: true}, exact: true}
  deleted:
    title: A deleted minion does not run a job for all minions, and its key waits again
    steps:
      - run: cd /etc/salt/pki/master && echo minions*/deleted
        within: 30
        expect: {stdout: minions_pre/deleted}
      - run: test -e /tmp/before && test ! -e /tmp/after
        node: deleted
  rejected:
    title: A rejected minion does not run a job for all minions, and stays rejected when it signs in again
    steps:
      - run: grep -c "rejected this minion's public key" /var/log/salt/minion
        node: rejected
        within: 30
      - run: test -e /tmp/before && test ! -e /tmp/after
        node: rejected
      - run: cd /etc/salt/pki/master && echo minions*/rejected
        expect: {stdout: minions_rejected/rejected}
  cache_is_cleared:
    title: The master forgets the grains of a deleted minion, and keeps those of the others
    doc: ref/configuration/master.rst
    steps:
      - run: cd /var/cache/salt/master && find . -path './minions/*' -o -path './grains/*'
        expect: {contains: kept, lacks: deleted}
