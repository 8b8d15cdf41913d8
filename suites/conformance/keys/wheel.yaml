title: The wheel's key functions manage keys as salt-key does
doc: ref/wheel/all/salt.wheel.key.rst
defaults: package
nodes:
  master:
    master: {worker_threads: 1, auto_accept: true, autoreject_file: /etc/salt/autoreject.conf}
    files:
      /etc/salt/autoreject.conf: banned
      /etc/salt/minion: "{master: master, rejected_retry: true, enable_fqdns_grains: false}"
      /opt/calls.jinja: |
        {% set results = {} %}
        {% macro call(label, function) %}
        {%   do results.update({label: salt['saltutil.wheel']('key.' ~ function, *varargs, **kwargs)['return']}) %}
        {% endmacro %}
        {% do call('list', 'list', 'rejected') %}
        {% do call('list_all', 'list_all') %}
        {% do call('print', 'print', 'same-acc') %}
        {% do call('finger', 'finger', 'same-acc') %}
        {% do call('finger_sha512', 'finger', 'same-acc', hash_type='sha512') %}
        {% do call('finger_master', 'finger_master') %}
        {% do call('accept', 'accept', 'a-*') %}
        {% do call('accept_more', 'accept', 'b-*', include_rejected=True, include_denied=True) %}
        {% do call('reject', 'reject', 'c-*') %}
        {% do call('reject_more', 'reject', 'd-*', include_accepted=True, include_denied=True) %}
        {% do call('delete', 'delete', 'e-*') %}
        {% do call('accept_dict', 'accept_dict', {'minions_pre': ['f-pre'], 'minions_rejected': ['f-rej']}) %}
        {% do call('reject_dict', 'reject_dict', {'minions_pre': ['g-pre'], 'minions': ['g-acc']}) %}
        {% do call('delete_dict', 'delete_dict', {'minions': ['h-acc'], 'minions_rejected': ['h-rej']}) %}
        {% do call('gen', 'gen', 'unstored', keysize=2304) %}
        {% do call('gen_accept', 'gen_accept', 'made') %}
        {% do call('gen_accept_again', 'gen_accept', 'made') %}
        {% do call('gen_accept_force', 'gen_accept', 'i-acc', force=True) %}
        {{ results | json }}
      /usr/local/bin/key-states:
        mode: '0755'
        content: |
          #!/bin/bash
          cd /etc/salt/pki/master
          list() { ls $1 | sed -n "s/^$2-//p"; }
          echo acc: $(list minions $1) / pre: $(list minions_pre $1) / rej: $(list minions_rejected $1) / den: $(list minions_denied $1)
      /usr/local/bin/finger:
        mode: '0755'
        content: |
          #!/bin/bash
          grep -v '^-----' "$2" | $1sum | cut -d' ' -f1 | sed 's/../:&/g; s/://'
setup:
  # Each call has four keys of its own. The last word of a name is its state at the start.
  - run: |
      openssl genrsa 2048 | openssl rsa -pubout >/tmp/key.pub
      for pair in minions:acc minions_pre:pre minions_rejected:rej minions_denied:den; do
        for set in same {a..i}; do install -o salt -m 644 /tmp/key.pub /etc/salt/pki/master/${pair%:*}/$set-${pair#*:}; done
      done
  - run: salt-call --local slsutil.renderer /opt/calls.jinja default_renderer='jinja|json' --out=json | jq .local >/tmp/results.json
    timeout: 300
    expect: {exit: any}
checks:
  list:
    title: key.list gives the keys in one state, and key.list_all those in each
    steps:
      - run: jq '.list | map_values(.[-2:])' /tmp/results.json
        expect: {json: {minions_rejected: [i-rej, same-rej]}, exact: true}
      - run: jq '.list_all | map_values(.[0])' /tmp/results.json
        expect: {json: {minions: a-acc, minions_pre: a-pre, minions_rejected: a-rej, minions_denied: a-den, local: master.pem}}
  print:
    title: key.print gives the text of a key
    steps:
      - run: jq -r '.print.minions["same-acc"]' /tmp/results.json | grep . | diff - /tmp/key.pub
  finger:
    title: key.finger gives the fingerprint that salt-key prints, or a longer one with hash_type
    steps:
      - run: salt-key -f same-acc --out=json | jq -er '.minions["same-acc"]'
        save: FINGER
      - run: jq '[.finger, (.finger_sha512.minions[] | split(":") | length)]' /tmp/results.json
        expect: {json: [{minions: {same-acc: "${{ FINGER }}"}}, 64], exact: true}
  finger_master:
    title: key.finger_master gives the SHA-256 fingerprint of the master's key
    steps:
      - run: diff <(jq -r '.finger_master.local["master.pub"]' /tmp/results.json) <(finger sha256 /etc/salt/pki/master/master.pub)
  accept:
    title: key.accept accepts waiting keys, and rejected and denied ones only if asked
    steps:
      - run: key-states a
        expect: {stdout: "acc: acc pre / pre: / rej: rej / den: den"}
      - run: jq .accept.minions /tmp/results.json
        expect: {json: [a-acc, a-pre]}
      - run: key-states b
        expect: {stdout: "acc: acc den pre rej / pre: / rej: / den:"}
  reject:
    title: key.reject rejects waiting keys, and accepted and denied ones only if asked
    steps:
      - run: key-states c
        expect: {stdout: "acc: acc / pre: / rej: pre rej / den: den"}
      - run: key-states d
        expect: {stdout: "acc: / pre: / rej: acc den pre rej / den:"}
  delete:
    title: key.delete deletes the matching keys in every state, and no other
    steps:
      - run: key-states e
        expect: {stdout: "acc: / pre: / rej: / den:"}
      - run: key-states same
        expect: {stdout: "acc: acc / pre: pre / rej: rej / den: den"}
  dictionaries:
    title: accept_dict and reject_dict move only the waiting keys that they are given, and delete_dict deletes those it is given
    steps:
      - run: key-states f
        expect: {stdout: "acc: acc pre / pre: / rej: rej / den: den"}
      - run: key-states g
        expect: {stdout: "acc: acc / pre: / rej: pre rej / den: den"}
      - run: key-states h
        expect: {stdout: "acc: / pre: pre / rej: / den: den"}
  gen:
    title: key.gen returns a pair of the size asked for, and stores nothing
    steps:
      - run: diff <(jq -r .gen.priv /tmp/results.json | openssl rsa -pubout) <(jq -r .gen.pub /tmp/results.json | grep .)
      - run: jq -r .gen.pub /tmp/results.json | openssl rsa -pubin -noout -text; find /etc/salt/pki -name 'unstored*'
        expect: {contains: (2304 bit), lacks: unstored}
  gen_accept:
    title: key.gen_accept accepts the new key, and replaces an accepted one only with force
    steps:
      - run: jq -r .gen_accept.pub /tmp/results.json | diff -B - /etc/salt/pki/master/minions/made
      - run: jq .gen_accept_again /tmp/results.json
        expect: {json: {}, exact: true}
      - run: jq -r .gen_accept_force.pub /tmp/results.json | diff -B - /etc/salt/pki/master/minions/i-acc
  preseed:
    title: A minion that is given a generated pair before its first start signs in with it
    doc: topics/tutorials/preseed_key.rst
    steps:
      - run: |
          install -d -m 700 /etc/salt/pki/minion && cd /etc/salt/pki/minion && rm -f minion.pem minion.pub
          jq -r .gen_accept.priv /tmp/results.json >minion.pem
          jq -r .gen_accept.pub /tmp/results.json >minion.pub
          salt-call --id made test.ping --out=json
        expect: {json: {local: true}}
  auto_accept:
    title: With auto_accept a new key is accepted at once, unless autoreject_file lists the id
    doc: ref/configuration/master.rst
    steps:
      - run: salt-call --id newcomer test.ping --out=json
        expect: {json: {local: true}}
      - run: salt-call --id banned test.ping >&2; cd /etc/salt/pki/master && echo minions*/newcomer minions*/banned
        expect: {stdout: minions/newcomer minions_rejected/banned}
