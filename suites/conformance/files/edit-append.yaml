title: file.append and file.prepend add text that a file lacks
doc: ref/states/all/salt.states.file.rst
defaults: package
x-sample: &sample "one\nkey  value\n"
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/outcome: tools/edited.sh
    files:
      /srv/sample: *sample
      /work/unterminated: one
      /work/append_owned: {content: *sample, mode: 0640, owner: "ann:ann"}
      /work/prepend_owned: {content: *sample, mode: 0640, owner: "ann:ann"}
      /srv/salt/text.txt: "{{ a }} {{ b }} {{ grains.kernel }}\n"
      /srv/salt/first.txt: "first\n"
      /srv/salt/second.txt: "second\n"
      /srv/salt/text.py: "def run():\n    return 'n' + 'ew'\n"
      /srv/salt/edits.sls: |
        {% for do in ['append', 'prepend'] %}
        /work/{{ do }}: {file.{{ do }}: [text: new]}
        /work/{{ do }}_lines: {file.{{ do }}: [text: "a\nb\n"]}
        /work/{{ do }}_list: {file.{{ do }}: [text: [a1, one, b1]]}
        /work/{{ do }}_present: {file.{{ do }}: [text: [key  value, one]]}
        /work/{{ do }}_spaces: {file.{{ do }}: [text: "key\tvalue"]}
        /work/{{ do }}_special: {file.{{ do }}: [text: 'o.e $x (y']}
        /work/{{ do }}_source: {file.{{ do }}: [source: salt://text.txt, defaults: {a: 1, b: 2}, context: {b: 3}]}
        /work/{{ do }}_sources: {file.{{ do }}: [sources: [salt://first.txt, salt://second.txt]]}
        /work/{{ do }}_python: {file.{{ do }}: [source: salt://text.py, template: py]}
        /work/{{ do }}_no_source: {file.{{ do }}: [source: salt://nothing.txt]}
        /work/{{ do }}_both: {file.{{ do }}: [source: salt://first.txt, sources: [salt://second.txt]]}
        /work/{{ do }}_owned: {file.{{ do }}: [text: new]}
        {% if grains.saltversioninfo >= [3008] %}
        /work/{{ do }}_hidden: {file.{{ do }}: [text: new, show_changes: false]}
        {% endif %}
        /work/absent_{{ do }}: {file.{{ do }}: [text: new]}
        /work/absent_{{ do }}_made/sub/file: {file.{{ do }}: [text: new, makedirs: true]}
        /work/absent_{{ do }}_folder/file: {file.{{ do }}: [text: new]}
        {% endfor %}
        /work/unterminated: {file.append: [text: new]}
        /work/strict: {file.append: [text: key value, ignore_whitespace: false]}
        /work/header: {file.prepend: [text: [key  value, new], header: true]}
    prepare:
      # Each file starts as the sample, unless it is given above or its name begins with `absent`.
      - |
        for file in /work/{append,prepend}{,_{lines,list,present,spaces,special,source,sources,python,no_source,both,hidden}} \
          /work/{strict,header}; do cp /srv/sample $file; done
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
    title: A dry run shows the diff and touches no file or folder
    steps:
      - run: for id in append prepend; do outcome $id | jq -r .dry.changes.diff,.first.changes.diff; done | grep '^[-+]\w' | xargs
        expect: {stdout: "+new +new +new +new"}
      - run: diff /tmp/before.txt /tmp/after-dry.txt
  text:
    title: The text is added once, at the end or at the start
    steps:
      - run: outcome append
        expect: {json: {runs: pending changed unchanged, text: "one\nkey  value\nnew\n"}}
      - run: outcome prepend
        expect: {json: {runs: pending changed unchanged, text: "new\none\nkey  value\n"}}
  several_lines:
    title: Text of several lines is added in its order
    steps:
      - run: outcome append_lines
        expect: {json: {runs: pending changed unchanged, text: "one\nkey  value\na\nb\n"}}
      - run: outcome prepend_lines
        expect: {json: {runs: pending changed unchanged, text: "a\nb\none\nkey  value\n"}}
  list:
    title: Of a list, the entries that the file lacks are added in their order
    steps:
      - run: outcome append_list
        expect: {json: {runs: pending changed unchanged, text: "one\nkey  value\na1\nb1\n"}}
      - run: outcome prepend_list
        expect: {json: {runs: pending changed unchanged, text: "a1\nb1\none\nkey  value\n"}}
  present:
    title: Text that is anywhere in the file is not added
    steps:
      - run: outcome append_present
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
      - run: outcome prepend_present
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
  whitespace:
    title: By default spaces and tabs count as the same
    steps:
      - run: outcome append_spaces
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
      - run: outcome prepend_spaces
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
  special_characters:
    title: The text is not taken as a regular expression
    steps:
      - run: outcome append_special
        expect: {json: {runs: pending changed unchanged, text: "one\nkey  value\no.e $x (y\n"}}
      - run: outcome prepend_special
        expect: {json: {runs: pending changed unchanged, text: "o.e $x (y\none\nkey  value\n"}}
  source:
    title: A source is rendered with Jinja, where context overrides defaults
    steps:
      - run: outcome append_source
        expect: {json: {runs: pending changed unchanged, text: "one\nkey  value\n1 3 Linux\n"}}
      - run: outcome prepend_source
        expect: {json: {runs: pending changed unchanged, text: "1 3 Linux\none\nkey  value\n"}}
  sources:
    title: Several sources are added in their order
    steps:
      - run: outcome append_sources
        expect: {json: {runs: pending changed unchanged, text: "one\nkey  value\nfirst\nsecond\n"}}
      - run: outcome prepend_sources
        expect: {json: {runs: pending changed unchanged, text: "first\nsecond\none\nkey  value\n"}}
  template:
    title: template picks the engine for the source
    steps:
      - run: outcome append_python
        expect: {json: {runs: pending changed unchanged, text: "one\nkey  value\nnew\n"}}
      - run: outcome prepend_python
        expect: {json: {runs: pending changed unchanged, text: "new\none\nkey  value\n"}}
  bad_source:
    title: A missing source, or source together with sources, is a failure
    steps:
      - run: outcome append_no_source
        expect: {json: {runs: failed failed failed, text: *sample}}
      - run: outcome prepend_no_source
        expect: {json: {runs: failed failed failed, text: *sample}}
      - run: outcome append_both
        expect: {json: {runs: failed failed failed, text: *sample}}
      - run: outcome prepend_both
        expect: {json: {runs: failed failed failed, text: *sample}}
  ignore_whitespace:
    title: With ignore_whitespace off, text that differs in spaces is appended
    steps:
      - run: outcome strict
        expect: {json: {runs: pending changed unchanged, text: "one\nkey  value\nkey value\n"}}
  own_line:
    title: Appended text starts a new line in a file with no final newline
    steps:
      - run: outcome unterminated
        expect: {json: {runs: pending changed unchanged, text: "one\nnew\n"}}
  header:
    title: With header the text is put at the very start once, even if it occurs further down
    steps:
      - run: outcome header
        expect: {json: {runs: pending changed unchanged, text: "key  value\nnew\none\nkey  value\n"}}
  missing_file:
    title: A missing file is created
    steps:
      - run: outcome absent_append
        expect: {json: {runs: pending changed unchanged, text: "new\n"}}
      - run: outcome absent_prepend
        expect: {json: {runs: pending changed unchanged, text: "new\n"}}
  makedirs:
    title: Missing folders are a failure, unless makedirs is set
    steps:
      - run: outcome absent_append_made/sub/file
        expect: {json: {runs: pending changed unchanged, text: "new\n"}}
      - run: outcome absent_prepend_made/sub/file
        expect: {json: {runs: pending changed unchanged, text: "new\n"}}
      - run: outcome absent_append_folder/file
        expect: {json: {first: {result: false}}}
      - run: outcome absent_prepend_folder/file
        expect: {json: {first: {result: false}}}
      - run: test ! -e /work/absent_append_folder -a ! -e /work/absent_prepend_folder
  owner_and_mode:
    title: An edited file keeps its owner and mode
    steps:
      - run: grep -l new /work/*_owned | xargs stat -c '%a %U:%G'
        expect: {stdout: "640 ann:ann\n640 ann:ann"}
  show_changes:
    title: With show_changes off the report has no text of the file
    since: 3008.0
    steps:
      - run: outcome append_hidden
        expect:
          json: {runs: pending changed unchanged,
            dry: {changes: {diff: <show_changes=False>}}, first: {changes: {diff: <show_changes=False>}}}
      - run: outcome prepend_hidden
        expect:
          json: {runs: pending changed unchanged,
            dry: {changes: {diff: <show_changes=False>}}, first: {changes: {diff: <show_changes=False>}}}
