title: file.blockreplace keeps a marked block, and file.accumulated feeds it
doc: ref/states/all/salt.states.file.rst
defaults: package
x-sample: &sample "top\n#<\nold\n#>\nend\n"
x-new: &new "top\n#<\nnew\n#>\nend\n"
x-plain: &plain "one\ntwo\ntwo\n"
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/outcome: tools/edited.sh
    files:
      /srv/sample: *sample
      /work/default_markers: "#-- start managed zone --\nold\n#-- end managed zone --\n"
      /work/surrounded: "a #< b\nold\nc #> d\n"
      /work/unmarked: *plain
      /work/append: "one"
      /work/prepend: *plain
      /work/before: *plain
      /work/after: *plain
      /work/no_anchor: *plain
      /work/two_places: *plain
      /work/unterminated: "#<\nold\n"
      /work/crlf: "top\r\n#<\r\nold\r\n#>\r\n"
      /work/owned: {content: *sample, mode: 0640, owner: "ann:ann"}
      /work/two_blocks: "#<\n#>\n#(\n#)\n"
      /srv/salt/block.txt: "{{ a }} {{ b }} {{ grains.kernel }}\n"
      /srv/salt/plain.txt: "new\n"
      /srv/salt/block.py: "def run():\n    return 'n' + 'ew'\n"
      /srv/salt/list.txt: "{{ accumulator.fruit | join(',') }} {{ accumulator | sort | join(',') }}\n"
      /srv/salt/edits.sls: |
        {% set marks = "marker_start: '#<', marker_end: '#>'" %}
        /work/replace: {file.blockreplace: [{{ marks }}, content: new]}
        /work/right: {file.blockreplace: [{{ marks }}, content: old]}
        /work/lines: {file.blockreplace: [{{ marks }}, content: "a\nb\n"]}
        /work/default_markers: {file.blockreplace: [content: new]}
        /work/surrounded: {file.blockreplace: [{{ marks }}, content: new]}
        /work/unmarked: {file.blockreplace: [{{ marks }}, content: new]}
        /work/unterminated: {file.blockreplace: [{{ marks }}, content: new, append_if_not_found: true]}
        /work/append: {file.blockreplace: [{{ marks }}, content: new, append_if_not_found: true]}
        /work/append_found: {file.blockreplace: [{{ marks }}, content: new, append_if_not_found: true]}
        /work/prepend: {file.blockreplace: [{{ marks }}, content: new, prepend_if_not_found: true]}
        /work/before: {file.blockreplace: [{{ marks }}, content: new, insert_before_match: 'w.$']}
        /work/after: {file.blockreplace: [{{ marks }}, content: new, insert_after_match: 'w.$']}
        /work/no_anchor: {file.blockreplace: [{{ marks }}, content: new, insert_after_match: three]}
        /work/two_places: {file.blockreplace: [{{ marks }}, append_if_not_found: true, prepend_if_not_found: true]}
        /work/newline_on: {file.blockreplace: [{{ marks }}, content: "new\n", append_newline: true]}
        /work/newline_off: {file.blockreplace: [{{ marks }}, content: new, append_newline: false]}
        /work/suffix: {file.blockreplace: [{{ marks }}, content: new, backup: .orig]}
        /work/no_backup: {file.blockreplace: [{{ marks }}, content: new, backup: false]}
        /work/hidden: {file.blockreplace: [{{ marks }}, content: new, show_changes: false]}
        /work/crlf: {file.blockreplace: [{{ marks }}, content: "a\nb"]}
        /work/owned: {file.blockreplace: [{{ marks }}, content: new]}
        /work/absent: {file.blockreplace: [{{ marks }}, content: new, append_if_not_found: true]}
        /work/source: {file.blockreplace: [{{ marks }}, source: salt://block.txt, defaults: {a: 1, b: 2}, context: {b: 3}]}
        /work/python: {file.blockreplace: [{{ marks }}, source: salt://block.py, template: py]}
        /work/sources: {file.blockreplace: [{{ marks }}, sources: [salt://plain.txt, salt://plain.txt]]}
        /work/no_source: {file.blockreplace: [{{ marks }}, source: salt://nothing.txt]}

        /work/fed: {file.blockreplace: [{{ marks }}, content: first]}
        text: {file.accumulated: [name: lines, filename: /work/fed, text: second, require_in: [file: /work/fed]]}
        list: {file.accumulated: [name: lines, filename: /work/fed, text: [third, fourth], watch_in: [file: /work/fed]]}

        /work/two_blocks: {file.blockreplace: [{{ marks }}]}
        other_block: {file.blockreplace: [name: /work/two_blocks, marker_start: '#(', marker_end: '#)']}
        angle: {file.accumulated: [filename: /work/two_blocks, text: angle, require_in: [file: other_block], order: 1]}
        round: {file.accumulated: [filename: /work/two_blocks, text: round, require_in: [file: third_block], order: 2]}
        third_block:
          file.blockreplace: [name: /work/two_blocks, marker_start: '#[', marker_end: '#]', append_if_not_found: true]

        /work/template: {file.managed: [source: salt://list.txt, template: jinja]}
        apple: {file.accumulated: [name: fruit, filename: /work/template, text: apple, require_in: [file: /work/template]]}
        pear: {file.accumulated: [name: fruit, filename: /work/template, text: pear, require_in: [file: /work/template]]}
        nuts: {file.accumulated: [filename: /work/template, text: pecan, require_in: [file: /work/template]]}
        /work/orphan: {file.accumulated: [filename: /work/orphan, text: lost]}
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
  replace:
    title: Only the text between the markers is replaced, and reported as a diff
    steps:
      - run: outcome replace
        expect: {json: {runs: pending changed unchanged, text: *new}}
      - run: outcome replace | jq -r .dry.changes.diff,.first.changes.diff | grep '^[-+]\w' | xargs echo
        expect: {stdout: "-old +new -old +new"}
  dry_run:
    title: A dry run touches no file
    steps:
      - run: outcome replace
        expect: {json: {runs: pending changed unchanged}}
      - run: diff /tmp/before.txt /tmp/after-dry.txt
  second_run:
    title: A second run rewrites neither a file nor its backup
    steps:
      - run: outcome replace
        expect: {json: {runs: pending changed unchanged}}
      - run: diff <(grep ^/work/replace /tmp/after-first.txt) <(grep ^/work/replace /tmp/after-second.txt)
  already_right:
    title: A block that is right is left alone and gets no backup
    steps:
      - run: outcome right
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
      - run: echo /work/right*
        expect: {stdout: "/work/right"}
  default_markers:
    title: The markers have defaults
    steps:
      - run: outcome default_markers
        expect: {json: {runs: pending changed unchanged, text: "#-- start managed zone --\nnew\n#-- end managed zone --\n"}}
  marker_lines:
    title: The whole start line stays, while text before the end marker goes
    steps:
      - run: outcome surrounded
        expect: {json: {runs: pending changed unchanged, text: "a #< b\nnew\n#> d\n"}}
  no_markers:
    title: A file without the markers, or without the end marker, is a failure and is left alone
    steps:
      - run: outcome unmarked
        expect: {json: {runs: failed failed failed, text: *plain}}
      - run: outcome unterminated
        expect: {json: {runs: failed failed failed, text: "#<\nold\n"}}
      - run: outcome unterminated | jq -r .first.comment
        expect: {contains: Unterminated marked block. End of file reached before marker_end.}
  append_if_not_found:
    title: append_if_not_found adds the block on lines of its own at the end, only if it is missing
    steps:
      - run: outcome append
        expect: {json: {runs: pending changed unchanged, text: "one\n#<\nnew\n#>\n"}}
      - run: outcome append_found
        expect: {json: {runs: pending changed unchanged, text: *new}}
  prepend_if_not_found:
    title: prepend_if_not_found adds the block at the start
    steps:
      - run: outcome prepend
        expect: {json: {runs: pending changed unchanged, text: "#<\nnew\n#>\none\ntwo\ntwo\n"}}
  insert_at_match:
    title: insert_before_match and insert_after_match add the block at the first matching line
    steps:
      - run: outcome before
        expect: {json: {runs: pending changed unchanged, text: "one\n#<\nnew\n#>\ntwo\ntwo\n"}}
      - run: outcome after
        expect: {json: {runs: pending changed unchanged, text: "one\ntwo\n#<\nnew\n#>\ntwo\n"}}
      - run: outcome no_anchor
        expect: {json: {runs: failed failed failed, text: *plain}}
  two_places:
    title: Asking both to append and to prepend fails
    steps:
      - run: outcome two_places
        expect: {json: {runs: failed failed failed, text: *plain}}
  append_newline:
    title: A newline is added to content that lacks one, or always or never as append_newline says
    steps:
      - run: outcome lines
        expect: {json: {runs: pending changed unchanged, text: "top\n#<\na\nb\n#>\nend\n"}}
      - run: outcome newline_on
        expect: {json: {runs: pending changed unchanged, text: "top\n#<\nnew\n\n#>\nend\n"}}
      - run: outcome newline_off
        expect: {json: {runs: pending changed unchanged, text: "top\n#<\nnew#>\nend\n"}}
  backup:
    title: The old text is kept in a .bak file, under the suffix that backup gives, or not at all
    steps:
      - run: outcome no_backup
        expect: {json: {runs: pending changed unchanged}}
      - run: cmp /srv/sample /work/replace.bak && cmp /srv/sample /work/suffix.orig && echo /work/suffix* /work/no_backup*
        expect: {stdout: "/work/suffix /work/suffix.orig /work/no_backup"}
  show_changes:
    title: With show_changes off the report has no text of the file
    steps:
      - run: outcome hidden
        expect: {json: {runs: pending changed unchanged, text: *new, first: {changes: {diff: true}}}}
  line_endings:
    title: A file with CRLF line endings keeps them
    steps:
      - run: outcome crlf
        expect: {json: {runs: pending changed unchanged, text: "top\r\n#<\r\na\r\nb\r\n#>\r\n"}}
  owner_and_mode:
    title: The file and its backup keep the owner and mode
    steps:
      - run: stat -c '%a %U:%G' /work/owned /work/owned.bak
        expect: {stdout: "640 ann:ann\n640 ann:ann"}
  missing_file:
    title: A missing file is a failure and is not created
    steps:
      - run: outcome absent
        expect: {json: {runs: failed failed failed}}
      - run: test ! -e /work/absent
  source:
    title: A source is rendered with Jinja, where context overrides defaults
    steps:
      - run: outcome source
        expect: {json: {runs: pending changed unchanged, text: "top\n#<\n1 3 Linux\n#>\nend\n"}}
  template:
    title: template picks the engine for the source
    steps:
      - run: outcome python
        expect: {json: {runs: pending changed unchanged, text: *new}}
  sources:
    title: Several sources are joined
    steps:
      - run: outcome sources
        expect: {json: {runs: pending changed unchanged, text: "top\n#<\nnew\nnew\n#>\nend\n"}}
  missing_source:
    title: A missing source is a failure that leaves the block alone
    steps:
      - run: outcome no_source
        expect: {json: {runs: failed failed failed, text: *sample}}
  accumulated_in_block:
    title: Accumulated texts and lists follow the block's own content
    steps:
      - run: outcome fed
        expect: {json: {runs: pending changed unchanged, text: "top\n#<\nfirst\nsecond\nthird\nfourth\n#>\nend\n"}}
  accumulated_by_block:
    title: Of several blocks in one file, each gets the accumulator that names it
    steps:
      - run: tail -n 6 /work/two_blocks
        expect: {stdout: "#(\nangle\n#)\n#[\nround\n#]"}
  accumulated_in_template:
    title: A managed file's template sees that file's accumulators by name
    steps:
      - run: outcome template
        expect: {json: {runs: pending changed unchanged, text: "apple,pear fruit,nuts\n"}}
  orphaned_accumulator:
    title: An accumulator with neither require_in nor watch_in fails
    steps:
      - run: outcome orphan
        expect:
          json: {runs: failed failed failed,
            first: {comment: "Orphaned accumulator /work/orphan in edits:/work/orphan"}}
