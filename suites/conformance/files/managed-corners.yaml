# Each check applies its own states, since a lab is replaced after a check that fails and so has to be cheap.
title: file.managed and file.serialize keep their promises when arguments meet
doc: ref/states/all/salt.states.file.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/new.txt: "new\n"
      /srv/local: "new\n"
      /srv/hashes: |
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa  local
        7aa7a5359173d05b63cfd682e3c38487f3cb4f7f1d60659fe59fab1505977d4c  local
      /srv/pillar/top.sls: "base: {'*': [data]}"
      /srv/pillar/data.sls: "broken: \"{{ '{{ nonesuch }}' }}\""
      /srv/salt/newline_stays.sls: |
        newline_stays:
          file.managed: [name: /work/newline_stays/f, contents: "new\n", contents_newline: false]
      /srv/salt/contents_over_link.sls: |
        contents_over_link:
          file.managed: [name: /work/contents_over_link/f, contents: new, follow_symlinks: false, mode: '0644']
      /work/contents_over_link/real: "old\n"
      /srv/salt/encoding_dry_run.sls: |
        encoding_dry_run:
          file.managed: [name: /work/encoding_dry_run/f, contents: "caf\u00e9", encoding: latin-1]
      /srv/salt/keep_mode_dry_run.sls: |
        keep_mode_dry_run:
          file.managed: [name: /work/keep_mode_dry_run/f, source: salt://new.txt, mode: keep]
      /work/keep_mode_dry_run/f: {content: "new\n", mode: 0600}
      /srv/salt/etag_dry_run.sls: |
        etag_dry_run:
          file.managed: [name: /work/etag_dry_run/f, source: http://127.0.0.1:8000/local, use_etag: true]
      /srv/salt/contents_do_not_render.sls: |
        contents_do_not_render:
          file.managed: [name: /work/contents_do_not_render/f, contents_pillar: broken, template: jinja]
      /work/contents_do_not_render/f: "old\n"
      /srv/salt/local_hash_ignored.sls: |
        local_hash_ignored:
          file.managed:
            - name: /work/local_hash_ignored/f
            - source: /srv/local
            - source_hash: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
      /srv/salt/most_secure_hash.sls: |
        most_secure_hash:
          file.cached: [name: /srv/local, source_hash: /srv/hashes]
      /srv/salt/new_source_diff_dry_run.sls: |
        new_source_diff_dry_run:
          file.managed: [name: /work/new_source_diff_dry_run/f, source: salt://new.txt, new_file_diff: true]
      /srv/salt/ignore_ordering_checked.sls: |
        ignore_ordering_checked:
          file.managed:
            - name: /work/ignore_ordering_checked/f
            - contents: new
            - ignore_ordering: true
            - check_cmd: /bin/true
        ignore_ordering_checked-listener:
          test.succeed_with_changes: [onchanges: [file: ignore_ordering_checked]]
      /work/ignore_ordering_checked/f: "old\n"
      /srv/salt/ignore_ordering_new_file.sls: |
        ignore_ordering_new_file:
          file.managed: [name: /work/ignore_ordering_new_file/f, contents: new, ignore_ordering: true]
        ignore_ordering_new_file-listener:
          test.succeed_with_changes: [onchanges: [file: ignore_ordering_new_file]]
      /srv/salt/merge_permissions.sls: |
        merge_permissions:
          file.serialize: [name: /work/merge_permissions/f, dataset: {a: 1}, merge_if_exists: true, mode: '0600']
      /work/merge_permissions/f: "a: 1\n"
      /srv/salt/merge_hidden.sls: |
        merge_hidden:
          file.serialize: [name: /work/merge_hidden/f, dataset: {a: 1}, merge_if_exists: true, show_changes: false]
      /work/merge_hidden/f: "a: 0\n"
      /srv/salt/cached_dry_run.sls: |
        cached_dry_run:
          file.cached:
            - name: salt://cached.txt
            - source_hash: 7aa7a5359173d05b63cfd682e3c38487f3cb4f7f1d60659fe59fab1505977d4c
      /srv/salt/not_cached_dry_run.sls: |
        not_cached_dry_run:
          file.not_cached: [name: salt://stays.txt]
    prepare:
      - |
        set -e
        ln -s real /work/contents_over_link/f
        mkdir -p /work/encoding_dry_run && printf 'caf\351\n' >/work/encoding_dry_run/f
        echo new >/srv/salt/cached.txt && install -D /srv/salt/cached.txt /var/cache/salt/minion/files/base/cached.txt
        install -D /srv/salt/new.txt /var/cache/salt/minion/files/base/stays.txt
checks:
  newline_stays:
    title: With contents_newline off, a newline that is there is not removed
    steps:
      - run: rehearse newline_stays first && cat /outcomes/newline_stays
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {f: "644 new\n"}}, exact: true}
  contents_over_link:
    title: With follow_symlinks off, contents replace a link
    steps:
      - run: rehearse contents_over_link first && cat /outcomes/contents_over_link
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {real: "644 old\n", f: "644 new\n"}}, exact: true}
  encoding_dry_run:
    title: A dry run predicts no change for a file that is right in its encoding
    steps:
      - run: rehearse encoding_dry_run dry && cat /outcomes/encoding_dry_run
        timeout: 300
        expect: {json_at: {runs: {dry: kept}}, exact: true}
  keep_mode_dry_run:
    title: A dry run with the mode keep predicts the mode of the file server
    steps:
      - run: rehearse keep_mode_dry_run dry && cat /outcomes/keep_mode_dry_run
        timeout: 300
        expect: {json_at: {runs: {dry: pending}, predicted: {mode: "0644"}}, exact: true}
  etag_dry_run:
    title: A dry run with use_etag needs no hash
    setup:
      - run: python3 -m http.server -b 127.0.0.1 -d /srv 8000 >/dev/null 2>&1 &
      - run: ": </dev/tcp/127.0.0.1/8000"
        within: 30
    steps:
      - run: rehearse etag_dry_run dry && cat /outcomes/etag_dry_run
        timeout: 300
        expect: {json_at: {runs: {dry: pending}}, exact: true}
  contents_do_not_render:
    title: Contents that do not render fail, and the file stays
    steps:
      - run: rehearse contents_do_not_render first && cat /outcomes/contents_do_not_render
        timeout: 300
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true}
  local_hash_ignored:
    title: source_hash is ignored for a local source
    steps:
      - run: rehearse local_hash_ignored first && cat /outcomes/local_hash_ignored
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {f: "644 new\n"}}, exact: true}
  most_secure_hash:
    title: Of several hashes for one file, the most secure is used
    steps:
      - run: rehearse most_secure_hash first && cat /outcomes/most_secure_hash
        timeout: 300
        expect: {json_at: {runs: {first: kept}}, exact: true}
  new_source_diff_dry_run:
    title: A dry run with new_file_diff shows the source of a new file
    since: 3008.0
    steps:
      - run: rehearse new_source_diff_dry_run dry && cat /outcomes/new_source_diff_dry_run
        timeout: 300
        expect: {json_at: {runs: {dry: pending}, predicted: {diff: "--- \n+++ \n@@ -0,0 +1 @@\n+new\n"}}, exact: true}
  ignore_ordering_checked:
    title: With ignore_ordering and check_cmd, new text still triggers onchanges
    since: 3008.0
    steps:
      - run: rehearse ignore_ordering_checked first && cat /outcomes/ignore_ordering_checked
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {f: "644 new\n"}}, exact: true}
      - run: jq -r 'if .changes == {} then "left alone" else "triggered" end' /outcomes/ignore_ordering_checked-listener
        expect: {stdout: triggered}
  ignore_ordering_new_file:
    title: With ignore_ordering, a new file triggers onchanges
    since: 3008.0
    steps:
      - run: rehearse ignore_ordering_new_file first && cat /outcomes/ignore_ordering_new_file
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {f: "644 new\n"}}, exact: true}
      - run: jq -r 'if .changes == {} then "left alone" else "triggered" end' /outcomes/ignore_ordering_new_file-listener
        expect: {stdout: triggered}
  merge_permissions:
    title: file.serialize enforces the mode when there is nothing to merge
    steps:
      - run: rehearse merge_permissions first && cat /outcomes/merge_permissions
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {f: "600 a: 1\n"}}, exact: true}
  merge_hidden:
    title: With show_changes off, file.serialize does not show merged values
    steps:
      - run: rehearse merge_hidden first && cat /outcomes/merge_hidden
        timeout: 300
        expect:
          json_at: {runs: {first: changed}, changes: {diff: "<show_changes=False>"}, files: {f: "644 a: 1\n"}}
          exact: true
  cached_dry_run:
    title: A dry run of file.cached predicts no change for a file that is cached
    steps:
      - run: rehearse cached_dry_run dry && cat /outcomes/cached_dry_run
        timeout: 300
        expect: {json_at: {runs: {dry: kept}}, exact: true}
  not_cached_dry_run:
    title: A dry run of file.not_cached leaves the copy
    steps:
      - run: rehearse not_cached_dry_run dry && cat /outcomes/not_cached_dry_run
        timeout: 300
        expect: {json_at: {runs: {dry: pending}}, exact: true}
      - run: cat /var/cache/salt/minion/files/base/stays.txt
        expect: {stdout: new}
