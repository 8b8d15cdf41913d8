title: The master's options decide how it signs minions in, and what follows when a key goes
doc: ref/configuration/master.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      auto_accept: true
      auth_events: false
      minion_data_cache_events: false
      allow_minion_key_revoke: false
      preserve_minion_cache: true
      rotate_aes_key: false
      master_sign_pubkey: true
      master_sign_key_name: own_sign
      master_stats: true
      master_stats_event_iter: 0
      maintenance_niceness: 3
      event_publisher_niceness: 4
      fileserver_update_niceness: 5
      mworker_niceness: 6
      # Nothing may consume a request for a new session key while the checks look for one.
      loop_interval: 3600
  box:
    files:
      /usr/local/bin/call-as:
        mode: 0755
        content: |
          #!/bin/sh
          # call-as ID ARGUMENT...: salt-call as a minion with that ID, whose files are in /srv/ID
          id=$1; shift; mkdir -p "/srv/$id/pki"
          echo "{id: $id, master: master, pki_dir: /srv/$id/pki, cachedir: /srv/$id/cache,
            verify_master_pubkey_sign: true, master_sign_key_name: own_sign, master_tries: 1}" >"/srv/$id/minion"
          cp -n /srv/own_sign.pub "/srv/$id/pki/"
          exec salt-call -c "/srv/$id" "$@"
setup:
  - run: cat /etc/salt/pki/master/own_sign.pub || echo none
    save: SIGNING_KEY
  - run: echo "$SIGNING_KEY" >/srv/own_sign.pub
    node: box
checks:
  signed_key:
    title: With master_sign_pubkey, a minion that has the public key named by master_sign_key_name signs in
    steps:
      - run: call-as trusting test.ping --out=json
        node: box
        expect: {json: {local: true}}
  wrong_signing_key:
    title: A minion that has another signing key does not sign in
    doc: topics/tutorials/multimaster_pki.rst
    steps:
      - run: |
          mkdir -p /srv/doubting/pki
          openssl genrsa 2048 | openssl rsa -pubout -out /srv/doubting/pki/own_sign.pub
          call-as doubting file.touch /tmp/doubting
        node: box
        expect: {exit: nonzero, matches: '(?i)signature verification failed'}
      - run: test ! -e /tmp/doubting && test ! -e /srv/doubting/pki/minion_master.pub
        node: box
  events_off:
    title: With auth_events and minion_data_cache_events off, a new minion causes neither event
    steps:
      - run: call-as quiet event.send signed/in
        node: box
      - event: signed/in
      - {event: salt/auth, absent: true, within: 1}
      - {event: '*refresh*', absent: true, within: 1}
  revoke_refused:
    title: With allow_minion_key_revoke off, a minion cannot revoke its own key
    steps:
      - run: call-as staying saltutil.revoke_auth
        node: box
        expect: {exit: any}
      - log: master/master
        expect: {contains: staying requested key revoke}
        within: 20
      - run: test -s /etc/salt/pki/master/minions/staying
  deletion:
    title: With preserve_minion_cache and no rotate_aes_key, a deleted key leaves the minion's data and the session key
    steps:
      - run: call-as leaving test.ping
        node: box
      - run: salt-key -y -d leaving && test ! -e /etc/salt/pki/master/minions/leaving
      - run: cd /var/cache/salt/master && find . -name .dfn -o -path './minions/*' -o -path './grains/*'
        expect: {contains: leaving, lacks: .dfn}
  stats:
    title: With master_stats, the master reports how often each of its functions ran
    steps:
      - run: call-as counted test.ping
        node: box
      - event: salt/stats/*
        data: {stats: {_pillar: {runs: 1}}}
  niceness:
    title: The niceness options set the priority of the master's processes
    steps:
      - run: ps -eo ni= | sort -nu | xargs
        within: 20
        expect: {stdout: 0 3 4 5 6}
