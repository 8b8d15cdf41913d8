title: A salt:// path gives the right, current file from the right environment
doc: ref/modules/all/salt.modules.cp.rst
defaults: package
nodes:
  master:
    master:
      file_roots: {base: [/srv/salt, /srv/fallback], dev: [/srv/dev]}
    minion: {id: web}
    files:
      /srv/salt/motd: from base
      /srv/fallback/motd: from the fallback
      /srv/fallback/below: only below
      /srv/dev/motd: from dev
      /srv/dev/app/init.sls: ''
      /srv/dev/app/conf.sls: ''
      /srv/dev/app/notes.txt: ''
      /srv/salt/web.txt: by id
      /srv/salt/changing: first
      /srv/salt/tree/a.conf: a
      /srv/salt/tree/sub/b.conf: b
      /srv/salt/tree/sub/c.txt: c
      /srv/calls.sls: |
        {% set cp = salt.cp %}
        get_file: {{ cp.get_file('salt://web.txt', '/w/plain') | tojson }}
        first_root: {{ cp.get_file_str('salt://motd') | tojson }}
        second_root: {{ cp.get_file_str('salt://below') | tojson }}
        saltenv:
          - {{ cp.get_file_str('salt://motd', saltenv='dev') | tojson }}
          - {{ cp.get_file('salt://motd', '/w/dev', saltenv='dev') | tojson }}
        query:
          - {{ cp.get_file_str('salt://motd?saltenv=dev') | tojson }}
          - {{ cp.get_file('salt://motd?saltenv=dev', '/w/query') | tojson }}
        missing:
          - {{ cp.cache_file('salt://none') | tojson }}
          - {{ cp.cache_file('salt://below', 'dev') | tojson }}
          - {{ cp.cache_file('salt://motd', 'nowhere') | tojson }}
        large:
          - {{ cp.get_file('salt://large', '/w/large') | tojson }}
          - {{ cp.get_file('salt://large', '/w/gzip', gzip=1) | tojson }}
        list_master:
          - {{ cp.list_master('dev') | tojson }}
          - {{ cp.list_master(prefix='tree/sub') | tojson }}
        push_is_off: {{ cp.push('/srv/salt/motd') | tojson }}
        changing: {{ cp.get_file_str('salt://changing') | tojson }}
    prepare:
      - mkdir /w && head -c 2500000 /dev/urandom >/srv/salt/large
setup:
  - run: salt -t 30 web slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
checks:
  get_file:
    title: cp.get_file writes the file and gives its path
    steps:
      - run: jq .web.get_file /tmp/calls.json
        expect: {json: /w/plain}
      - run: cat /w/plain
        expect: {stdout: by id}
  first_root:
    title: Of two roots that have a file, the first serves it
    doc: ref/file_server/file_roots.rst
    steps:
      - run: jq .web.first_root /tmp/calls.json
        expect: {json: from base}
  second_root:
    title: A file that the first root lacks comes from the second
    doc: ref/file_server/file_roots.rst
    steps:
      - run: jq .web.second_root /tmp/calls.json
        expect: {json: only below}
  saltenv:
    title: saltenv picks the environment
    doc: ref/file_server/environments.rst
    steps:
      - run: jq .web.saltenv /tmp/calls.json
        expect: {json: [from dev, /w/dev]}
      - run: cat /w/dev
        expect: {stdout: from dev}
  query:
    title: A query in the URL picks the environment
    doc: ref/file_server/environments.rst
    steps:
      - run: jq .web.query /tmp/calls.json
        expect: {json: [from dev, /w/query]}
      - run: cat /w/query
        expect: {stdout: from dev}
  missing:
    title: A file that the environment lacks is not served
    steps:
      - run: jq .web.missing /tmp/calls.json
        expect: {json: [false, false, false]}
  large:
    title: A file of several chunks arrives whole, with gzip or without
    steps:
      - run: cmp /srv/salt/large /w/large && cmp /srv/salt/large /w/gzip
  list_master:
    title: cp.list_master lists an environment's files, or those with a prefix
    steps:
      - run: jq .web.list_master /tmp/calls.json
        expect: {json: [[app/conf.sls, app/init.sls, app/notes.txt, motd], [tree/sub/b.conf, tree/sub/c.txt]]}
  push_is_off:
    title: By default the master takes no pushed file
    steps:
      - run: jq .web.push_is_off /tmp/calls.json
        expect: {json: false}
      - run: test ! -e /var/cache/salt/master/minions/web/files/srv
  changed:
    title: A file that changed on the master is served anew, though the minion has cached it
    doc: ref/file_server/file_roots.rst
    steps:
      - run: jq .web.changing /tmp/calls.json
        expect: {json: first}
      - run: printf later >/srv/salt/changing
      - run: salt -t 30 web cp.get_file_str salt://changing --out=json
        expect: {json: {web: later}, exact: true}
