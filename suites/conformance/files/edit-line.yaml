title: file.line adds, replaces and deletes single lines
doc: ref/states/all/salt.states.file.rst
defaults: package
x-sample: &sample "one\ntwo\nthree\nfour\n"
x-indented: &indented "top\n  inner\nend\n"
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/outcome: tools/edited.sh
    files:
      /srv/sample: *sample
      /work/indent: *indented
      /work/no_indent: *indented
      /work/indent_after: *indented
      /work/indent_before: *indented
      /work/fragment: "f[0]\nend\n"
      /work/end: "one\ntwo\nthree\nfour"
      /work/owned: {content: *sample, mode: 0640, owner: "ann:ann"}
      /srv/salt/edits.sls: |
        /work/after: {file.line: [mode: ensure, content: new, after: two]}
        /work/after_last: {file.line: [mode: ensure, content: new, after: four]}
        /work/before: {file.line: [mode: ensure, content: new, before: two]}
        /work/before_first: {file.line: [mode: ensure, content: new, before: one]}
        /work/between: {file.line: [mode: ensure, content: new, after: two, before: three]}
        /work/crowded: {file.line: [mode: ensure, content: new, after: one, before: four]}
        /work/nowhere: {file.line: [mode: ensure, content: new]}
        /work/regex: {file.line: [mode: ensure, content: new, after: '^th.*e$']}
        /work/fragment: {file.line: [mode: ensure, content: new, after: 'f[0]']}
        /work/two_afters: {file.line: [mode: ensure, content: new, after: '^t']}
        /work/two_befores: {file.line: [mode: insert, content: new, before: '^t']}
        /work/no_anchor: {file.line: [mode: insert, content: new, after: TWO]}
        /work/replace: {file.line: [mode: replace, content: new, match: hre]}
        /work/replace_first: {file.line: [mode: replace, content: new, match: o]}
        /work/replace_none: {file.line: [mode: replace, content: new, match: five]}
        /work/delete: {file.line: [mode: delete, match: '^tw']}
        /work/delete_content: {file.line: [mode: delete, content: three]}
        /work/delete_first: {file.line: [mode: delete, match: o]}
        /work/insert_after: {file.line: [mode: insert, content: new, after: one]}
        /work/insert_before: {file.line: [mode: insert, content: new, before: four]}
        /work/insert_between: {file.line: [mode: insert, content: new, after: one, before: four]}
        /work/insert_nowhere: {file.line: [mode: insert, content: new]}
        /work/start: {file.line: [mode: insert, content: new, location: start, after: two, unless: grep new /work/start]}
        /work/end: {file.line: [mode: insert, content: new, location: end, before: two, unless: grep new /work/end]}
        /work/indent: {file.line: [mode: replace, content: new, match: inner]}
        /work/no_indent: {file.line: [mode: replace, content: new, match: inner, indent: false]}
        /work/indent_after: {file.line: [mode: ensure, content: new, after: inner, unless: grep new /work/indent_after]}
        /work/indent_before: {file.line: [mode: insert, content: new, before: inner, unless: grep new /work/indent_before]}
        /work/backup: {file.line: [mode: delete, match: two, backup: true]}
        /work/hidden: {file.line: [mode: delete, match: two, show_changes: false]}
        /work/no_mode: {file.line: [content: new, after: two]}
        /work/bad_mode: {file.line: [mode: shuffle, content: new, after: two]}
        /work/no_content: {file.line: [mode: replace, match: two]}
        /work/absent: {file.line: [mode: insert, content: new, location: start]}
        /work/absent_created:
          file.line: [mode: insert, content: new, location: start, create: true, user: ann, group: salt,
            file_mode: '0600', unless: grep new /work/absent_created]
        /work/owned: {file.line: [mode: delete, match: two]}
    prepare:
      # Each file starts as the sample, unless it is given above or its name begins with `absent`.
      - mkdir -p /work; grep -oP '^/work/(?!absent)\w+' /srv/salt/edits.sls | xargs -n1 cp -n /srv/sample
setup:
  - run: |
      apply() { salt-call --local state.apply edits "$@" --out=json | jq '.local | map({(.__id__): .}) | add'; }
      list() { find /work -printf '%p %m %u:%g %s %T@\n' | sort; }
      list >/tmp/before.txt
      apply test=True >/tmp/dry.json; list >/tmp/after-dry.txt
      apply >/tmp/first.json; list >/tmp/after-first.txt
      apply >/tmp/second.json; list >/tmp/after-second.txt
    timeout: 300
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run shows the diff and touches no file
    steps:
      - run: outcome replace | jq -r .dry.changes.diff | grep '^[-+]\w'
        expect: {stdout: "-three\n+new"}
      - run: diff /tmp/before.txt /tmp/after-dry.txt
  ensure_after:
    title: ensure puts the line once, right after the line that after names
    steps:
      - run: outcome after
        expect: {json: {runs: pending changed unchanged, text: "one\ntwo\nnew\nthree\nfour\n"}}
      - run: outcome after_last
        expect: {json: {runs: pending changed unchanged, text: "one\ntwo\nthree\nfour\nnew\n"}}
  ensure_before:
    title: ensure puts the line once, right before the line that before names
    steps:
      - run: outcome before
        expect: {json: {runs: pending changed unchanged, text: "one\nnew\ntwo\nthree\nfour\n"}}
      - run: outcome before_first
        expect: {json: {runs: pending changed unchanged, text: "new\none\ntwo\nthree\nfour\n"}}
  ensure_between:
    title: ensure puts the line between two neighbours, and fails if other lines lie between them
    steps:
      - run: outcome between
        expect: {json: {runs: pending changed unchanged, text: "one\ntwo\nnew\nthree\nfour\n"}}
      - run: outcome crowded
        expect: {json: {runs: failed failed failed, text: *sample}}
  no_place:
    title: ensure and insert fail if no place is given
    steps:
      - run: outcome nowhere
        expect: {json: {runs: failed failed failed, text: *sample}}
      - run: outcome insert_nowhere
        expect: {json: {runs: failed failed failed, text: *sample}}
  anchors:
    title: An anchor is a regular expression or a plain part of the line
    steps:
      - run: outcome regex
        expect: {json: {runs: pending changed unchanged, text: "one\ntwo\nthree\nnew\nfour\n"}}
      - run: outcome fragment
        expect: {json: {runs: pending changed unchanged, text: "f[0]\nnew\nend\n"}}
  one_anchor:
    title: An anchor must match exactly one line, in the same case
    steps:
      - run: outcome two_afters
        expect: {json: {runs: failed failed failed, text: *sample}}
      - run: outcome two_befores
        expect: {json: {runs: failed failed failed, text: *sample}}
      - run: outcome no_anchor
        expect: {json: {runs: failed failed failed, text: *sample}}
  replace:
    title: replace swaps the whole matching line, and adds nothing if none matches
    steps:
      - run: outcome replace
        expect: {json: {runs: pending changed unchanged, text: "one\ntwo\nnew\nfour\n"}}
      - run: outcome replace_none
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
  delete:
    title: delete removes the line that match names, or else the one that content names
    steps:
      - run: outcome delete
        expect: {json: {runs: pending changed unchanged, text: "one\nthree\nfour\n"}}
      - run: outcome delete_content
        expect: {json: {runs: pending changed unchanged, text: "one\ntwo\nfour\n"}}
  first_match:
    title: Each run replaces or deletes only the first matching line
    steps:
      - run: outcome replace_first
        expect: {json: {runs: pending changed changed, text: "new\nnew\nthree\nfour\n"}}
      - run: outcome delete_first
        expect: {json: {runs: pending changed changed, text: "three\nfour\n"}}
  insert:
    title: insert adds the line next to its anchor
    steps:
      - run: outcome insert_after
        expect: {json: {runs: pending changed unchanged, text: "one\nnew\ntwo\nthree\nfour\n"}}
      - run: outcome insert_before
        expect: {json: {runs: pending changed unchanged, text: "one\ntwo\nthree\nnew\nfour\n"}}
  insert_between:
    title: With both anchors insert adds the line right before the later one, at every run
    steps:
      - run: outcome insert_between
        expect: {json: {runs: pending changed changed, text: "one\ntwo\nthree\nnew\nnew\nfour\n"}}
  location:
    title: location puts the line at the start or the end, whatever the anchors say
    steps:
      - run: outcome start
        expect: {json: {runs: pending changed unchanged, text: "new\none\ntwo\nthree\nfour\n"}}
      - run: cat /work/end
        expect: {stdout: "one\ntwo\nthree\nfour\nnew"}
  indent:
    title: The line takes the indentation of the one it replaces or adjoins, unless indent is off
    steps:
      - run: outcome indent
        expect: {json: {runs: pending changed unchanged, text: "top\n  new\nend\n"}}
      - run: outcome indent_after
        expect: {json: {runs: pending changed unchanged, text: "top\n  inner\n  new\nend\n"}}
      - run: outcome indent_before
        expect: {json: {runs: pending changed unchanged, text: "top\n  new\n  inner\nend\n"}}
      - run: outcome no_indent
        expect: {json: {runs: pending changed unchanged, text: "top\nnew\nend\n"}}
  backup:
    title: Only with backup is the old text kept, under a suffix of date and time
    steps:
      - run: cmp /srv/sample /work/backup.* && echo /work/backup.* /work/hidden*
        expect: {matches: '^/work/backup\.\d{4}(-\d\d){5} /work/hidden$'}
  show_changes:
    title: With show_changes off the report has no text of the file
    steps:
      - run: outcome hidden
        expect: {json: {runs: pending changed unchanged, text: "one\nthree\nfour\n", first: {changes: {diff: true}}}}
  bad_arguments:
    title: A missing or unknown mode fails, and so does missing content
    steps:
      - run: outcome no_mode
        expect: {json: {runs: failed failed failed, text: *sample}}
      - run: outcome bad_mode
        expect: {json: {runs: failed failed failed, text: *sample}}
      - run: outcome no_content
        expect: {json: {runs: failed failed failed, text: *sample}}
  missing_file:
    title: A missing file is a failure and is not created
    steps:
      - run: outcome absent
        expect: {json: {runs: failed failed failed}}
      - run: test ! -e /work/absent
  create:
    title: create makes a missing file, with user, group and file_mode
    steps:
      - run: outcome absent_created
        expect: {json: {text: "new\n", first: {result: true}}}
      - run: stat -c '%a %U:%G' /work/absent_created
        expect: {stdout: "600 ann:salt"}
  owner_and_mode:
    title: An edited file keeps its owner and mode
    steps:
      - run: outcome owned
        expect: {json: {runs: pending changed unchanged}}
      - run: stat -c '%a %U:%G' /work/owned
        expect: {stdout: "640 ann:ann"}
