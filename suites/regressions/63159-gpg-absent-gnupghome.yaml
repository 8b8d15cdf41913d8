title: gpg.absent removes a key from the keychain in gnupghome
issue: 63159
nodes:
  box:
    packages: [gnupg]
    files:
      /srv/salt/retire.sls: |
        retired:
          gpg.absent:
            - name: "{{ salt.file.read('/srv/id').strip() }}"
            - gnupghome: /srv/keychain
    prepare:
      - |
        set -e
        install -d -m 700 /root/.gnupg /srv/owner /srv/keychain
        gpg --homedir /srv/owner --batch --passphrase '' --quick-generate-key ann@example.test ed25519
        gpg --homedir /srv/owner --export | gpg --homedir /srv/keychain --import
        gpg --homedir /srv/keychain --with-colons --list-keys | grep ^pub | cut -d: -f5 >/srv/id
setup:
  - run: gpg --homedir /srv/keychain --list-keys "$(cat /srv/id)"
    expect: {contains: ann@example.test}
steps:
  - apply: retire
  - run: gpg --homedir /srv/keychain --list-keys
    expect: {lacks: ann@example.test}
