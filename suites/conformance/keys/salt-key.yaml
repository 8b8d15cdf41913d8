title: salt-key lists and moves exactly the keys that its flags select
doc: ref/cli/salt-key.rst
defaults: package
nodes:
  master:
    master: {}
    files:
      # Every check starts from a web and a db key in each state. The last word of a name is its state at the start.
      /usr/local/bin/reset-keys:
        mode: '0755'
        content: |
          #!/bin/bash
          cd /etc/salt/pki/master
          for pair in minions:acc minions_pre:pre minions_rejected:rej minions_denied:den; do
            rm -f ${pair%:*}/*
            for role in web db; do install -o salt -m 644 /tmp/${pair#*:}.pub ${pair%:*}/$role-${pair#*:}; done
          done
      /usr/local/bin/key-states:
        mode: '0755'
        content: |
          #!/bin/bash
          cd /etc/salt/pki/master
          echo acc: $(ls minions) / pre: $(ls minions_pre) / rej: $(ls minions_rejected) / den: $(ls minions_denied)
      /usr/local/bin/finger:
        mode: '0755'
        content: |
          #!/bin/bash
          grep -v '^-----' "$1" | sha256sum | cut -c1-64 | sed 's/../:&/g; s/://'
setup:
  - run: |
      for state in acc pre rej den; do openssl genrsa 2048 | openssl rsa -pubout >/tmp/$state.pub; done
      reset-keys && key-states
    save: UNCHANGED
checks:
  list_all:
    title: -L prints every key under the heading of its state
    steps:
      - run: reset-keys; salt-key -L | xargs
        expect:
          stdout: >-
            Accepted Keys: db-acc web-acc Denied Keys: db-den web-den
            Unaccepted Keys: db-pre web-pre Rejected Keys: db-rej web-rej
  list_one_state:
    title: -l prints only the keys in the state that it names
    steps:
      - run: reset-keys; for state in accepted un rej denied; do salt-key -l $state --out=json; done | jq -s .
        expect:
          exact: true
          json:
            - minions: [db-acc, web-acc]
            - minions_pre: [db-pre, web-pre]
            - minions_rejected: [db-rej, web-rej]
            - minions_denied: [db-den, web-den]
  accept_glob:
    title: -a takes a glob, accepts only waiting keys, and goes ahead on an empty answer
    steps:
      - run: reset-keys; echo | salt-key -a 'web*' >&2; key-states
        expect:
          stdout: "acc: db-acc web-acc web-pre / pre: db-pre / rej: db-rej web-rej / den: db-den web-den"
          contains: Proceed?
      - run: diff <(grep . /tmp/pre.pub) <(grep . /etc/salt/pki/master/minions/web-pre)
      - event: salt/key
        data: {id: web-pre, result: true}
  accept_declined:
    title: Nothing is accepted if the answer is no
    steps:
      - run: reset-keys; echo n | salt-key -A >&2; key-states
        expect: {stdout: "${{ UNCHANGED }}", contains: Proceed?}
  accept_all:
    title: -A accepts every waiting key, and no rejected or denied one
    steps:
      - run: reset-keys; salt-key -y -A >&2; key-states
        expect: {stdout: "acc: db-acc db-pre web-acc web-pre / pre: / rej: db-rej web-rej / den: db-den web-den", lacks: Proceed?}
  accept_include_all:
    title: --include-all lets -a accept rejected keys too
    steps:
      - run: reset-keys; salt-key -y -a 'web*' --include-all >&2; key-states
        expect: {stdout: "acc: db-acc web-acc web-pre web-rej / pre: db-pre / rej: db-rej / den: db-den web-den"}
  accept_include_rejected_and_denied:
    title: --include-rejected and --include-denied let -a accept keys in those states
    steps:
      - run: reset-keys; salt-key -y -a 'db*' --include-rejected --include-denied >&2; key-states
        expect: {stdout: "acc: db-acc db-den db-pre db-rej web-acc / pre: web-pre / rej: web-rej / den: web-den"}
  reject_all:
    title: -R rejects every waiting key, and no accepted or denied one
    steps:
      - run: reset-keys; salt-key -y -R >&2; key-states
        expect: {stdout: "acc: db-acc web-acc / pre: / rej: db-pre db-rej web-pre web-rej / den: db-den web-den"}
  reject_include_all:
    title: --include-all lets -r reject accepted keys too
    steps:
      - run: reset-keys; salt-key -y -r 'web*' --include-all >&2; key-states
        expect: {stdout: "acc: db-acc / pre: db-pre / rej: db-rej web-acc web-pre web-rej / den: db-den web-den"}
  reject_include_accepted_and_denied:
    title: --include-accepted and --include-denied let -r reject keys in those states
    steps:
      - run: reset-keys; salt-key -y -r 'db*' --include-accepted --include-denied >&2; key-states
        expect: {stdout: "acc: web-acc / pre: web-pre / rej: db-acc db-den db-pre db-rej web-rej / den: web-den"}
  delete_glob:
    title: -d takes a glob, and after a yes deletes the matching keys in every state
    steps:
      - run: reset-keys; echo y | salt-key -d 'web*' >&2; key-states
        expect: {stdout: "acc: db-acc / pre: db-pre / rej: db-rej / den: db-den"}
      - event: salt/key
        data: {act: delete, id: web-acc}
  delete_needs_a_yes:
    title: Nothing is deleted on an empty answer
    steps:
      - run: reset-keys; echo | salt-key -D >&2; key-states
        expect: {stdout: "${{ UNCHANGED }}", contains: Proceed?}
  delete_all:
    title: -D deletes every minion's key, and leaves the master's own
    steps:
      - run: reset-keys; salt-key -y -D >&2; key-states
        expect: {stdout: "acc: / pre: / rej: / den:"}
      - run: cd /etc/salt/pki/master && test -s master.pem && test -s master.pub
  no_match:
    title: A name matches a whole key name, and salt-key says so if there is none
    steps:
      - run: reset-keys; salt-key -y -d web >&2; key-states
        expect: {stdout: "${{ UNCHANGED }}", contains: does not match any}
  print:
    title: -p prints the named key and no other
    steps:
      - run: reset-keys; cat /tmp/rej.pub
        save: KEY
      - run: salt-key -p web-rej --out=json | jq '.[][] |= rtrimstr("\n")'
        expect: {json: {minions_rejected: {web-rej: "${{ KEY }}"}}, exact: true}
  print_all:
    title: -P prints the keys in every state
    steps:
      - run: |
          reset-keys
          diff <(salt-key -P --out=json | jq -r 'add | .["db-acc", "web-pre", "db-rej", "web-den"]' | grep .) <(cat /tmp/{acc,pre,rej,den}.pub)
  finger_all:
    title: -F prints a SHA-256 fingerprint for each key, the master's too, and equal ones only for equal keys
    steps:
      - run: |
          reset-keys
          salt-key -F --out=json | jq '{
            states: (del(.local) | map_values(keys | join(" "))),
            distinct: ([del(.local)[][]] | unique | length),
            master: (.local["master.pub"] | test("^([0-9a-f]{2}:){31}[0-9a-f]{2}$"))}'
        expect:
          json:
            states: {minions: db-acc web-acc, minions_pre: db-pre web-pre, minions_rejected: db-rej web-rej, minions_denied: db-den web-den}
            distinct: 4
            master: true
  finger_agrees_with_minion:
    title: -f prints the fingerprint that key.finger prints on the minion that holds the key
    doc: ref/configuration/index.rst
    steps:
      - run: reset-keys; install -D /tmp/pre.pub /etc/salt/pki/minion/minion.pub; finger /tmp/pre.pub
        save: FINGER
      - run: salt-call --local key.finger --out=json
        expect: {json: {local: "${{ FINGER }}"}}
      - run: salt-key -f web-pre --out=json | jq -c 'map_values(map_values(if . == env.FINGER then "same" else "differs" end))'
        expect: {json: {minions_pre: {web-pre: same}}, exact: true}
  gen_keys:
    title: --gen-keys writes a pair of 2048 bits to the current folder, and only the owner may read the private half
    steps:
      - run: install -d -o salt /tmp/here && cd /tmp/here && salt-key --gen-keys=new
      - run: cd /tmp/here && diff <(openssl rsa -in new.pem -pubout) <(grep . new.pub) && stat -c %a new.pem
        expect: {matches: '^[46]00$'}
      - run: openssl rsa -pubin -in /tmp/here/new.pub -noout -text
        expect: {contains: (2048 bit)}
  gen_keys_dir_and_size:
    title: --gen-keys-dir and --keysize set the folder and the size of the pair
    steps:
      - run: install -d -o salt /tmp/there && salt-key --gen-keys=big --gen-keys-dir=/tmp/there --keysize=2304
      - run: openssl rsa -in /tmp/there/big.pem -noout -text | head -1
        expect: {contains: (2304 bit}
  gen_signature:
    title: --gen-signature with --auto-create makes a signing pair, and writes master_pubkey_signature to --signature-path
    steps:
      - run: install -d -o salt /tmp/signed && salt-key --gen-signature --auto-create --signature-path=/tmp/signed
      - run: cat /tmp/signed/* | base64 -d | wc -c; cd /etc/salt/pki/master && ls master_sign.*
        expect: {stdout: "256\nmaster_sign.pem\nmaster_sign.pub"}
      - run: ls /tmp/signed
        expect: {stdout: master_pubkey_signature}
