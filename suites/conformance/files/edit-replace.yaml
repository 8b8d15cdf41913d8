title: file.replace edits what its pattern matches
doc: ref/states/all/salt.states.file.rst
defaults: package
x-sample: &sample "a=1\nb=1\nA=1\n"
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/outcome: tools/edited.sh
    files:
      /srv/sample: *sample
      /work/owned: {content: *sample, mode: 0640, owner: "ann:ann"}
      /work/owned_append: {content: *sample, mode: 0640, owner: "ann:ann"}
      /work/unterminated: a=1
      /work/empty: ""
      /srv/salt/edits.sls: |
        /work/all: {file.replace: [pattern: '1', repl: two]}
        /work/count: {file.replace: [pattern: '1', repl: two, count: 2]}
        /work/number: {file.replace: [pattern: '1', repl: 22]}
        /work/anchors: {file.replace: [pattern: '^b=1$', repl: b=2]}
        /work/case: {file.replace: [pattern: '^a=1', repl: x]}
        /work/flag_list: {file.replace: [pattern: '^a=1', repl: x, flags: [IGNORECASE, MULTILINE]]}
        /work/flag_number: {file.replace: [pattern: '^a=1', repl: x, flags: 10]}
        /work/flag_alone: {file.replace: [pattern: '^a=1', repl: x, flags: [IGNORECASE]]}
        /work/lines: {file.replace: [pattern: 'a=1\nb=1\n', repl: "joined\n"]}
        /work/bufsize: {file.replace: [pattern: b=1, repl: b=2, bufsize: file]}
        /work/groups: {file.replace: [pattern: '^(b)=(1)$', repl: '\2:\1']}
        /work/no_match: {file.replace: [pattern: '^c=.*', repl: c=3]}
        /work/right: {file.replace: [pattern: '^b=.*', repl: b=1]}
        /work/append: {file.replace: [pattern: '^c=.*', repl: c=3, append_if_not_found: true]}
        /work/append_found: {file.replace: [pattern: '^b=.*', repl: b=2, append_if_not_found: true]}
        /work/append_once: {file.replace: [pattern: '^never', repl: c=(3), append_if_not_found: true]}
        /work/unterminated: {file.replace: [pattern: '^c=.*', repl: c=3, append_if_not_found: true]}
        /work/empty: {file.replace: [pattern: '^c=.*', repl: c=3, append_if_not_found: true]}
        /work/prepend: {file.replace: [pattern: '^c=.*', repl: c=3, prepend_if_not_found: true]}
        /work/prepend_once: {file.replace: [pattern: '^never', repl: c=3, prepend_if_not_found: true]}
        /work/both: {file.replace: [pattern: c, repl: c, append_if_not_found: true, prepend_if_not_found: true]}
        /work/other_append: {file.replace: [pattern: '^(c)=1', repl: '\1=2', append_if_not_found: true, not_found_content: c=3]}
        /work/other_prepend: {file.replace: [pattern: '^(c)=1', repl: '\1=2', prepend_if_not_found: true, not_found_content: c=3]}
        /work/other_found: {file.replace: [pattern: '^(b)=1', repl: '\1=2', not_found_content: c=3]}
        /work/suffix: {file.replace: [pattern: b=1, repl: b=2, backup: .orig]}
        /work/no_backup: {file.replace: [pattern: b=1, repl: b=2, backup: false]}
        /work/quiet: {file.replace: [pattern: b=1, repl: b=2, show_changes: false]}
        /work/absent: {file.replace: [pattern: a, repl: b, append_if_not_found: true]}
        /work/absent_ignored: {file.replace: [pattern: a, repl: b, ignore_if_missing: true]}
        /work/escapes: {file.replace: [pattern: b=1, repl: 'b=\t']}
        /work/literal: {file.replace: [pattern: '^b=.*', repl: 'b=C:\temp\1', backslash_literal: true]}
        /work/owned: {file.replace: [pattern: b=1, repl: b=2]}
        /work/owned_append: {file.replace: [pattern: c=3, repl: c=3, append_if_not_found: true]}
        /work/link: {file.replace: [pattern: b=1, repl: b=2]}
        /work/hard: {file.replace: [pattern: b=1, repl: b=2]}
        /work/binary: {file.replace: [pattern: a, repl: b]}
        /work/accents: {file.replace: [pattern: b=1, repl: b=é]}
        /work/wide: {file.replace: [pattern: '1', repl: é, count: 2, encoding: utf-16]}
        /work/wide_append: {file.replace: [pattern: never, repl: c=3, append_if_not_found: true, encoding: utf-16]}
        /work/wide_prepend: {file.replace: [pattern: never, repl: c=3, prepend_if_not_found: true, encoding: utf-16]}
        /work/relative: {file.replace: [name: work/relative, pattern: a, repl: b]}
    prepare:
      # Each file starts as the sample, unless it is given above or its name begins with `absent`.
      - mkdir -p /work; grep -oP '^/work/(?!absent)\w+' /srv/salt/edits.sls | xargs -n1 cp -n /srv/sample
      - cd /work; mv link target; ln -s target link; ln hard second_name; printf 'a\0\0' >binary
      - for file in /work/wide*; do iconv -t utf-16 /srv/sample >$file; done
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
  every_match:
    title: Every match is replaced, and the change is reported as a diff
    steps:
      - run: outcome all
        expect: {json: {runs: pending changed unchanged, text: "a=two\nb=two\nA=two\n"}}
      - run: outcome anchors | jq -r .dry.changes.diff,.first.changes.diff | grep -E '^[-+ ]\w' | paste -sd,
        expect: {stdout: "a=1,-b=1,+b=2, A=1, a=1,-b=1,+b=2, A=1"}
  dry_run:
    title: A dry run touches no file
    steps:
      - run: outcome all
        expect: {json: {runs: pending changed unchanged}}
      - run: diff /tmp/before.txt /tmp/after-dry.txt
  second_run:
    title: A second run rewrites neither a file nor its backup
    steps:
      - run: outcome all
        expect: {json: {runs: pending changed unchanged}}
      - run: diff <(grep '^/work/' /tmp/after-first.txt | grep -vE 'count|wide') <(grep '^/work/' /tmp/after-second.txt | grep -vE 'count|wide')
  count:
    title: count limits the replacements of each run
    steps:
      - run: outcome count
        expect: {json: {runs: pending changed changed, text: "a=two\nb=two\nA=two\n"}}
      - run: cat /work/count.bak
        expect: {stdout: "a=two\nb=two\nA=1"}
  number:
    title: A number serves as the replacement
    steps:
      - run: outcome number
        expect: {json: {runs: pending changed unchanged, text: "a=22\nb=22\nA=22\n"}}
  default_flags:
    title: By default anchors match at each line, and case matters
    steps:
      - run: outcome anchors
        expect: {json: {runs: pending changed unchanged, text: "a=1\nb=2\nA=1\n"}}
      - run: outcome case
        expect: {json: {runs: pending changed unchanged, text: "x\nb=1\nA=1\n"}}
  flags:
    title: flags takes a list of names or a number
    steps:
      - run: outcome flag_list
        expect: {json: {runs: pending changed unchanged, text: "x\nb=1\nx\n"}}
      - run: outcome flag_number
        expect: {json: {runs: pending changed unchanged, text: "x\nb=1\nx\n"}}
  flags_without_multiline:
    title: Flags without MULTILINE anchor the pattern to the whole file
    steps:
      - run: outcome flag_alone
        expect: {json: {runs: pending changed unchanged, text: "x\nb=1\nA=1\n"}}
  several_lines:
    title: A pattern may span lines
    steps:
      - run: outcome lines
        expect: {json: {runs: pending changed unchanged, text: "joined\nA=1\n"}}
  bufsize:
    title: bufsize takes the word file
    steps:
      - run: outcome bufsize
        expect: {json: {runs: pending changed unchanged, text: "a=1\nb=2\nA=1\n"}}
  groups:
    title: The replacement may refer to the pattern's groups
    steps:
      - run: outcome groups
        expect: {json: {runs: pending changed unchanged, text: "a=1\n1:b\nA=1\n"}}
  nothing_to_do:
    title: A file with no match, or with the right text, is left alone and gets no backup
    steps:
      - run: outcome no_match
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
      - run: outcome right
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
      - run: echo /work/no_match* /work/right*
        expect: {stdout: "/work/no_match /work/right"}
  append_if_not_found:
    title: append_if_not_found adds the replacement at the end only if nothing matches
    steps:
      - run: outcome append
        expect: {json: {runs: pending changed unchanged, text: "a=1\nb=1\nA=1\nc=3\n"}}
      - run: outcome append_found
        expect: {json: {runs: pending changed unchanged, text: "a=1\nb=2\nA=1\n"}}
  append_on_own_line:
    title: Appended text gets a line of its own, also in an empty file or one with no final newline
    steps:
      - run: outcome unterminated
        expect: {json: {runs: pending changed unchanged, text: "a=1\nc=3\n"}}
      - run: outcome empty
        expect: {json: {runs: pending changed unchanged, text: "c=3\n"}}
  prepend_if_not_found:
    title: prepend_if_not_found adds the replacement at the start
    steps:
      - run: outcome prepend
        expect: {json: {runs: pending changed unchanged, text: "c=3\na=1\nb=1\nA=1\n"}}
  added_once:
    title: Text is added once even if the pattern does not match it
    steps:
      - run: outcome append_once
        expect: {json: {runs: pending changed unchanged, text: "a=1\nb=1\nA=1\nc=(3)\n"}}
      - run: outcome prepend_once
        expect: {json: {runs: pending changed unchanged, text: "c=3\na=1\nb=1\nA=1\n"}}
  append_and_prepend:
    title: Asking both to append and to prepend fails
    steps:
      - run: outcome both
        expect: {json: {runs: failed failed failed, text: *sample}}
  not_found_content:
    title: not_found_content is added in place of the replacement, and only if nothing matches
    steps:
      - run: outcome other_append
        expect: {json: {runs: pending changed unchanged, text: "a=1\nb=1\nA=1\nc=3\n"}}
      - run: outcome other_prepend
        expect: {json: {runs: pending changed unchanged, text: "c=3\na=1\nb=1\nA=1\n"}}
      - run: outcome other_found
        expect: {json: {runs: pending changed unchanged, text: "a=1\nb=2\nA=1\n"}}
  backup:
    title: The old text is kept in a .bak file, or under the suffix that backup gives
    steps:
      - run: cmp /srv/sample /work/all.bak && cmp /srv/sample /work/append.bak && cmp /srv/sample /work/suffix.orig
      - run: echo /work/suffix*
        expect: {stdout: "/work/suffix /work/suffix.orig"}
  no_backup:
    title: With backup off no copy is kept
    steps:
      - run: outcome no_backup
        expect: {json: {runs: pending changed unchanged}}
      - run: echo /work/no_backup*
        expect: {stdout: "/work/no_backup"}
  show_changes:
    title: With show_changes off the report has no text of the file
    steps:
      - run: outcome quiet
        expect:
          json: {runs: pending changed unchanged,
            text: "a=1\nb=2\nA=1\n", dry: {changes: {diff: true}}, first: {changes: {diff: true}}}
  missing_file:
    title: A missing file is a failure, unless ignore_if_missing is set, and is never created
    steps:
      - run: outcome absent
        expect: {json: {runs: failed failed failed, first: {comment: "/work/absent: file not found"}}}
      - run: outcome absent_ignored
        expect: {json: {runs: unchanged unchanged unchanged}}
      - run: test ! -e /work/absent -a ! -e /work/absent_ignored
  backslash_literal:
    title: Backslashes in the replacement are escapes, unless backslash_literal is set
    steps:
      - run: outcome escapes
        expect: {json: {runs: pending changed unchanged, text: "a=1\nb=\t\nA=1\n"}}
      - run: outcome literal
        expect: {json: {runs: pending changed unchanged, text: "a=1\nb=C:\\temp\\1\nA=1\n"}}
  owner_and_mode:
    title: An edited file keeps its owner and mode
    steps:
      - run: outcome owned
        expect: {json: {runs: pending changed unchanged}}
      - run: outcome owned_append
        expect: {json: {runs: pending changed unchanged}}
      - run: stat -c '%a %U:%G' /work/owned /work/owned_append
        expect: {stdout: "640 ann:ann\n640 ann:ann"}
  symlink:
    title: A symlink stays, and its target is edited
    steps:
      - run: outcome link
        expect: {json: {runs: pending changed unchanged}}
      - run: readlink /work/link; grep b= /work/target /work/target.bak
        expect: {stdout: "target\n/work/target:b=2\n/work/target.bak:b=1"}
  hard_link:
    title: A hard link sees the edit
    steps:
      - run: cat /work/second_name
        expect: {stdout: "a=1\nb=2\nA=1"}
  binary:
    title: A binary file is refused
    steps:
      - run: outcome binary
        expect: {json: {runs: failed failed failed, text: "a\0\0"}}
  non_ascii:
    title: Text beyond ASCII is written as UTF-8
    steps:
      - run: outcome accents
        expect: {json: {runs: pending changed unchanged, text: "a=1\nb=é\nA=1\n"}}
  encoding:
    title: With encoding a UTF-16 file is edited, backed up and stays UTF-16
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: outcome wide
        expect: {json: {runs: pending changed changed}}
      - run: outcome wide_append
        expect: {json: {runs: pending changed unchanged}}
      - run: outcome wide_prepend
        expect: {json: {runs: pending changed unchanged}}
      - run: for file in wide wide.bak wide_append wide_prepend; do iconv -f utf-16 /work/$file | xargs; done
        expect:
          stdout: |
            a=é b=é A=é
            a=é b=é A=1
            a=1 b=1 A=1 c=3
            c=3 a=1 b=1 A=1
  relative_path:
    title: A relative path is refused
    steps:
      - run: outcome relative
        expect:
          json: {runs: failed failed failed,
            text: *sample, first: {comment: Specified file work/relative is not an absolute path}}
