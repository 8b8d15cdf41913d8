title: Pillar is decrypted with the key in /etc/salt/gpgkeys
doc: ref/renderers/all/salt.renderers.gpg.rst
defaults: package
nodes:
  box:
    packages: [gnupg]
    folders:
      /usr/local/bin/new-key: tools/new-key.sh
      /usr/local/bin/seal: tools/seal.sh
    files:
      /etc/salt/minion: "decrypt_pillar: ['vault:open']"
      /srv/pillar/top.sls: "base: {box: [rendered, listed]}"
      /srv/salt/dump.sls: |
        /tmp/pillar.json:
          file.managed: [source: salt://dump.jinja, template: jinja]
      /srv/salt/dump.jinja: "{{ salt.pillar.raw() | tojson }}"
    prepare:
      - |
        set -e
        new-key pillar /etc/salt/gpgkeys
        sealed() { printf "$1" | seal pillar | jq -Rs .; }
        cat >/srv/pillar/rendered.sls <<END
        #!yaml|gpg
        password: |
        $(printf hunter2 | seal pillar | sed 's/^/  /')
        users: [{name: ann, uid: 1001, secret: $(sealed 'two\nlinés')}]
        END
        echo "vault: {open: {token: $(sealed abc)}, shut: $(sealed def)}" >/srv/pillar/listed.sls
setup:
  - run: salt-call --local state.apply dump
    timeout: 240
    expect: {exit: any}
checks:
  renderer:
    title: A ciphertext in an SLS with the gpg renderer arrives as its plain text
    steps:
      - run: jq .password /tmp/pillar.json
        expect: {json: hunter2}
  nested:
    title: A ciphertext is decrypted at any depth, and the values beside it stay as they are
    steps:
      - run: jq .users /tmp/pillar.json
        expect: {json: [{name: ann, uid: 1001, secret: "two\nlinés"}], exact: true}
  decrypt_pillar:
    title: decrypt_pillar decrypts the paths that it lists with gpg, and no others
    doc: topics/pillar/index.rst
    steps:
      - run: jq '.vault | [.open.token, .shut[:27]]' /tmp/pillar.json
        expect: {json: [abc, "-----BEGIN PGP MESSAGE-----"]}
