title: The gpg module and the gpg program understand each other
doc: ref/modules/all/salt.modules.gpg.rst
defaults: package
nodes:
  box:
    packages: [gnupg]
    users: [ann]
    folders:
      /usr/local/bin/new-key: tools/new-key.sh
      /usr/local/bin/seal: tools/seal.sh
    files:
      /w/letter: "Dear Bo\n"
      /w/forged: "Dear Jo\n"
      /srv/calls.sls: |
        {%- set gpg = salt.gpg %}
        {%- do gpg.import_key(filename='/keys/bo.asc', user='ann') %}
        {%- do gpg.export_key(keyids='me@example.test', output='/w/exported') %}
        {%- do gpg.sign(filename='/w/letter', output='/w/signed') %}
        {%- do gpg.encrypt(filename='/w/letter', recipients='bo@example.test', always_trust=True, output='/w/for-bo') %}
        {%- do gpg.decrypt(filename='/w/for-me', output='/w/opened') %}
        not_for_me: {{ gpg.decrypt(filename='/w/for-bo', output='/w/not-opened').res | tojson }}
        verify:
          good: {{ gpg.verify(filename='/w/letter', signature='/w/letter.sig') | tojson }}
          forged: {{ gpg.verify(filename='/w/forged', signature='/w/letter.sig') | tojson }}
          unknown: {{ gpg.verify(filename='/w/letter', signature='/w/letter.sig', gnupghome='/homes/spare') | tojson }}
        delete_key: {{ gpg.delete_key(fingerprint=salt.file.read('/keys/me.fpr')).res | tojson }}
        {%- do gpg.delete_key(keyid=salt.file.read('/keys/spare.id')) %}
    prepare:
      - |
        set -e
        new-key me /root/.gnupg; new-key bo /homes/bo; new-key spare /homes/spare
        install -d -m 700 -o ann ~ann ~ann/.gnupg
        gpg -q --import /keys/bo.asc /keys/spare.asc
        gpg -q --homedir /homes/bo --import /keys/me.asc
        gpg -q --homedir /homes/bo --detach-sign /w/letter
        echo 'Dear me' | seal me >/w/for-me
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
checks:
  import_key:
    title: import_key puts a key in the keychain of the user that it is given
    steps:
      - run: gpg --list-keys
        user: ann
        expect: {contains: bo@example.test}
  export_key:
    title: export_key writes the public key that was asked for, and no other
    steps:
      - run: gpg --show-keys --with-colons /w/exported | awk -F':' '$1 == "pub" || $1 == "sec" {print $1} $1 == "uid" {print $10}'
        expect: {stdout: "pub\nme <me@example.test>"}
  sign:
    title: What sign writes has the text and a good signature
    steps:
      - run: gpg --homedir /homes/bo --decrypt /w/signed
        expect: {contains: [Dear Bo, Good signature from "me]}
  encrypt:
    title: What encrypt writes can be read by its recipient, and not by the sender
    steps:
      - run: gpg --homedir /homes/bo --decrypt /w/for-bo
        expect: {stdout: Dear Bo}
      - run: jq .local.not_for_me /tmp/calls.json
        expect: {json: false}
  decrypt:
    title: decrypt writes the plain text of a file
    steps:
      - run: cat /w/opened
        expect: {stdout: Dear me}
  verify:
    title: verify names the signer of a file, and refuses a changed file and an unknown signer
    steps:
      - run: jq .local.verify /tmp/calls.json
        expect: {json: {good: {res: true, username: bo <bo@example.test>}, forged: {res: false}, unknown: {res: false}}}
  delete_key:
    title: delete_key removes a public key, and refuses one whose secret key is there
    steps:
      - run: gpg --list-keys
        expect: {contains: [me@example.test, bo@example.test], lacks: spare@example.test}
      - run: jq .local.delete_key /tmp/calls.json
        expect: {json: false}
