title: gpg.verify reports a signature by an ultimately trusted key as such
issue: 66685
nodes:
  box:
    packages: [gnupg]
    files:
      /srv/letter: hello
    prepare:
      - gpg --batch --passphrase '' --quick-generate-key ann@example.test ed25519 && gpg --clearsign /srv/letter
setup:
  - run: gpg --status-fd 1 --verify /srv/letter.asc
    expect: {contains: [GOODSIG, TRUST_ULTIMATE]}
steps:
  - run: salt-call --local gpg.verify filename=/srv/letter.asc --out=json
    expect:
      json: {local: {res: true, trust_level: Ultimate}}
