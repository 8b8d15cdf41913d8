title: The gpg module and states honour each of their arguments
doc: ref/modules/all/salt.modules.gpg.rst
defaults: package
nodes:
  box:
    packages: [gnupg]
    folders:
      /usr/local/bin/new-key: tools/new-key.sh
      /usr/local/bin/seal: tools/seal.sh
    files:
      /srv/decrypt.sls: |
        res: {{ salt.gpg.decrypt(text=salt.file.read('/tmp/sealed'), output='/tmp/opened').res | tojson }}
      /srv/salt/trust.sls: |
        trusted:
          gpg.present: [name: "{{ salt.file.read('/keys/bo.id') }}", trust: fully, skip_keyserver: true, source: /keys/bo.asc]
    prepare:
      - new-key me /root/.gnupg && new-key bo /homes/bo
checks:
  sign_text_to_file:
    title: sign writes a signed text to its output
    steps:
      - run: salt-call --local gpg.sign text=hello output=/tmp/signed
      - run: gpg --decrypt /tmp/signed
        expect: {stdout: hello, contains: Good signature}
  decrypt_text_to_file:
    title: decrypt writes a decrypted text to its output
    steps:
      - run: echo hello | seal me >/tmp/sealed && salt-call --local slsutil.renderer /srv/decrypt.sls --out=json
        expect: {json: {local: {res: true}}}
      - run: cat /tmp/opened
        expect: {stdout: hello}
  trust_once:
    title: gpg.present changes nothing once a key is fully trusted
    doc: ref/states/all/salt.states.gpg.rst
    since: 3008.0
    steps:
      - apply: trust
        expect: {changed: [trusted]}
      - run: gpg --export-ownertrust | grep "$(cat /keys/bo.fpr)"
        expect: {contains: ":5:"}
      - apply: trust
        expect: {changed: []}
