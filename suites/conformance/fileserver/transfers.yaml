title: Files travel to and from minions by salt-cp, cp.push and minionfs
doc: ref/modules/all/salt.modules.cp.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      file_recv: true
      file_recv_max_size: 2
      file_roots: {base: [/srv/salt], dev: [/srv/dev]}
      fileserver_backend: [roots, minionfs]
      minionfs_env: dev
      minionfs_mountpoint: salt://pushed
      minionfs_whitelist: ['w*']
      minionfs_blacklist: [web2]
    minion: {id: web2}
    files:
      /srv/dev/pushed/web1/w/shadowed: from roots
      /srv/salt/push.sls: |
        {% set push, push_dir = salt['cp.push'], salt['cp.push_dir'] %}
        push: {{ push('/w/plain') | tojson }}
        push_chunks: {{ push('/w/chunks') | tojson }}
        upload_path: {{ push('/w/moved', upload_path='/other/name') | tojson }}
        remove_source: {{ push('/w/gone', remove_source=True) | tojson }}
        link: {{ push('/w/link') | tojson }}
        keep_symlinks: {{ push('/w/kept', keep_symlinks=True) | tojson }}
        push_missing: {{ push('/w/none') | tojson }}
        push_relative: {{ push('w/plain') | tojson }}
        push_empty: {{ push('/w/empty') | tojson }}
        push_again: {{ [push('/w/chunks', upload_path='/again'), push('/w/plain', upload_path='/again')] | tojson }}
        max_size: {{ push('/w/huge', remove_source=True) | tojson }}
        push_dir: {{ push_dir('/w/tree', upload_path='/copy') | tojson }}
        push_dir_glob: {{ push_dir('/w/some', glob='*.conf') | tojson }}
        shadowed: {{ push('/w/shadowed') | tojson }}
      /srv/fetch.sls: |
        own: {{ salt.cp.push('/srv/send/one') | tojson }}
        minionfs: {{ salt.cp.get_file_str('salt://pushed/web1/w/plain', 'dev') | tojson }}
        minionfs_env:
          - {{ salt.cp.cache_file('salt://pushed/web1/w/plain', 'base') | tojson }}
          - {{ salt.cp.cache_file('salt://web1/w/plain', 'dev') | tojson }}
        minionfs_list: {{ salt.cp.list_master('dev') | select('in', ['pushed/web1/w/plain']) | list | tojson }}
        minionfs_blacklist: {{ salt.cp.cache_file('salt://pushed/web2/srv/send/one', 'dev') | tojson }}
        backend_order: {{ salt.cp.get_file_str('salt://pushed/web1/w/shadowed', 'dev') | tojson }}
      /srv/send/one: "one\n"
      /srv/send/two: "two\n"
      /srv/send/tree/sub/run: {content: run, mode: 0755}
    prepare:
      - mkdir /w /srv/send/tree/empty && seq 20000 >/srv/send/tree/numbers
      - head -c 100000 /dev/urandom >/srv/send/binary
  web1:
    minion: {}
    prepare:
      - |
        mkdir -p /w/tree/sub /w/some /w/in && cd /w
        for name in plain moved gone real shadowed tree/a tree/sub/b some/a.conf some/b.txt; do echo $name >$name; done
        touch empty && ln -s real link && ln -s real kept
        seq 200000 >chunks && head -c 3000000 /dev/zero >huge
setup:
  - run: salt -t 30 web1 slsutil.renderer salt://push.sls --out=json >/tmp/push.json
    timeout: 240
    expect: {exit: any}
  - run: salt -t 30 web2 slsutil.renderer /srv/fetch.sls --out=json >/tmp/fetch.json
    timeout: 240
    expect: {exit: any}
checks:
  push:
    title: cp.push stores a file below the minion's folder on the master, and keeps the source
    steps:
      - run: jq .web1.push /tmp/push.json
        expect: {json: true}
      - run: cat /var/cache/salt/master/minions/web1/files/w/plain
        expect: {stdout: plain}
      - run: test -f /w/plain
        node: web1
  push_chunks:
    title: A pushed file of several chunks arrives whole
    steps:
      - run: seq 200000 | cmp - /var/cache/salt/master/minions/web1/files/w/chunks
  upload_path:
    title: upload_path stores the file under another path
    steps:
      - run: cat /var/cache/salt/master/minions/web1/files/other/name
        expect: {stdout: moved}
      - run: test ! -e /var/cache/salt/master/minions/web1/files/w/moved
  remove_source:
    title: remove_source deletes the file once it is pushed
    steps:
      - run: cat /var/cache/salt/master/minions/web1/files/w/gone
        expect: {stdout: gone}
      - run: test ! -e /w/gone
        node: web1
  link:
    title: A link is stored under its target's path
    steps:
      - run: cat /var/cache/salt/master/minions/web1/files/w/real
        expect: {stdout: real}
      - run: test ! -e /var/cache/salt/master/minions/web1/files/w/link
  keep_symlinks:
    title: With keep_symlinks, a link is stored under its own path
    steps:
      - run: cat /var/cache/salt/master/minions/web1/files/w/kept
        expect: {stdout: real}
  push_missing:
    title: cp.push of a file that is not there gives false
    steps:
      - run: jq .web1.push_missing /tmp/push.json
        expect: {json: false}
  push_relative:
    title: cp.push refuses a path that is not absolute
    steps:
      - run: jq .web1.push_relative /tmp/push.json
        expect: {json: false}
  push_empty:
    title: An empty file can be pushed
    steps:
      - run: stat -c %s /var/cache/salt/master/minions/web1/files/w/empty
        expect: {stdout: "0"}
  push_again:
    title: A second push replaces the whole of the first
    steps:
      - run: jq .web1.push_again /tmp/push.json
        expect: {json: [true, true]}
      - run: cat /var/cache/salt/master/minions/web1/files/again
        expect: {stdout: plain}
  max_size:
    title: A file over file_recv_max_size is refused, and its source is kept
    doc: ref/configuration/master.rst
    steps:
      - run: jq .web1.max_size /tmp/push.json
        expect: {json: false}
      - run: test -f /w/huge
        node: web1
  push_dir:
    title: cp.push_dir pushes all below a folder, to upload_path if that is given
    steps:
      - run: cat /var/cache/salt/master/minions/web1/files/copy/{a,sub/b} | xargs
        expect: {stdout: tree/a tree/sub/b}
  push_dir_glob:
    title: cp.push_dir with glob pushes only the files that match
    steps:
      - run: ls /var/cache/salt/master/minions/web1/files/w/some
        expect: {stdout: a.conf}
  minionfs:
    title: minionfs serves a pushed file to another minion, below its mountpoint
    doc: topics/tutorials/minionfs.rst
    steps:
      - run: jq .web2.minionfs /tmp/fetch.json
        expect: {json: "plain\n"}
  minionfs_env:
    title: minionfs serves nothing outside its environment and mountpoint
    doc: topics/tutorials/minionfs.rst
    steps:
      - run: jq .web2.minionfs_env /tmp/fetch.json
        expect: {json: [false, false]}
  minionfs_list:
    title: minionfs lists pushed files
    doc: topics/tutorials/minionfs.rst
    steps:
      - run: jq .web2.minionfs_list /tmp/fetch.json
        expect: {json: [pushed/web1/w/plain]}
  minionfs_blacklist:
    title: The files of a minion on minionfs_blacklist are not served
    doc: topics/tutorials/minionfs.rst
    steps:
      - run: jq .web2.minionfs_blacklist /tmp/fetch.json
        expect: {json: false}
      - run: jq .web2.own /tmp/fetch.json
        expect: {json: true}
  backend_order:
    title: Of two backends that have a file, the first serves it
    doc: ref/file_server/backends.rst
    steps:
      - run: jq .web2.backend_order /tmp/fetch.json
        expect: {json: from roots}
      - run: cat /var/cache/salt/master/minions/web1/files/w/shadowed
        expect: {stdout: shadowed}
  salt_cp:
    title: salt-cp copies a file to the targeted minion and to no other
    doc: ref/cli/salt-cp.rst
    steps:
      - run: salt-cp -t 30 web1 /srv/send/one /w/copied
      - run: cat /w/copied
        node: web1
        expect: {stdout: one}
      - run: test ! -e /w/copied
  salt_cp_several:
    title: salt-cp takes another kind of target, and copies several files into a folder
    doc: ref/cli/salt-cp.rst
    steps:
      - run: salt-cp -t 30 -E 'web(1|3)' /srv/send/one /srv/send/two /w/in
      - run: cat /w/in/one /w/in/two | xargs
        node: web1
        expect: {stdout: one two}
  salt_cp_chunked:
    title: salt-cp --chunked copies a folder with all below it
    doc: ref/cli/salt-cp.rst
    steps:
      - run: salt-cp -t 30 --chunked web2 /srv/send/tree /w/chunked/
        timeout: 180
      - run: diff -r /srv/send/tree /w/chunked/tree && test -x /w/chunked/tree/sub/run
  salt_cp_uncompressed:
    title: salt-cp --chunked --no-compression copies a binary file to the name that is given
    doc: ref/cli/salt-cp.rst
    steps:
      - run: salt-cp -t 30 --chunked --no-compression -L web2 /srv/send/binary /w/plain-chunks
        timeout: 180
      - run: cmp /srv/send/binary /w/plain-chunks
  salt_cp_folder:
    title: Without --chunked, salt-cp refuses a folder
    doc: ref/cli/salt-cp.rst
    steps:
      - run: salt-cp -t 30 web2 /srv/send/tree /w/refused
        expect: {exit: nonzero, contains: --chunked}
      - run: test ! -e /w/refused
