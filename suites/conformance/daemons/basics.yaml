title: The daemons read their config folders, keep their secrets private, and take up custom modules
doc: ref/configuration/minion.rst
defaults: package
nodes:
  master:
    master: {worker_threads: 1}
    files:
      /etc/salt/master.d/roots.conf: "file_roots: {base: [/srv/site]}"
      /srv/site/top.sls: "base: {web: [start]}"
      /srv/site/start.sls: |
        /tmp/started:
          file.managed: [contents: {{ salt.early.word() }}]
      /srv/site/_modules/early.py: |
        import logging

        def word():
            logging.getLogger(__name__).info("a quiet note")
            logging.getLogger(__name__).warning("a loud note")
            return __opts__["site_word"]
  web:
    minion: {startup_states: highstate}
    files:
      /etc/salt/minion.d/site.conf: "site_word: from-minion-d"
setup:
  - run: timeout 40 sh -c 'until test -s /tmp/started; do sleep 0.5; done'
    node: web
    expect: {exit: any}
checks:
  startup_highstate:
    title: A minion applies its highstate as it starts, with custom modules and the settings of minion.d and master.d
    steps:
      - {run: cat /tmp/started, node: web, expect: {stdout: from-minion-d}}
  log_file:
    title: The minion logs warnings, and nothing less, to /var/log/salt/minion with date, source and level
    doc: ref/configuration/logging/index.rst
    steps:
      - run: cat /var/log/salt/minion
        node: web
        expect:
          matches: '^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d{3} \[salt\.loaded\.ext\.module\.early.*\]\[WARNING \].* a loud note$'
          lacks: a quiet note
  sync_modules:
    title: saltutil.sync_modules gives a running minion a new module, and then its next version
    doc: ref/modules/index.rst
    steps:
      - run: |
          echo 'def version(): return 1' >/srv/site/_modules/late.py
          # The master lists a new file only once its cached list has been dropped.
          rm -rf /var/cache/salt/master/file_lists/roots/*
          salt -t 30 web saltutil.sync_modules --out=json
        expect: {json: {web: [modules.late]}}
      - {run: salt -t 30 web late.version --out=json, within: 20, expect: {json: {web: 1}}}
      - run: |
          echo 'def version(): return 22' >/srv/site/_modules/late.py
          salt -t 30 web saltutil.sync_modules --out=json
        expect: {json: {web: [modules.late]}}
      - {run: salt -t 30 web late.version --out=json, within: 20, expect: {json: {web: 22}}}
  master_secrets:
    title: No other account can read the master's private key or the key that grants access to it
    doc: ref/configuration/master.rst
    steps:
      - run: stat -c %A /etc/salt/pki/master/master.pem /var/cache/salt/master/.root_key | cut -c 5- | uniq
        expect: {stdout: "------"}
  minion_secrets:
    title: No other account can read a minion's keys, or the files and modules that it has cached
    steps:
      - run: cd /var/cache/salt/minion; ls /etc/salt/pki/minion/minion.pem files/base/start.sls extmods/modules/early.py
        node: web
      - run: cd /var/cache/salt/minion; cat /etc/salt/pki/minion/minion.pem files/base/start.sls extmods/modules/early.py
        node: web
        user: salt
        expect: {exit: nonzero, stdout: ""}
  owners:
    title: The master runs as its user, and the minion as root
    doc: ref/configuration/nonroot.rst
    steps:
      - {processes: master/master, expect: {owners: salt}}
      - {processes: web/minion, expect: {owners: root}}
