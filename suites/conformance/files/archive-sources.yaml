title: archive.extracted fetches, verifies and follows its source
doc: ref/states/all/salt.states.archive.rst
defaults: package
nodes:
  box:
    users: [ann]
    folders:
      /srv/caller.py: tools/caller.py
    files:
      # salt-call takes a second to start, so one masterless Caller serves every `call FUNCTION ARGUMENT...`.
      # Text is printed as it is, other values as JSON, and an exception after "error: ".
      /usr/local/bin/call:
        mode: 0755
        content: |
          #!/bin/bash
          printf '%s\0' "$@" >/tmp/request && cat /tmp/reply
      /usr/local/bin/publish:
        mode: 0755
        content: |
          #!/bin/bash
          # Makes /srv/salt/$1.tar, in which app/a holds the text $2, and prints its hash.
          cd "$(mktemp -d)"; mkdir app; echo "$2" >app/a; mkdir -p /srv/salt; tar cf "/srv/salt/$1.tar" app
          sha256sum "/srv/salt/$1.tar" | cut -c-64
      /usr/local/bin/extract:
        mode: 0755
        content: |
          #!/bin/bash
          # Runs the state for /work/$1, and prints how it went and what app/a holds then.
          call state.single archive.extracted "/work/$1" "${@:2}" | jq -j '.[] |
            if .result == null then "pending" elif .result == false then "failed"
            elif .changes == {} then "unchanged" else "changed" end'
          echo " $(cat "/work/$1/app/a" 2>/dev/null || echo nothing)"
    prepare:
      - for name in served kept dropped alias; do publish $name one; done
setup:
  - run: python3 -m http.server -b 127.0.0.1 -d /srv/salt 8000 >>/tmp/http.log 2>&1 &
  - run: echo >/dev/tcp/127.0.0.1/8000 && echo http://127.0.0.1:8000
    within: 60
    save: WEB
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  file_server:
    title: An archive comes from the file server, where the first of a list that exists is taken
    steps:
      - run: |
          extract served source=salt://served.tar test=True
          extract served source='[salt://nothing.tar, salt://served.tar]' test=False
          extract served source=salt://served.tar
          extract unserved source=salt://nothing.tar
        expect:
          stdout: |
            pending nothing
            changed one
            unchanged one
            failed nothing
  keep_source:
    title: The download stays in the cache, unless keep_source or its older name keep is off
    steps:
      - run: |
          extract kept source=salt://kept.tar
          extract dropped source=salt://dropped.tar keep_source=False keep=True
          extract alias source=salt://alias.tar keep=False
          find /var/cache/salt/minion/files -printf '%f\n' | grep -xE '(kept|dropped|alias).tar'
        expect:
          stdout: |
            changed one
            changed one
            changed one
            kept.tar
  download:
    title: A download needs a source_hash that matches
    steps:
      - run: |
          sum=$(publish web one)
          extract web source=$WEB/web.tar
          extract web source=$WEB/web.tar source_hash=sha256=$(echo other | sha256sum | cut -c-64)
          extract web source=$WEB/web.tar source_hash=sha256=$sum
        expect:
          stdout: |
            failed nothing
            failed nothing
            changed one
  skip_verify:
    title: With skip_verify a download needs no hash
    steps:
      - run: publish unverified one >/dev/null; extract unverified source=$WEB/unverified.tar skip_verify=True
        expect: {stdout: "changed one"}
  hash_file:
    title: A file of hashes is searched for the archive's name, or for source_hash_name
    steps:
      - run: |
          printf '%s  %s\n' $(publish decoy two) ./old/named.tar $(publish named one) ./new/named.tar \
            $(publish listed one) listed.tar >/srv/salt/SUMS
          extract listed source=$WEB/listed.tar source_hash=$WEB/SUMS
          extract named source=$WEB/named.tar source_hash=$WEB/SUMS source_hash_name=./new/named.tar
        expect:
          stdout: |
            changed one
            changed one
  new_hash_ignored:
    title: By default a new archive with the same paths is not unpacked
    steps:
      - run: |
          extract same source=$WEB/same.tar source_hash=$(publish same one)
          extract same source=$WEB/same.tar source_hash=$(publish same two)
        expect:
          stdout: |
            changed one
            unchanged one
  source_hash_update:
    title: With source_hash_update an archive is unpacked again when its hash changes
    steps:
      - run: |
          run() { extract update source=$WEB/update.tar source_hash=$sum source_hash_update=True; }
          for text in one two; do sum=$(publish update $text); run; run; done
        expect:
          stdout: |
            changed one
            unchanged one
            changed two
            unchanged two
  skip_files_list_verify:
    title: With skip_files_list_verify only a new hash makes Salt unpack again
    steps:
      - run: |
          run() { extract quick source=$WEB/quick.tar source_hash=$sum source_hash_update=True skip_files_list_verify=True; }
          sum=$(publish quick one); run; rm /work/quick/app/a; run
          sum=$(publish quick two); run
        expect:
          stdout: |
            changed one
            unchanged nothing
            changed two
  update_despite_if_missing:
    title: source_hash_update unpacks a changed archive whatever if_missing says
    steps:
      - run: |
          for text in one two; do
            extract marked source=$WEB/marked.tar source_hash=$(publish marked $text) source_hash_update=True if_missing=/work/marked/app
          done
        expect:
          stdout: |
            changed one
            changed two
  force_dry_run:
    title: A dry run with force removes nothing
    steps:
      - run: |
          publish forced one >/dev/null; mkdir -p /work/forced/app/a; touch /work/forced/app/a/precious
          salt-call --local state.single archive.extracted /work/forced source=/srv/salt/forced.tar force=True test=True --out=json
        expect: {json_at: {"local:*": {result: null}}}
      - run: ls /work/forced/app/a
        expect: {stdout: "precious"}
  ownership_dry_run:
    title: A dry run reports wrong ownership as a pending change
    steps:
      - run: |
          publish owned one >/dev/null; mkdir -p /work/owned; tar xf /srv/salt/owned.tar -C /work/owned
          salt-call --local state.single archive.extracted /work/owned source=/srv/salt/owned.tar user=ann test=True --out=json
        expect: {json_at: {"local:*": {result: null, changes: {updated ownership: true}}}}
  clean_wrong_type:
    title: With clean, a folder where the archive has a file is replaced
    steps:
      - run: publish cleaned one >/dev/null; mkdir -p /work/cleaned/app/a; extract cleaned source=/srv/salt/cleaned.tar clean=True
        expect: {stdout: "changed one"}
