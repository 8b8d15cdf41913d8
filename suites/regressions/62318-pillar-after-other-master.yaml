title: A minion still gets pillar after signing in to a second master with its own key and the same signing key
issue: 62318
nodes:
  alpha:
    master:
      master_sign_pubkey: true
    minion:
      id: web
      verify_master_pubkey_sign: true
    manual: [minion]
    files:
      /srv/pillar/top.sls: |
        base:
          '*': [app]
      /srv/pillar/app.sls: |
        from_alpha: present
  # Not in the minion's config, so that it gets a key of its own and the order of the sign-ins is fixed.
  beta:
    master:
      master_sign_pubkey: true
      auto_accept: true
    manual: [master]
setup:
  - run: cp /etc/salt/pki/master/master_sign.pub /etc/salt/pki/minion/
  - run: tar -C /etc/salt/pki/master -c master_sign.pem master_sign.pub | base64
    save: SIGNING_KEYS
  - node: beta
    run: base64 -d <<<"$SIGNING_KEYS" | tar -C /etc/salt/pki/master -x
  - start: beta/master
  - start: alpha/minion
  - run: salt -t 30 web pillar.items --out=json
    expect:
      contains: from_alpha
  - run: salt-call --master=beta test.ping --out=json
    expect:
      json: {local: true}
  # The minion's one cached master key is now beta's.
  - run: diff -bB /etc/salt/pki/master/master.pub /etc/salt/pki/minion/minion_master.pub
    expect:
      exit: 1
steps:
  - run: salt -t 30 web pillar.items --out=json
    expect:
      contains: from_alpha
