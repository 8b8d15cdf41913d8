title: file.managed installs only what the right keys have signed
doc: ref/states/all/salt.states.file.rst
since: 3007.0
defaults: package
nodes:
  box:
    packages: [gnupg]
    folders:
      /usr/local/bin/new-key: tools/new-key.sh
    files:
      /srv/salt/app: "release\n"
      /srv/salt/forged: "forged\n"
      /w/forged: "old\n"
      /srv/salt/cases.sls: |
        {%- set ann, bo = salt.file.read('/keys/ann.fpr'), salt.file.read('/keys/bo.fpr') %}
        {%- load_yaml as cases %}
        detached: [source: salt://app, signature: salt://ann.sig]
        forged: [source: salt://forged, signature: salt://ann.sig]
        inline: [source: salt://app.asc, signature: true]
        unsigned: [source: salt://app, signature: true]
        other_home: [source: salt://app, signature: salt://ann.sig, gnupghome: /homes/empty]
        any: [source: salt://app, signature: salt://ann.sig, signed_by_any: ["{{ bo }}", "{{ ann }}"]]
        not_any: [source: salt://app, signature: salt://ann.sig, signed_by_any: ["{{ bo }}"]]
        all: [source: salt://app, signature: salt://both.sig, signed_by_all: ["{{ ann }}", "{{ bo }}"]]
        not_all: [source: salt://app, signature: salt://ann.sig, signed_by_all: ["{{ ann }}", "{{ bo }}"]]
        {%- endload %}
        {%- for name, arguments in cases.items() %}
        /w/{{ name }}:
          file.managed: {{ arguments | tojson }}
        {%- endfor %}
    prepare:
      - |
        set -e
        new-key ann /homes/signers; new-key bo /homes/signers; install -d -m 700 /homes/empty
        gpg -q --import /keys/ann.asc /keys/bo.asc
        cd /srv/salt; export GNUPGHOME=/homes/signers
        gpg -q -u ann@ -o ann.sig --detach-sign app
        gpg -q -u ann@ -u bo@ -o both.sig --detach-sign app
        gpg -q -u ann@ --clearsign app
setup:
  - run: |
      salt-call --local state.apply cases --out=json |
        jq '[.local[] | {(.__id__[3:]): (if .result then "installed" elif .comment | test("signature could not be verified") then "refused" else .comment end)}] | add' >/tmp/results
    timeout: 240
    expect: {exit: any}
checks:
  detached:
    title: A file with a good detached signature is installed, and a changed one leaves the old file in place
    steps:
      - run: cat /w/detached /w/forged
        expect: {stdout: "release\nold"}
      - run: cat /tmp/results
        expect: {json: {detached: installed, forged: refused}}
  inline:
    title: A clearsigned file is installed with its signature, and an unsigned one is refused
    steps:
      - run: cat /tmp/results
        expect: {json: {inline: installed, unsigned: refused}}
      - run: cmp /srv/salt/app.asc /w/inline && test ! -e /w/unsigned
  gnupghome:
    title: A signature does not count if its key is not in gnupghome
    steps:
      - run: cat /tmp/results
        expect: {json: {other_home: refused}}
      - run: test ! -e /w/other_home
  signed_by_any:
    title: signed_by_any wants a signature from one of its keys, and no other known key will do
    steps:
      - run: cat /tmp/results
        expect: {json: {any: installed, not_any: refused}}
      - run: cmp /srv/salt/app /w/any && test ! -e /w/not_any
  signed_by_all:
    title: signed_by_all wants a signature from each of its keys
    steps:
      - run: cat /tmp/results
        expect: {json: {all: installed, not_all: refused}}
      - run: cmp /srv/salt/app /w/all && test ! -e /w/not_all
