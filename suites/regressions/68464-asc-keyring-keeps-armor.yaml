title: A key that goes to a keyring named .asc keeps its ASCII armor, which apt expects there
issue: 68464
nodes:
  box:
    packages: [gnupg]
    prepare:
      - mkdir -p /srv/salt
      - gpg --batch --passphrase '' --quick-generate-key vendor ed25519 sign never
      - gpg --armor --output /srv/salt/vendor.asc --export vendor
setup:
  - run: salt-call --local pkg.add_repo_key salt://vendor.asc aptkey=False --out=json
    expect: {json: {local: true}}
steps:
  - run: cmp /srv/salt/vendor.asc /etc/apt/keyrings/vendor.asc
