title: file.recurse copies a tree from the file server
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        new:
          file.recurse: [name: /work/new/d, source: salt://tree]
        changed:
          file.recurse: [name: /work/changed, source: salt://one]
        slash:
          file.recurse: [name: /work/slash, source: salt://one/]
        permissions:
          file.recurse:
            - name: /work/permissions/d
            - source: salt://tree
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
        corrected:
          file.recurse:
            - name: /work/corrected/d
            - source: salt://tree
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
        keep_mode:
          file.recurse: [name: /work/keep_mode/d, source: salt://tree, file_mode: keep]
        mode_refused:
          file.recurse: [name: /work/mode_refused/d, source: salt://tree, mode: '0644']
        include_empty:
          file.recurse: [name: /work/include_empty/d, source: salt://tree, include_empty: true]
        no_replace:
          file.recurse: [name: /work/no_replace, source: salt://one, replace: false, file_mode: '0600']
        template:
          file.recurse:
            - name: /work/template
            - source: salt://templates
            - template: jinja
            - defaults: {a: 1, b: 2}
            - context: {b: 3}
        no_template:
          file.recurse: [name: /work/no_template, source: salt://templates]
        failing_file:
          file.recurse: [name: /work/failing_file, source: salt://templates, template: jinja]
        backup:
          file.recurse: [name: /work/backup, source: salt://one, backup: minion]
        source_dropped:
          file.recurse: [name: /work/source_dropped, source: salt://dropped, keep_source: false]
        saltenv:
          file.recurse: [name: /work/saltenv, source: 'salt://one?saltenv=dev']
        list:
          file.recurse: [name: /work/list, source: [salt://none, salt://one, salt://tree]]
        merge:
          file.recurse: [name: /work/merge/d, source: [salt://overlay, salt://none, salt://tree], merge: true]
        missing:
          file.recurse: [name: /work/missing, source: salt://none, clean: true]
        local_source:
          file.recurse: [name: /work/local_source/d, source: /srv/salt/one]
        file_in_the_way:
          file.recurse: [name: /work/file_in_the_way/d, source: salt://tree]
        unknown_user:
          file.recurse: [name: /work/unknown_user/d, source: salt://tree, user: nonesuch]
        relative:
          file.recurse: [name: relative, source: salt://one]
      /etc/salt/minion: "file_roots: {base: [/srv/salt], dev: [/srv/dev]}\n"
      /srv/dev/new.txt: "from dev\n"
      /srv/dev/one/f: "from dev\n"
      /srv/salt/one/f: "new\n"
      /srv/salt/one-more/g: x
      /srv/salt/dropped/f: "new\n"
      /srv/salt/templates/f: "{{ a }} {{ b }}\n"
      /srv/salt/tree/a: x
      /srv/salt/tree/sub/b: {content: x, mode: 0751}
      /srv/salt/overlay/a: overlay
      /srv/salt/overlay/c: overlay
      /work/changed/f: "old\n"
      /work/changed/stray: "old\n"
      /work/corrected/d/a: x
      /work/corrected/d/sub/b: x
      /work/no_replace/f: "old\n"
      /work/failing_file/f: "old\n"
      /work/backup/f: "old\n"
      /work/missing/f: "old\n"
      /work/file_in_the_way/d: "old\n"
    prepare:
      - mkdir /srv/salt/tree/empty
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  new:
    title: The files arrive with the default mode, without empty folders
    steps:
      - run: cat /outcomes/new
        expect:
          json_at: {runs: *changes_once, files: {d/: "755", d/a: "644 x", d/sub/: "755", d/sub/b: "644 x"}}
          exact: true
  changed:
    title: A changed file is replaced and reported under its path, and other files stay
    steps:
      - run: cat /outcomes/changed
        expect:
          json_at:
            runs: *changes_once
            predicted: {/work/changed/f: {diff: "--- \n+++ \n@@ -1 +1 @@\n-old\n+new\n"}}
            changes: {/work/changed/f: {diff: "--- \n+++ \n@@ -1 +1 @@\n-old\n+new\n"}}
            files: {f: "644 new\n", stray: "644 old\n"}
          exact: true
  slash:
    title: A slash at the end of the source makes no difference
    steps:
      - run: cat /outcomes/slash
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  permissions:
    title: Every file and folder gets the owner, the group and its mode
    steps:
      - run: cat /outcomes/permissions
        expect:
          json_at:
            runs: *changes_once
            files: {d/: "750 ann:ops", d/a: "640 ann:ops x", d/sub/: "750 ann:ops", d/sub/b: "640 ann:ops x"}
          exact: true
  corrected:
    title: The permissions of existing files and folders are corrected
    steps:
      - run: cat /outcomes/corrected
        expect:
          json_at:
            runs: *changes_once
            files: {d/: "750 ann:ops", d/a: "640 ann:ops x", d/sub/: "750 ann:ops", d/sub/b: "640 ann:ops x"}
          exact: true
  keep_mode:
    title: The file_mode keep takes each mode from the file server
    steps:
      - run: cat /outcomes/keep_mode
        expect:
          json_at: {runs: *changes_once, files: {d/: "755", d/a: "644 x", d/sub/: "755", d/sub/b: "751 x"}}
          exact: true
  mode_refused:
    title: mode is refused
    steps:
      - run: cat /outcomes/mode_refused
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: "'mode' is not allowed"}
  include_empty:
    title: include_empty makes empty folders too
    steps:
      - run: cat /outcomes/include_empty
        expect:
          json_at:
            runs: *changes_once
            files: {d/: "755", d/a: "644 x", d/sub/: "755", d/sub/b: "644 x", d/empty/: "755"}
          exact: true
  no_replace:
    title: With replace off, existing contents stay and the mode is enforced
    steps:
      - run: cat /outcomes/no_replace
        expect: {json_at: {runs: *changes_once, files: {f: "600 old\n"}}, exact: true}
  template:
    title: Templates are rendered with context over defaults
    steps:
      - run: cat /outcomes/template
        expect: {json_at: {runs: *changes_once, files: {f: "644 1 3\n"}}, exact: true}
  no_template:
    title: Without template, nothing is rendered
    steps:
      - run: cat /outcomes/no_template
        expect: {json_at: {runs: *changes_once, files: {f: "644 {{ a }} {{ b }}\n"}}, exact: true}
  failing_file:
    title: One file that fails makes the state fail
    steps:
      - run: cat /outcomes/failing_file
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: is undefined}
  backup:
    title: backup keeps the files that are replaced
    steps:
      - run: cat /outcomes/backup
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
      - run: cat /var/cache/salt/minion/file_backup/work/backup/f_*
        expect: {stdout: old}
  source_dropped:
    title: With keep_source off, the files leave the cache
    steps:
      - run: cat /outcomes/source_dropped
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
      - run: find /var/cache/salt/minion/files/base -type f
        expect: {contains: one/f, lacks: dropped/f}
  saltenv:
    title: The source may name another environment
    steps:
      - run: cat /outcomes/saltenv
        expect: {json_at: {runs: *changes_once, files: {f: "644 from dev\n"}}, exact: true}
  list:
    title: Only the first source of a list that exists is used
    steps:
      - run: cat /outcomes/list
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  merge:
    title: merge joins the sources, of which the earlier wins
    since: 3008.0
    steps:
      - run: cat /outcomes/merge
        expect:
          json_at:
            runs: *changes_once
            files: {d/: "755", d/a: "644 overlay", d/sub/: "755", d/sub/b: "644 x", d/c: "644 overlay"}
          exact: true
  missing:
    title: A missing source fails, and clean then removes nothing
    steps:
      - run: cat /outcomes/missing
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true}
  local_source:
    title: A source that is not on the file server fails
    steps:
      - run: cat /outcomes/local_source
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: "must be a salt:// URI"}
  file_in_the_way:
    title: A file in the place of the folder fails and stays
    steps:
      - run: cat /outcomes/file_in_the_way
        expect: {json_at: {"runs:first": failed, files: {d: "644 old\n"}}, exact: true, contains: not a directory}
  unknown_user:
    title: An unknown user fails
    steps:
      - run: cat /outcomes/unknown_user
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: not available}
  relative:
    title: A relative name fails
    steps:
      - run: cat /outcomes/relative
        expect: {json_at: {"runs:first": failed}, exact: true, contains: not an absolute path}
