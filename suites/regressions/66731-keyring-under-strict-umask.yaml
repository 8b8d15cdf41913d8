title: A keyring that Salt adds under umask 077 can be read by apt's own account
issue: 66731
nodes:
  box:
    prepare:
      - install -D /usr/share/keyrings/debian-archive-keyring.gpg /srv/salt/vendor.gpg
setup:
  - run: umask 077; salt-call --local pkg.add_repo_key salt://vendor.gpg aptkey=False --out=json
    expect: {json: {local: true}}
steps:
  - run: runuser -u _apt -- cmp /srv/salt/vendor.gpg /etc/apt/keyrings/vendor.gpg
