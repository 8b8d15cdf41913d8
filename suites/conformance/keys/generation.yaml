title: salt-key and the wheel list, move, make and sign keys, with no daemon running
doc: ref/cli/salt-key.rst
defaults: package
nodes:
  box:
    master: {}
    manual: [master]
    files:
      /srv/wheel.py: |
        import json, sys, salt.config, salt.wheel

        functions = salt.wheel.WheelClient(salt.config.master_config("/etc/salt/master")).functions
        def call(function, *args, **kwargs):
            try:
                return functions["key." + function](*args, **kwargs)
            except Exception as error:
                return f"raised {type(error).__name__}: {error}"
        json.dump(eval(sys.argv[1]), sys.stdout)
      /usr/local/bin/wheel:
        mode: 0755
        content: |
          #!/bin/sh
          exec setpriv --reuid salt --regid salt --init-groups /opt/saltstack/salt/bin/python -I /srv/wheel.py "$1"
      /usr/local/bin/keys:
        mode: 0755
        content: |
          #!/bin/bash
          # keys NAME makes a key in each state, whose name ends in that state. keys NAME -l lists where they are.
          cd /etc/salt/pki/master
          if [ "$2" ]; then ls -d minions*/$1-* | sed "s,/$1-,:," | LC_ALL=C sort | xargs; exit; fi
          for pair in minions:acc minions_pre:pre minions_rejected:rej minions_denied:den; do
            install -o salt -m 644 master.pub ${pair%:*}/$1-${pair#*:}
          done
    prepare:
      - install -d -o salt -g salt /var/cache/salt/master /etc/salt/pki/master/{,minions,minions_pre,minions_rejected,minions_denied,made}
      - cd /etc/salt/pki/master && openssl genrsa -traditional -out master.pem 2048 && openssl rsa -in master.pem -pubout -out master.pub && chown salt master.p*
checks:
  quiet:
    title: -q accepts a key and prints nothing
    steps:
      - run: keys quiet; salt-key -q -y -a quiet-pre
        expect: {stdout: ''}
      - run: keys quiet -l
        expect: {stdout: "minions:acc minions:pre minions_denied:den minions_rejected:rej"}
  list_all:
    title: -l all lists the keys in each state
    steps:
      - run: keys all; salt-key -l all --out=json | jq 'map_values(map(select(test("^all-"))))'
        expect: {json: {minions: [all-acc], minions_pre: [all-pre], minions_rejected: [all-rej], minions_denied: [all-den]}}
  list_names:
    title: key.list takes each name that a state has
    doc: &wheel ref/wheel/all/salt.wheel.key.rst
    steps:
      - run: keys names; wheel '[list(call("list", name)) for name in ("pre", "un", "unaccepted", "acc", "accepted", "rej", "rejected")]'
        expect: {json: [[minions_pre], [minions_pre], [minions_pre], [minions], [minions], [minions_rejected], [minions_rejected]]}
  accept_dict:
    title: key.accept_dict accepts rejected keys with include_rejected, and denied ones with include_denied
    doc: *wheel
    steps:
      - run: |
          keys a; keys b
          wheel '[call("accept_dict", {"minions_rejected": [f"{name}-rej"], "minions_denied": [f"{name}-den"]}, **{more: True})
                  for name, more in (("a", "include_rejected"), ("b", "include_denied"))]'
      - run: keys a -l; keys b -l
        expect: {stdout: "minions:acc minions:rej minions_denied:den minions_pre:pre\nminions:acc minions:den minions_pre:pre minions_rejected:rej"}
  reject_dict:
    title: key.reject_dict rejects accepted keys with include_accepted, and denied ones with include_denied
    doc: *wheel
    steps:
      - run: |
          keys c; keys d
          wheel '[call("reject_dict", {"minions": [f"{name}-acc"], "minions_denied": [f"{name}-den"]}, **{more: True})
                  for name, more in (("c", "include_accepted"), ("d", "include_denied"))]'
      - run: keys c -l; keys d -l
        expect: {stdout: "minions_denied:den minions_pre:pre minions_rejected:acc minions_rejected:rej\nminions:acc minions_pre:pre minions_rejected:den minions_rejected:rej"}
  finger_master:
    title: key.finger_master takes the hash to use
    doc: *wheel
    steps:
      - run: grep -v '^-----' /etc/salt/pki/master/master.pub | sha512sum | cut -d' ' -f1
        save: SUM
      - run: wheel 'call("finger_master", "sha512")["local"]["master.pub"].replace(":", "")'
        expect: {json: '${{ SUM }}'}
  gen_accept_size:
    title: key.gen_accept makes a key of the size asked for
    doc: *wheel
    steps:
      - run: wheel 'call("gen_accept", "sized", keysize=2304)' >/dev/null; openssl rsa -pubin -in /etc/salt/pki/master/minions/sized -noout -text
        expect: {contains: (2304 bit)}
  gen_keys:
    title: key.gen_keys writes a pair with the given name and size to the given folder
    doc: *wheel
    steps:
      - run: wheel 'call("gen_keys", "/etc/salt/pki/master/made", "pair", 2304)'
        expect: {lacks: raised}
      - run: cd /etc/salt/pki/master/made && openssl rsa -in pair.pem -pubout | diff -B - pair.pub && openssl rsa -in pair.pem -noout -text | head -1
        expect: {contains: 2304 bit}
  gen_rounds_up:
    title: key.gen rounds a size below 2048 up
    doc: *wheel
    steps:
      - run: wheel 'call("gen", keysize=1024)' | jq -r .pub | openssl rsa -pubin -noout -text | head -1
        expect: {contains: (2048 bit)}
  signature:
    title: --gen-signature signs the key that --pub names with the one that --priv names
    steps:
      - run: |
          set -e
          install -d -o salt /tmp/sign /tmp/sign/out && cd /tmp/sign
          openssl genrsa -traditional -out signer.pem 2048 && chown salt signer.pem
          openssl rsa -in signer.pem -pubout -out signer.pub
          openssl genrsa 2048 | openssl rsa -pubout -out signed.pub
          salt-key --gen-signature --priv=$PWD/signer.pem --pub=$PWD/signed.pub --signature-path=$PWD/out
      # The signature covers the key's text, with or without the last newline.
      - run: |
          cd /tmp/sign && base64 -d out/*_pubkey_signature >signature
          for cut in 0 1; do head -c -$cut signed.pub | openssl dgst -sha1 -verify signer.pub -signature signature; done
        expect: {exit: any, contains: Verified OK}
  signature_needs_key:
    title: Without --auto-create, --gen-signature makes no signing key and no signature
    steps:
      - run: install -d -o salt /tmp/unsigned && salt-key --gen-signature --signature-path=/tmp/unsigned
        expect: {exit: any, contains: No usable private-key found}
      - run: test -z "$(ls /tmp/unsigned)" && test ! -e /etc/salt/pki/master/master_sign.pem
