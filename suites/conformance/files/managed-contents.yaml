title: file.managed writes the contents that it is given
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
  - &changes_nothing {dry: kept, first: kept, second: kept}
nodes:
  box:
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        string:
          file.managed: [name: /work/string/f, contents: new]
        lines:
          file.managed: [name: /work/lines/f, contents: "a\n\n  b\n"]
        list:
          file.managed: [name: /work/list/f, contents: [a, b, 3]]
        number:
          file.managed: [name: /work/number/f, contents: 0]
        binary:
          file.managed: [name: /work/binary/f, contents: !!binary /wD+]
        same:
          file.managed: [name: /work/same/f, contents: new]
        no_newline:
          file.managed: [name: /work/no_newline/f, contents: [a, b], contents_newline: false]
        empty:
          file.managed: [name: /work/empty/f, contents: '']
        pillar:
          file.managed: [name: /work/pillar/f, contents_pillar: 'app:key']
        pillar_list:
          file.managed: [name: /work/pillar_list/f, contents_pillar: ['app:other', 'app:key']]
        pillar_delimiter:
          file.managed: [name: /work/pillar_delimiter/f, contents_pillar: 'app|a:b', contents_delimiter: '|']
        pillar_delimiter-list:
          file.managed: [name: /work/pillar_delimiter/g, contents_pillar: ['app|a:b'], contents_delimiter: '|']
        pillar_missing:
          file.managed: [name: /work/pillar_missing/f, contents_pillar: 'app:none']
        pillar_list_missing:
          file.managed: [name: /work/pillar_list_missing/f, contents_pillar: ['app:key', none]]
        pillar_empty:
          file.managed: [name: /work/pillar_empty/f, contents_pillar: blank]
        pillar_not_empty:
          file.managed: [name: /work/pillar_not_empty/f, contents_pillar: blank, allow_empty: false]
        pillar_filled:
          file.managed: [name: /work/pillar_filled/f, contents_pillar: 'app:other', allow_empty: false]
        pillar_literal:
          file.managed: [name: /work/pillar_literal/f, contents_pillar: 'app:template']
        pillar_template:
          file.managed:
            - name: /work/pillar_template/f
            - contents_pillar: 'app:template'
            - template: jinja
            - defaults: {word: a, other: b}
            - context: {word: c}
        grain:
          file.managed: [name: /work/grain/f, contents_grains: 'motd:text']
        grain_list:
          file.managed: [name: /work/grain_list/f, contents_grains: ['motd|text', 'motd|more'], contents_delimiter: '|']
        grain_delimiter:
          file.managed: [name: /work/grain_delimiter/f, contents_grains: 'motd|a:b', contents_delimiter: '|']
        grain_missing:
          file.managed: [name: /work/grain_missing/f, contents_grains: none]
        grain_not_empty:
          file.managed: [name: /work/grain_not_empty/f, contents_grains: blank, allow_empty: false]
        with_source:
          file.managed: [name: /work/with_source/f, contents: new, source: salt://new.txt]
        two_kinds:
          file.managed: [name: /work/two_kinds/f, contents: new, contents_grains: id]
        keep_mode:
          file.managed: [name: /work/keep_mode/f, contents: new, mode: keep]
        utf8:
          file.managed: [name: /work/utf8/f, contents: "caf\u00e9"]
        encoding:
          file.managed: [name: /work/encoding/f, contents: "caf\u00e9", encoding: latin-1]
        encoding-existing:
          file.managed: [name: /work/encoding/g, contents: "caf\u00e9", encoding: latin-1]
        encoding_strict:
          file.managed: [name: /work/encoding_strict/f, contents: "caf\u00e9", encoding: ascii]
        encoding_errors:
          file.managed:
            - name: /work/encoding_errors/f
            - contents: "caf\u00e9"
            - encoding: ascii
            - encoding_errors: replace
        encoding_errors-existing:
          file.managed:
            - name: /work/encoding_errors/g
            - contents: "caf\u00e9"
            - encoding: ascii
            - encoding_errors: replace
      /srv/salt/new.txt: "new\n"
      /etc/salt/minion: "grains: {motd: {text: from a grain, more: second grain, 'a:b': colon}, blank: ''}\n"
      /srv/pillar/top.sls: "base: {'*': [data]}"
      /srv/pillar/data.sls: |
        app:
          key: |
            line one
            line two
          other: second pillar
          'a:b': colon
          template: "{{ '{{ word }} {{ other }}' }}"
        blank: ''
      /work/number/f: "old\n"
      /work/same/f: "new\n"
      /work/empty/f: "old\n"
      /work/pillar_missing/f: "old\n"
      /work/pillar_list_missing/f: "old\n"
      /work/pillar_empty/f: "old\n"
      /work/pillar_not_empty/f: "old\n"
      /work/grain_missing/f: "old\n"
      /work/grain_not_empty/f: "old\n"
      /work/encoding/g: "old\n"
      /work/encoding_strict/f: "old\n"
      /work/encoding_errors/g: "old\n"
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  string:
    title: A string gets a final newline, and the file is reported as new
    steps:
      - run: cat /outcomes/string
        expect:
          json_at:
            runs: *changes_once
            predicted: {newfile: /work/string/f}
            "changes:diff": New file
            files: {f: "644 new\n"}
          exact: true
  lines:
    title: A text of several lines is written as it is
    steps:
      - run: cat /outcomes/lines
        expect: {json_at: {runs: *changes_once, files: {f: "644 a\n\n  b\n"}}, exact: true}
  list:
    title: The items of a list become lines
    steps:
      - run: cat /outcomes/list
        expect: {json_at: {runs: *changes_once, files: {f: "644 a\nb\n3\n"}}, exact: true}
  number:
    title: The number zero counts as contents
    steps:
      - run: cat /outcomes/number
        expect: {json_at: {runs: *changes_once, files: {f: "644 0\n"}}, exact: true}
  binary:
    title: Binary contents get no newline
    steps:
      - run: cat /outcomes/binary
        expect: {json_at: {runs: *changes_once, files: {f: "644 \\xff\u0000\\xfe"}}, exact: true}
  same:
    title: A file that has the contents is not written again
    steps:
      - run: cat /outcomes/same
        expect: {json_at: {runs: *changes_nothing, files: {f: "644 new\n"}}, exact: true}
  no_newline:
    title: With contents_newline off, no newline is added
    steps:
      - run: cat /outcomes/no_newline
        expect: {json_at: {runs: *changes_once, files: {f: "644 a\nb"}}, exact: true}
  empty:
    title: Empty contents empty the file by default
    steps:
      - run: cat /outcomes/empty
        expect: {json_at: {runs: *changes_once, files: {f: "644"}}, exact: true}
  pillar:
    title: contents_pillar writes the value at a path in the pillar
    steps:
      - run: cat /outcomes/pillar
        expect: {json_at: {runs: *changes_once, files: {f: "644 line one\nline two\n"}}, exact: true}
  pillar_list:
    title: A list in contents_pillar joins the values in order
    steps:
      - run: cat /outcomes/pillar_list
        expect: {json_at: {runs: *changes_once, files: {f: "644 second pillar\nline one\nline two\n"}}, exact: true}
  pillar_delimiter:
    title: contents_delimiter splits the pillar path, alone or in a list
    steps:
      - run: cat /outcomes/pillar_delimiter
        expect: {json_at: {runs: *changes_once, files: {f: "644 colon\n", g: "644 colon\n"}}, exact: true}
  pillar_missing:
    title: A missing pillar key fails and leaves the file alone
    steps:
      - run: cat /outcomes/pillar_missing
        expect:
          json_at: {"runs:first": failed, files: {f: "644 old\n"}}
          exact: true
          contains: "app:none does not exist"
  pillar_list_missing:
    title: One missing key in a list of pillar keys fails
    steps:
      - run: cat /outcomes/pillar_list_missing
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: none does not exist}
  pillar_empty:
    title: An empty pillar value is allowed by default
    steps:
      - run: cat /outcomes/pillar_empty
        expect: {json_at: {runs: *changes_once, files: {f: "644"}}, exact: true}
  pillar_not_empty:
    title: With allow_empty off, an empty pillar value fails
    steps:
      - run: cat /outcomes/pillar_not_empty
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: empty contents}
  pillar_filled:
    title: With allow_empty off, a value that is not empty is written
    steps:
      - run: cat /outcomes/pillar_filled
        expect: {json_at: {runs: *changes_once, files: {f: "644 second pillar\n"}}, exact: true}
  pillar_literal:
    title: Without template, Jinja in the contents stays as it is
    steps:
      - run: cat /outcomes/pillar_literal
        expect: {json_at: {runs: *changes_once, files: {f: "644 {{ word }} {{ other }}\n"}}, exact: true}
  pillar_template:
    title: With template, the contents are rendered with context over defaults
    steps:
      - run: cat /outcomes/pillar_template
        expect: {json_at: {runs: *changes_once, files: {f: "644 c b\n"}}, exact: true}
  grain:
    title: contents_grains writes the value at a path in the grains
    steps:
      - run: cat /outcomes/grain
        expect: {json_at: {runs: *changes_once, files: {f: "644 from a grain\n"}}, exact: true}
  grain_list:
    title: A list in contents_grains joins the values in order
    steps:
      - run: cat /outcomes/grain_list
        expect: {json_at: {runs: *changes_once, files: {f: "644 from a grain\nsecond grain\n"}}, exact: true}
  grain_delimiter:
    title: contents_delimiter splits the path of a grain
    steps:
      - run: cat /outcomes/grain_delimiter
        expect: {json_at: {runs: *changes_once, files: {f: "644 colon\n"}}, exact: true}
  grain_missing:
    title: A missing grain fails and leaves the file alone
    steps:
      - run: cat /outcomes/grain_missing
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: none does not exist}
  grain_not_empty:
    title: With allow_empty off, an empty grain fails
    steps:
      - run: cat /outcomes/grain_not_empty
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: empty contents}
  with_source:
    title: Contents together with a source are refused
    steps:
      - run: cat /outcomes/with_source
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: cannot be used in combination}
  two_kinds:
    title: Two kinds of contents together are refused
    steps:
      - run: cat /outcomes/two_kinds
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: Only one of}
  keep_mode:
    title: Contents together with the mode keep are refused
    steps:
      - run: cat /outcomes/keep_mode
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: Mode preservation}
  utf8:
    title: Text is written as UTF-8 by default
    steps:
      - run: cat /outcomes/utf8
        expect: {json_at: {runs: *changes_once, files: {f: "644 café\n"}}, exact: true}
  encoding:
    title: encoding chooses the bytes of a new file and of an existing one
    steps:
      - run: cat /outcomes/encoding
        expect: {json_at: {runs: *changes_once, files: {f: "644 caf\\xe9\n", g: "644 caf\\xe9\n"}}, exact: true}
  encoding_strict:
    title: A character that the encoding lacks fails by default
    steps:
      - run: cat /outcomes/encoding_strict
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: "can't encode"}
  encoding_errors:
    title: encoding_errors says what becomes of such a character
    steps:
      - run: cat /outcomes/encoding_errors
        expect: {json_at: {runs: *changes_once, files: {f: "644 caf?\n", g: "644 caf?\n"}}, exact: true}
