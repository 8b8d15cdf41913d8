title: file.managed checks, backs up and hides what it is told to
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
  - &changes_nothing {dry: kept, first: kept, second: kept}
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        accepted:
          file.managed: [name: /work/accepted/f, contents: new, check_cmd: accept accepted new]
        accepted_source:
          file.managed:
            - name: /work/accepted_source/f
            - source: salt://new.txt
            - check_cmd: accept accepted_source new
            - user: ann
            - group: ops
            - mode: '0600'
        accepted_template:
          file.managed:
            - name: /work/accepted_template/f
            - source: /work/accepted_template/t
            - template: jinja
            - context: {a: new}
            - check_cmd: accept accepted_template new
        refused:
          file.managed:
            - name: /work/refused/f
            - contents: new
            - check_cmd: accept refused old
            - tmp_dir: /work/refused
            - user: ann
            - group: ops
            - mode: '0600'
        refused_new:
          file.managed: [name: /work/refused_new/f, source: salt://new.txt, check_cmd: accept refused_new old]
        not_checked:
          file.managed: [name: /work/not_checked/f, contents: new, check_cmd: /bin/false]
        temporary_file:
          file.managed:
            - name: /work/temporary_file/f
            - contents: new
            - check_cmd: accept temporary_file new
            - tmp_dir: /work/temporary_file/tmp
            - tmp_ext: .conf
        hidden_contents:
          file.managed: [name: /work/hidden_contents/f, contents: new, show_changes: false]
        hidden_source:
          file.managed: [name: /work/hidden_source/f, source: salt://new.txt, show_changes: false]
        hidden_checked:
          file.managed: [name: /work/hidden_checked/f, contents: new, show_changes: false, check_cmd: /bin/true]
        new_file:
          file.managed: [name: /work/new_file/f, source: salt://new.txt]
        new_file_diff:
          file.managed: [name: /work/new_file_diff/f, contents: new, new_file_diff: true]
        new_source_diff:
          file.managed: [name: /work/new_source_diff/f, source: salt://new.txt, new_file_diff: true]
        no_backup:
          file.managed: [name: /work/no_backup/f, contents: new]
        backup:
          file.managed: [name: /work/backup/f, source: salt://new.txt, backup: minion]
        backup_both:
          file.managed: [name: /work/backup_both/f, contents: new, backup: both]
        backup_master:
          file.managed: [name: /work/backup_master/f, contents: new, backup: master]
        backup_unchanged:
          file.managed: [name: /work/backup_unchanged/f, contents: new, mode: '0600', backup: minion]
        order_counts:
          file.managed: [name: /work/order_counts/f, contents: [b, a]]
        order_counts-listener:
          test.succeed_with_changes: [onchanges: [file: order_counts]]
        order_ignored:
          file.managed: [name: /work/order_ignored/f, contents: [b, a], ignore_ordering: true]
        order_ignored-listener:
          test.succeed_with_changes: [onchanges: [file: order_ignored]]
        order_not_watched:
          file.managed: [name: /work/order_not_watched/f, contents: [b, a], ignore_ordering: true]
        order_not_watched-listener:
          test.succeed_without_changes: [watch: [file: order_not_watched]]
        order_other_change:
          file.managed: [name: /work/order_other_change/f, contents: [b, ' a'], ignore_ordering: true]
        order_other_change-listener:
          test.succeed_without_changes: [watch: [file: order_other_change]]
        whitespace_ignored:
          file.managed: [name: /work/whitespace_ignored/f, source: salt://new.txt, ignore_whitespace: true]
        whitespace_ignored-listener:
          test.succeed_with_changes: [onchanges: [file: whitespace_ignored]]
        whitespace_other_change:
          file.managed: [name: /work/whitespace_other_change/f, source: salt://new.txt, ignore_whitespace: true]
        whitespace_other_change-listener:
          test.succeed_with_changes: [onchanges: [file: whitespace_other_change]]
        comment_ignored:
          file.managed: [name: /work/comment_ignored/f, contents: 'a #2', ignore_comment_characters: '#']
        comment_ignored-listener:
          test.succeed_with_changes: [onchanges: [file: comment_ignored]]
        comment_other_change:
          file.managed: [name: /work/comment_other_change/f, contents: 'b #1', ignore_comment_characters: '#']
        comment_other_change-listener:
          test.succeed_with_changes: [onchanges: [file: comment_other_change]]
      /srv/salt/new.txt: "new\n"
      /usr/local/bin/accept:
        content: |
          #!/bin/sh
          # accept LOG WORD FILE notes the name and the contents of the file, and wants the word in it.
          echo "$3 $(cat "$3")" >>"/tmp/$1.log"
          grep -q "$2" "$3" || { echo "no $2 in it"; echo "so it is refused" >&2; exit 3; }
        mode: 0755
      /work/accepted/f: "old\n"
      /work/accepted_template/f: "old\n"
      /work/accepted_template/t: "{{ a }}\n"
      /work/refused/f: "old\n"
      /work/not_checked/f: "new\n"
      /work/hidden_contents/f: "old\n"
      /work/hidden_source/f: "old\n"
      /work/hidden_checked/f: "old\n"
      /work/no_backup/f: "old\n"
      /work/backup/f: {content: "old\n", mode: 0640, owner: "ann:ops"}
      /work/backup_both/f: "old\n"
      /work/backup_master/f: "old\n"
      /work/backup_unchanged/f: "new\n"
      /work/order_counts/f: |
        a
        b
      /work/order_ignored/f: |
        a
        b
      /work/order_not_watched/f: |
        a
        b
      /work/order_other_change/f: |
        a
        b
      /work/whitespace_ignored/f: "  new \n"
      /work/whitespace_other_change/f: "old\n"
      /work/comment_ignored/f: "a #1\n"
      /work/comment_other_change/f: "a #1\n"
    prepare:
      - mkdir -p /work/temporary_file/tmp
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  accepted:
    title: check_cmd gets the new contents in a temporary file, and only when they are to be written
    steps:
      - run: cat /outcomes/accepted
        expect:
          json_at:
            runs: *changes_once
            changes: {diff: "--- \n+++ \n@@ -1 +1 @@\n-old\n+new\n"}
            files: {f: "644 new\n"}
          exact: true
      - run: cat /tmp/accepted.log
        expect: {matches: "\\A/tmp/\\S+ new\\n\\z"}
      - run: test ! -e "$(cut -d" " -f1 /tmp/accepted.log)"
        expect: {exit: 0}
  accepted_source:
    title: A new file from a source passes check_cmd and gets its permissions
    steps:
      - run: cat /outcomes/accepted_source
        expect: {json_at: {runs: *changes_once, files: {f: "600 ann:ops new\n"}}, exact: true}
  accepted_template:
    title: check_cmd sees a template after it is rendered
    steps:
      - run: cat /outcomes/accepted_template
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n", t: "644 {{ a }}\n"}}, exact: true}
  refused:
    title: If check_cmd fails, the state fails with its output and the file stays as it was
    steps:
      - run: cat /outcomes/refused
        expect:
          json_at: {"runs:first": failed, changes: {}, files: {f: "644 old\n"}}
          exact: true
          contains: [no old in it, so it is refused]
  refused_new:
    title: If check_cmd fails, a new file is not made
    steps:
      - run: cat /outcomes/refused_new
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: no old in it}
  not_checked:
    title: check_cmd does not run for a file that is right
    steps:
      - run: cat /outcomes/not_checked
        expect: {json_at: {runs: *changes_nothing, files: {f: "644 new\n"}}, exact: true}
  temporary_file:
    title: tmp_dir and tmp_ext name the temporary file, which is removed
    steps:
      - run: cat /outcomes/temporary_file
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n", tmp/: "755"}}, exact: true}
      - run: cat /tmp/temporary_file.log
        expect: {matches: "^/work/temporary_file/tmp/[^/ ]+\\.conf new$"}
  hidden_contents:
    title: With show_changes off, new contents are not shown
    steps:
      - run: cat /outcomes/hidden_contents
        expect:
          json_at:
            runs: *changes_once
            predicted: {diff: "<show_changes=False>"}
            changes: {diff: "<show_changes=False>"}
            files: {f: "644 new\n"}
          exact: true
  hidden_source:
    title: With show_changes off, the text of a source is not shown
    steps:
      - run: cat /outcomes/hidden_source
        expect:
          json_at:
            runs: *changes_once
            predicted: {diff: "<show_changes=False>"}
            changes: {diff: "<show_changes=False>"}
            files: {f: "644 new\n"}
          exact: true
  hidden_checked:
    title: With show_changes off, checked contents are not shown
    steps:
      - run: cat /outcomes/hidden_checked
        expect:
          json_at: {runs: *changes_once, changes: {diff: "<show_changes=False>"}, files: {f: "644 new\n"}}
          exact: true
  new_file:
    title: The text of a new file is not shown by default
    steps:
      - run: cat /outcomes/new_file
        expect:
          json_at:
            runs: *changes_once
            predicted: {newfile: /work/new_file/f}
            "changes:diff": New file
            files: {f: "644 new\n"}
          exact: true
  new_file_diff:
    title: new_file_diff shows the contents of a new file
    since: 3008.0
    steps:
      - run: cat /outcomes/new_file_diff
        expect:
          json_at:
            runs: *changes_once
            predicted: {diff: "--- \n+++ \n@@ -0,0 +1 @@\n+new\n"}
            "changes:diff": "--- \n+++ \n@@ -0,0 +1 @@\n+new\n"
            files: {f: "644 new\n"}
          exact: true
  new_source_diff:
    title: new_file_diff shows the source of a new file
    since: 3008.0
    steps:
      - run: cat /outcomes/new_source_diff
        expect:
          json_at:
            "runs:first": changed
            "runs:second": kept
            "changes:diff": "--- \n+++ \n@@ -0,0 +1 @@\n+new\n"
            files: {f: "644 new\n"}
          exact: true
  no_backup:
    title: No backup is made by default
    doc: ref/states/backup_mode.rst
    steps:
      - run: cat /outcomes/no_backup
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
      - run: test ! -e /var/cache/salt/minion/file_backup/work/no_backup
        expect: {exit: 0}
  backup:
    title: The backup mode minion keeps the old file in the cache, with its mode and a time in its name
    doc: ref/states/backup_mode.rst
    steps:
      - run: cat /outcomes/backup
        expect: {json_at: {runs: *changes_once, files: {f: "640 ann:ops new\n"}}, exact: true}
      - run: cat /var/cache/salt/minion/file_backup/work/backup/f_*
        expect: {stdout: old}
      - run: cd /var/cache/salt/minion/file_backup/work/backup && stat -c '%a %n' *
        expect: {matches: "\\A640 f_\\w{3}_\\w{3}_\\d\\d_\\d\\d:\\d\\d:\\d\\d_\\d{6}_\\d{4}\\n\\z"}
  backup_both:
    title: The backup mode both keeps a copy on the minion
    doc: ref/states/backup_mode.rst
    steps:
      - run: cat /outcomes/backup_both
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
      - run: cat /var/cache/salt/minion/file_backup/work/backup_both/f_*
        expect: {stdout: old}
  backup_master:
    title: The backup mode master keeps none on the minion
    doc: ref/states/backup_mode.rst
    steps:
      - run: cat /outcomes/backup_master
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
      - run: test ! -e /var/cache/salt/minion/file_backup/work/backup_master
        expect: {exit: 0}
  backup_unchanged:
    title: A change of mode alone makes no backup
    doc: ref/states/backup_mode.rst
    steps:
      - run: cat /outcomes/backup_unchanged
        expect: {json_at: {runs: *changes_once, files: {f: "600 new\n"}}, exact: true}
      - run: test ! -e /var/cache/salt/minion/file_backup/work/backup_unchanged
        expect: {exit: 0}
  order_counts:
    title: By default a new order of lines triggers onchanges
    since: 3008.0
    steps:
      - run: cat /outcomes/order_counts
        expect: {json_at: {runs: *changes_once, files: {f: "644 b\na\n"}}, exact: true}
      - run: jq -r 'if .changes == {} then "left alone" else "triggered" end' /outcomes/order_counts-listener
        expect: {stdout: triggered}
  order_ignored:
    title: With ignore_ordering, a new order is written but does not trigger onchanges
    since: 3008.0
    steps:
      - run: cat /outcomes/order_ignored
        expect: {json_at: {runs: *changes_once, files: {f: "644 b\na\n"}}, exact: true}
      - run: jq -r 'if .changes == {} then "left alone" else "triggered" end' /outcomes/order_ignored-listener
        expect: {stdout: left alone}
  order_not_watched:
    title: With ignore_ordering, a new order does not trigger watch
    since: 3008.0
    steps:
      - run: cat /outcomes/order_not_watched
        expect: {json_at: {runs: *changes_once, files: {f: "644 b\na\n"}}, exact: true}
      - run: jq -r 'if .changes == {} then "left alone" else "triggered" end' /outcomes/order_not_watched-listener
        expect: {stdout: left alone}
  order_other_change:
    title: With ignore_ordering, other changes still trigger watch
    since: 3008.0
    steps:
      - run: cat /outcomes/order_other_change
        expect: {json_at: {runs: *changes_once, files: {f: "644 b\n a\n"}}, exact: true}
      - run: jq -r 'if .changes == {} then "left alone" else "triggered" end' /outcomes/order_other_change-listener
        expect: {stdout: triggered}
  whitespace_ignored:
    title: With ignore_whitespace, new indentation does not trigger onchanges
    since: 3008.0
    steps:
      - run: cat /outcomes/whitespace_ignored
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
      - run: jq -r 'if .changes == {} then "left alone" else "triggered" end' /outcomes/whitespace_ignored-listener
        expect: {stdout: left alone}
  whitespace_other_change:
    title: With ignore_whitespace, new text still triggers onchanges
    since: 3008.0
    steps:
      - run: cat /outcomes/whitespace_other_change
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
      - run: jq -r 'if .changes == {} then "left alone" else "triggered" end' /outcomes/whitespace_other_change-listener
        expect: {stdout: triggered}
  comment_ignored:
    title: With ignore_comment_characters, a new comment does not trigger onchanges
    since: 3008.0
    steps:
      - run: cat /outcomes/comment_ignored
        expect: {json_at: {runs: *changes_once, files: {f: "644 a #2\n"}}, exact: true}
      - run: jq -r 'if .changes == {} then "left alone" else "triggered" end' /outcomes/comment_ignored-listener
        expect: {stdout: left alone}
  comment_other_change:
    title: With ignore_comment_characters, a change before the comment triggers onchanges
    since: 3008.0
    steps:
      - run: cat /outcomes/comment_other_change
        expect: {json_at: {runs: *changes_once, files: {f: "644 b #1\n"}}, exact: true}
      - run: jq -r 'if .changes == {} then "left alone" else "triggered" end' /outcomes/comment_other_change-listener
        expect: {stdout: triggered}
