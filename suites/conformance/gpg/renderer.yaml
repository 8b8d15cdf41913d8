title: The gpg renderer decrypts what it is given, and says when it cannot
doc: ref/renderers/all/salt.renderers.gpg.rst
defaults: package
nodes:
  box:
    packages: [gnupg]
    folders:
      /usr/local/bin/new-key: tools/new-key.sh
      /usr/local/bin/seal: tools/seal.sh
    files:
      /etc/salt/minion: |
        gpg_keydir: /srv/keyring
        gpg_decrypt_must_succeed: true
        pillarenv: base
        pillar_roots: {base: [/srv/pillar/base], foreign: [/srv/pillar/foreign]}
      /srv/pillar/base/top.sls: "base: {}"
      /srv/pillar/foreign/top.sls: "foreign: {box: [secret]}"
      /srv/salt/write.sls: |
        {{ pillar.path }}:
          file.managed: [contents_pillar: secret]
    prepare:
      - |
        set -e
        new-key box /srv/keyring; new-key stranger /srv/stranger
        printf '#!yaml|gpg\nsecret: %s\n' "$(printf hunter2 | seal stranger | jq -Rs .)" >/srv/pillar/foreign/secret.sls
checks:
  command_line_value:
    title: pillar_enc decrypts a value whose newlines are written as \n, with the key in gpg_keydir
    steps:
      - run: |
          secret=$(printf hunter2 | seal box | awk '{printf "%s\\n", $0}')
          salt-call --local state.sls write pillar_enc=gpg pillar="{path: /tmp/value, secret: '$secret'}"
      - run: cat /tmp/value
        expect: {stdout: hunter2}
  command_line_whole:
    title: pillar_enc decrypts a whole pillar that is given as one ciphertext
    steps:
      - run: |
          whole=$(printf "{'path': '/tmp/whole', 'secret': 'hunter2'}" | seal box | awk '{printf "%s\\n", $0}')
          salt-call --local state.sls write pillar_enc=gpg pillar="$whole"
      - run: cat /tmp/whole
        expect: {stdout: hunter2}
  must_succeed:
    title: With gpg_decrypt_must_succeed, a pillar that cannot be decrypted stops the states
    steps:
      - run: |
          salt-call --local state.sls write pillarenv=foreign pillar='{path: /tmp/foreign}'
        expect: {exit: any, contains: [Pillar failed to render, Could not decrypt]}
      - run: test ! -e /tmp/foreign
