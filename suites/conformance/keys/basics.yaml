title: A minion takes jobs once salt-key has accepted its key
doc: ref/cli/salt-key.rst
defaults: package
nodes:
  master: {master: {}}
  web:
    minion: {acceptance_wait_time: 1}
    key: pending
setup:
  - run: |
      cd /etc/salt/pki/master
      cp -p minions_pre/web minions_pre/other
      salt-key --out=json >/tmp/listed.json
      salt web file.touch /tmp/too-early >/tmp/early.txt 2>&1
      salt-key -y -a web >/tmp/accepted.txt
    timeout: 120
    expect: {exit: any}
checks:
  new_key_waits:
    title: The key of a new minion is listed as unaccepted
    steps:
      - run: cat /tmp/listed.json
        expect:
          json: {minions: [], minions_pre: [other, web], minions_rejected: [], minions_denied: []}
          exact: true
  unaccepted_is_no_target:
    title: A minion whose key waits is not sent a job
    steps:
      - run: cat /tmp/early.txt
        expect: {contains: No minions matched the target}
      - run: test ! -e /tmp/too-early
        node: web
  accept:
    title: -a accepts the named key and no other, and that minion then answers
    steps:
      - run: cat /tmp/accepted.txt
        expect: {contains: Key for minion web accepted., lacks: other}
      - run: ls /etc/salt/pki/master/minions
        expect: {stdout: web}
      - run: salt -t 30 web test.ping --out=json
        within: 60
        expect: {json: {web: true}, exact: true}
  reject:
    title: -r moves a waiting key to the rejected ones
    steps:
      - run: cd /etc/salt/pki/master && cp -p minions_pre/other minions_pre/unwanted && salt-key -y -r unwanted --rotate-aes-key=False
        expect: {contains: Key for minion unwanted rejected.}
      - run: cd /etc/salt/pki/master && echo minions*/unwanted minions*/other
        expect: {stdout: minions_rejected/unwanted minions_pre/other}
  delete:
    title: -d removes the named key and no other
    steps:
      - run: cd /etc/salt/pki/master && cp -p minions_pre/other minions_pre/old && salt-key -y -d old --rotate-aes-key=False
        expect: {contains: Key for minion old deleted.}
      - run: cd /etc/salt/pki/master && find minions* -name old -o -name other
        expect: {stdout: minions_pre/other}
