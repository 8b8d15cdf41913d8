title: A master's keys move to the memory-mapped store as the manual says
doc: topics/performance/mmap_cache.rst
since: 3008.0
defaults: package
nodes:
  master:
    master: {worker_threads: 1, mmap_key_size: 1000, autosign_file: /etc/salt/autosign}
    files: {/etc/salt/autosign: newcomer}
  web: {minion: {}, manual: [minion]}
  newcomer: {minion: {}, key: pending, manual: [minion]}
setup:
  # The minion learns the master's key.
  - {run: salt-call test.ping, node: web}
  - run: cd /etc/salt/pki/master && cp -p minions/web minions_pre/waiting && cp -p minions/web minions_rejected/refused
  - run: salt-run pki.migrate_to_mmap
    expect: {exit: any}
  - run: "mkdir -p /etc/salt/master.d && echo 'keys.cache_driver: mmap_key' >/etc/salt/master.d/keys.conf"
  - restart: master/master
checks:
  states:
    title: After pki.migrate_to_mmap, each minion's key is in the new store, in the state that it had
    steps:
      # The files are out of the way meanwhile, so that only the new store can answer.
      - run: |
          cd /etc/salt/pki/master; mkdir /tmp/aside; mv minions* /tmp/aside
          salt-key --out=json | jq 'map_values(. - ["newcomer"])'
          cp -a /tmp/aside/* .
        expect: {json: {minions: [web], minions_pre: [waiting], minions_rejected: [refused]}}
  minion_signs_in:
    title: A minion that was accepted before the move still signs in after it
    steps:
      # A minion that distrusts its master keeps trying, so the first word on the matter is taken.
      - run: grep -m1 -E 'signed in|master key has changed' <(timeout 50 salt-call test.echo 'signed in' --out=txt 2>&1)
        node: web
        expect: {stdout: "local: signed in"}
  new_minion:
    title: A minion that is accepted after the move is served by the master
    steps:
      - run: salt-call test.ping --out=json
        node: newcomer
        expect: {json: {local: true}}
