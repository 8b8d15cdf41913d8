title: gpg.present and gpg.absent manage the keys of a keychain
doc: ref/states/all/salt.states.gpg.rst
since: 3008.0
defaults: package
nodes:
  box:
    packages: [gnupg]
    folders:
      /usr/local/bin/new-key: tools/new-key.sh
    files:
      /srv/salt/keys.sls: |
        {%- set ann = salt.file.read('/keys/ann.id') %}
        source:
          gpg.present: [name: "{{ ann }}", gnupghome: /homes/source, skip_keyserver: true, source: [salt://none.asc, /keys/bo.asc, salt://both.asc]]
        text:
          gpg.present: [name: "{{ ann }}", gnupghome: /homes/text, skip_keyserver: true, text: {{ salt.file.read('/keys/ann.asc') | tojson }}, trust: ultimately]
        wrong_source:
          gpg.present: [name: "{{ ann }}", gnupghome: /homes/wrong, skip_keyserver: true, source: /keys/bo.asc]
        absent:
          gpg.absent: [name: "{{ ann }}", gnupghome: /homes/absent]
    prepare:
      - |
        set -e
        new-key ann /homes/ann; new-key bo /homes/bo
        cat /keys/ann.asc /keys/bo.asc >/srv/salt/both.asc
        install -d -m 700 /homes/{source,text,wrong,absent}
        gpg -q --homedir /homes/absent --import /srv/salt/both.asc
setup:
  - run: |
      for test in True False False; do salt-call --local state.apply keys test=$test --out=json; done |
        jq -s '[.[].local[]] | group_by(.__id__) | map({(.[0].__id__): map([.result, .changes != {}])}) | add' >/tmp/runs
    timeout: 400
    expect: {exit: any}
# /tmp/runs has each state's result, and whether it had changes, in a dry run and in two real ones.
checks:
  source:
    title: present takes the named key, and no other, from the first source that has it, once
    steps:
      - run: gpg --homedir /homes/source --list-keys
        expect: {contains: ann@example.test, lacks: bo@example.test}
      - run: jq -c .source /tmp/runs
        expect: {json: [[null, true], [true, true], [true, false]]}
  text:
    title: present takes a key from text and sets its trust, once
    steps:
      - run: gpg --homedir /homes/text --list-keys
        expect: {contains: "[ultimate] ann"}
      - run: jq -c .text /tmp/runs
        expect: {json: [[null, true], [true, true], [true, false]]}
  wrong_source:
    title: present fails and imports nothing if the source has another key
    steps:
      - run: jq -c '.wrong_source[1]' /tmp/runs
        expect: {json: [false, false]}
      - run: gpg --homedir /homes/wrong --list-keys
        expect: {stdout: ""}
  absent:
    title: absent removes the named key and no other, once
    steps:
      - run: gpg --homedir /homes/absent --list-keys
        expect: {contains: bo@example.test, lacks: ann@example.test}
      - run: jq -c .absent /tmp/runs
        expect: {json: [[null, true], [true, true], [true, false]]}
