# The cache lies outside /work, so a run that fills it is told by its result and its changes.
title: file.cached and file.not_cached put a file into the cache and take it out
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_nothing {dry: kept, first: kept, second: kept}
nodes:
  box:
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
      /usr/local/bin/serve: tools/serve.py
    files:
      /srv/salt/cases.sls: |
        fresh:
          file.cached: [name: salt://fresh.txt]
        stale:
          file.cached: [name: salt://stale.txt]
        saltenv:
          file.cached: [name: salt://new.txt, saltenv: dev]
        saltenv_in_url:
          file.cached: [name: 'salt://other.txt?saltenv=dev']
        missing:
          file.cached: [name: salt://none.txt]
        download:
          file.cached: [name: http://127.0.0.1:8000/once, source_hash: 9cd599a3523898e6a12e13ec787da50a]
        wrong_hash:
          file.cached: [name: http://127.0.0.1:8000/new, source_hash: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]
        no_hash:
          file.cached: [name: http://127.0.0.1:8000/none]
        hash_name:
          file.cached:
            - name: http://127.0.0.1:8000/named
            - source_hash: http://127.0.0.1:8000/similar
            - source_hash_name: ./b/named
        skip_verify:
          file.cached: [name: http://127.0.0.1:8000/unverified, skip_verify: true]
        etag:
          file.cached: [name: http://127.0.0.1:8000/steady, use_etag: true]
        local:
          file.cached: [name: /srv/local, source_hash: 9cd599a3523898e6a12e13ec787da50a]
        local_wrong_hash:
          file.cached: [name: file:///srv/local, source_hash: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]
        local_missing:
          file.cached: [name: /srv/none]
        removed:
          file.not_cached: [name: salt://gone.txt]
        removed_saltenv:
          file.not_cached: [name: salt://twin.txt, saltenv: dev]
        local_stays:
          file.not_cached: [name: /work/local_stays/f]
      /etc/salt/minion: "file_roots: {base: [/srv/salt], dev: [/srv/dev]}\n"
      /srv/dev/new.txt: "from dev\n"
      /srv/local: "new\n"
      /srv/www/similar: |
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa  ./a/named
        9cd599a3523898e6a12e13ec787da50a  ./b/named
      /srv/salt/fresh.txt: "new\n"
      /srv/salt/stale.txt: "new\n"
      /srv/dev/other.txt: "from dev\n"
      /var/cache/salt/minion/files/base/stale.txt: "old\n"
      /var/cache/salt/minion/files/base/gone.txt: "old\n"
      /var/cache/salt/minion/files/base/twin.txt: "old\n"
      /var/cache/salt/minion/files/dev/twin.txt: "old\n"
      /work/local_stays/f: "old\n"
    prepare:
      - mkdir -p /srv/www && cd /srv/www && echo new | tee once new named unverified steady
      - openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=box -keyout - >/srv/server.pem
setup:
  - run: serve >/tmp/requests 2>/dev/null &
  - run: ": </dev/tcp/127.0.0.1/8000"
    within: 30
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  fresh:
    title: A file from the file server is cached, and its hash is reported
    steps:
      - run: cat /outcomes/fresh
        expect:
          json_at:
            runs: {dry: pending, first: "result True, changes True, touched False", second: kept}
            changes: {hash: {old: null, new: "7aa7a5359173d05b63cfd682e3c38487f3cb4f7f1d60659fe59fab1505977d4c"}}
          exact: true
      - run: cat /var/cache/salt/minion/files/base/fresh.txt
        expect: {stdout: new}
  stale:
    title: A stale copy is replaced
    steps:
      - run: cat /outcomes/stale
        expect:
          json_at:
            runs: {dry: pending, first: "result True, changes True, touched False", second: kept}
            changes:
              hash:
                old: "01d09d19c2139a46aebfb577780d123d7396e97201bc7ead210a2ebff8239dee"
                new: "7aa7a5359173d05b63cfd682e3c38487f3cb4f7f1d60659fe59fab1505977d4c"
          exact: true
      - run: cat /var/cache/salt/minion/files/base/stale.txt
        expect: {stdout: new}
  saltenv:
    title: saltenv chooses the environment
    steps:
      - run: cat /outcomes/saltenv
        expect:
          json_at: {runs: {dry: pending, first: "result True, changes True, touched False", second: kept}}
          exact: true
      - run: cat /var/cache/salt/minion/files/dev/new.txt
        expect: {stdout: from dev}
  saltenv_in_url:
    title: The URL may name the environment
    steps:
      - run: cat /outcomes/saltenv_in_url
        expect:
          json_at: {runs: {dry: pending, first: "result True, changes True, touched False", second: kept}}
          exact: true
      - run: cat /var/cache/salt/minion/files/dev/other.txt
        expect: {stdout: from dev}
  missing:
    title: A file that the server lacks fails
    steps:
      - run: cat /outcomes/missing
        expect: {json_at: {"runs:first": failed}, exact: true, contains: Failed to cache}
  download:
    title: A download that has the hash is not fetched again
    steps:
      - run: cat /outcomes/download
        expect:
          json_at: {runs: {dry: pending, first: "result True, changes True, touched False", second: kept}}
          exact: true
      - run: cat /var/cache/salt/minion/extrn_files/base/*/once
        expect: {stdout: new}
      - run: grep -c '^GET /once ' /tmp/requests
        expect: {stdout: "1", exit: any}
  wrong_hash:
    title: A download with another hash fails
    steps:
      - run: cat /outcomes/wrong_hash
        expect: {json_at: {"runs:first": failed}, exact: true, contains: does not match}
  no_hash:
    title: A download without a hash is refused
    steps:
      - run: cat /outcomes/no_hash
        expect: {json_at: {"runs:first": failed}, exact: true, contains: Unable to verify upstream hash}
  hash_name:
    title: source_hash_name picks a line in a file of hashes
    steps:
      - run: cat /outcomes/hash_name
        expect:
          json_at: {runs: {dry: pending, first: "result True, changes True, touched False", second: kept}}
          exact: true
      - run: cat /var/cache/salt/minion/extrn_files/base/*/named
        expect: {stdout: new}
  skip_verify:
    title: With skip_verify, each real run downloads the file
    steps:
      - run: cat /outcomes/skip_verify
        expect:
          json_at: {runs: {dry: pending, first: "result True, changes True, touched False", second: kept}}
          exact: true
      - run: cat /var/cache/salt/minion/extrn_files/base/*/unverified
        expect: {stdout: new}
      - run: grep -c '^GET /unverified ' /tmp/requests
        expect: {stdout: "2", exit: any}
  etag:
    title: With use_etag, an unchanged file is not sent again
    steps:
      - run: cat /outcomes/etag
        expect:
          json_at: {runs: {dry: pending, first: "result True, changes True, touched False", second: kept}}
          exact: true
      - run: grep '^GET /steady ' /tmp/requests
        expect: {stdout: "GET /steady 200\nGET /steady 304"}
  local:
    title: A local file with the right hash passes
    steps:
      - run: cat /outcomes/local
        expect: {json_at: {"runs:first": kept}, exact: true}
  local_wrong_hash:
    title: A local file with another hash fails
    steps:
      - run: cat /outcomes/local_wrong_hash
        expect: {json_at: {"runs:first": failed}, exact: true, contains: does not match}
  local_missing:
    title: A missing local file fails
    steps:
      - run: cat /outcomes/local_missing
        expect: {json_at: {"runs:first": failed}, exact: true, contains: not present}
  removed:
    title: file.not_cached deletes the copy
    steps:
      - run: cat /outcomes/removed
        expect: {json_at: {"runs:second": kept}, exact: true}
      - run: ls /var/cache/salt/minion/files/base
        expect: {contains: fresh.txt, lacks: gone.txt}
  removed_saltenv:
    title: file.not_cached deletes only the copy of its environment
    steps:
      - run: cat /outcomes/removed_saltenv
        expect: {json_at: {"runs:second": kept}, exact: true}
      - run: ls /var/cache/salt/minion/files/*/twin.txt
        expect: {stdout: /var/cache/salt/minion/files/base/twin.txt}
  local_stays:
    title: file.not_cached leaves a local file alone
    steps:
      - run: cat /outcomes/local_stays
        expect: {json_at: {runs: *changes_nothing, files: {f: "644 old\n"}}, exact: true}
