title: autosign_grains accepts a minion by a grain whose value is a number
issue: 63708
nodes:
  master:
    master:
      autosign_grains_dir: /etc/salt/autosign
    files:
      /etc/salt/autosign/rack: |
        4711
      /srv/by-text/minion: |
        id: by-text
        master: master
        root_dir: /srv/by-text
        enable_fqdns_grains: false
        autosign_grains: [rack]
        grains: {rack: '4711'}
      /srv/by-number/minion: |
        id: by-number
        master: master
        root_dir: /srv/by-number
        enable_fqdns_grains: false
        autosign_grains: [rack]
        grains: {rack: 4711}
    prepare: mkdir -p /srv/by-{text,number}/{etc/salt/pki,var/{cache,run}/salt}/minion /srv/by-{text,number}/var/log/salt
setup:
  - run: salt-call -c /srv/by-text test.ping --out=json
    expect:
      json: {local: true}
steps:
  - run: salt-call -c /srv/by-number test.ping --out=json
    expect:
      json: {local: true}
