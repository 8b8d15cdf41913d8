title: The master accepts, rejects or denies a new key as its config says
doc: ref/configuration/master.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      autosign_file: /etc/salt/autosign.conf
      autoreject_file: /etc/salt/autoreject.conf
      autosign_grains_dir: /etc/salt/autosign_grains
    files:
      /etc/salt/autosign.conf: |
        exact
        web*
        db[0-9]+
      /etc/salt/autoreject.conf: |
        web-bad*
      /etc/salt/autosign_grains/rack: |
        #r0
        r1
        r2
      /etc/salt/autosign_grains/room: {content: "cellar\n", mode: '0666'}
      # This signs in once, with the id and the further config lines that it is given, and prints where its key went.
      /usr/local/bin/sign-in:
        mode: '0755'
        content: |
          #!/bin/bash
          id=$1; shift
          mkdir -p /tmp/client/{etc/salt/pki,var/{cache,run}/salt}/minion /tmp/client/var/log/salt
          printf '%s\n' "id: $id" 'master: master' 'root_dir: /tmp/client' 'enable_fqdns_grains: false' \
            'rejected_retry: true' "$@" >/tmp/client/minion
          salt-call -c /tmp/client test.echo "$id got in" >&2
          cd /etc/salt/pki/master && echo minions*/$id
checks:
  autosign_name:
    title: An id that autosign_file lists is accepted
    steps:
      - run: sign-in exact
        expect: {stdout: minions/exact, contains: exact got in}
      - event: salt/auth
        data: {id: exact, act: accept, result: true}
  autosign_glob:
    title: A line of autosign_file may be a glob; the right master_finger lets the minion go on
    steps:
      - run: grep -v '^-----' /etc/salt/pki/master/master.pub | sha256sum | cut -c1-64 | sed 's/../:&/g; s/://'
        save: FINGER
      - run: "sign-in web-1 \"master_finger: '$FINGER'\""
        expect: {stdout: minions/web-1, contains: web-1 got in}
  autosign_regex:
    title: A line of autosign_file may be a regular expression, which must match the whole id
    steps:
      - run: sign-in db12
        expect: {stdout: minions/db12, contains: db12 got in}
      - run: sign-in db12x
        expect: {stdout: minions_pre/db12x, lacks: got in}
      - event: salt/auth
        data: {id: db12x, act: pend}
  autosign_file_permissions:
    title: An autosign_file that its group may write is ignored
    steps:
      - run: chmod 664 /etc/salt/autosign.conf; sign-in web-2; chmod 644 /etc/salt/autosign.conf
        expect: {stdout: minions_pre/web-2, lacks: got in}
  autoreject:
    title: autoreject_file wins over autosign_file
    steps:
      - run: sign-in web-bad1
        expect: {stdout: minions_rejected/web-bad1, lacks: got in}
  autosign_folder:
    title: A file in minions_autosign admits that id once, and one older than autosign_timeout is removed
    steps:
      - run: cd /etc/salt/pki/master/minions_autosign && touch -d '100 minutes ago' fresh recent && touch -d '140 minutes ago' stale
      - run: sign-in fresh
        expect: {stdout: minions/fresh, contains: fresh got in}
      - run: ls /etc/salt/pki/master/minions_autosign
        expect: {stdout: recent}
  autosign_grain:
    title: A minion that sends a listed value of a grain is accepted
    doc: topics/tutorials/autoaccept_grains.rst
    steps:
      - run: "sign-in racked 'grains: {rack: r2}' 'autosign_grains: [rack]'"
        expect: {stdout: minions/racked, contains: racked got in}
  autosign_grain_not_listed:
    title: A comment, another grain's value and a file that all may write admit no minion
    doc: topics/tutorials/autoaccept_grains.rst
    steps:
      - run: "sign-in stray 'grains: {rack: \"#r0\", row: r1, room: cellar}' 'autosign_grains: [rack, row, room]'"
        expect: {stdout: minions_pre/stray, lacks: got in}
  denied:
    title: A second key for an accepted id is denied even if autosign_file lists the id, and the first key stays
    doc: ref/cli/salt-key.rst
    steps:
      - run: openssl genrsa 2048 | openssl rsa -pubout | tee /tmp/first.pub >/etc/salt/pki/master/minions/web-twin
      - run: sign-in web-twin | xargs -n1 | sort | xargs
        expect: {stdout: minions/web-twin minions_denied/web-twin, lacks: got in}
      - run: cmp /tmp/first.pub /etc/salt/pki/master/minions/web-twin
  wrong_master_finger:
    title: A minion refuses a master whose key does not have the fingerprint in master_finger
    doc: ref/configuration/minion.rst
    steps:
      - run: "sign-in web-wary \"master_finger: 'aa:bb:cc'\""
        expect: {contains: "aa:bb:cc", lacks: got in}
