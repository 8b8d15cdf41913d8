title: A minion accepts the master's key under a signature made by salt-key --gen-signature
issue: 68930
nodes:
  master:
    master:
      master_pubkey_signature: master_pubkey_signature   # 3008 has another default
    minion:
      id: web
    manual: [minion]
setup:
  - run: salt-call test.ping --out=json
    expect:
      json: {local: true}
  - run: |
      set -e
      cd /etc/salt
      # The public key as Salt itself writes it, with a final newline.
      openssl pkey -in pki/master/master.pem -pubout -out pki/master/master.pub
      salt-key --gen-signature --auto-create
      test -s pki/master/master_pubkey_signature
      cp pki/master/master_sign.pub pki/minion/
      rm -f pki/minion/minion_master.pub
      mkdir -p master.d minion.d
      printf '%s: true\n' master_sign_pubkey master_use_pubkey_signature >master.d/sign.conf
      printf '%s: true\n' verify_master_pubkey_sign >minion.d/sign.conf
  - restart: master/master
steps:
  - run: salt-call test.ping --out=json
    expect:
      json: {local: true}
