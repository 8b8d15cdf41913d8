title: Each outputter prints a return in its own form
doc: ref/cli/_includes/output-options.rst
defaults: package
nodes:
  box:
    files:
      /opt/conf/minion: "{file_client: local, output: yaml}"
      /usr/local/bin/show:
        mode: '0755'
        content: |
          #!/bin/bash
          exec salt-call --local --skip-grains test.echo '{b: [x, 2], a: {c: true}}' "$@"
checks:
  nested:
    title: The default form nests sorted keys, lists and lines of text, with no colour in a pipe
    doc: ref/output/all/salt.output.nested.rst
    steps:
      - run: |
          salt-call --local --skip-grains test.echo '{b: [x, 2, {d: null}], a: {c: "one\ntwo"}}'
        expect:
          stdout: |-
            local:
                ----------
                a:
                    ----------
                    c:
                        one
                        two
                b:
                    - x
                    - 2
                    |_
                      ----------
                      d:
                          None
  json:
    title: json indents by four spaces, and --out wins over the config
    doc: ref/output/all/salt.output.json_out.rst
    steps:
      - run: show -c /opt/conf --out=json
        expect: {json: {local: {a: {c: true}, b: [x, 2]}}, exact: true, matches: ['^ {4}"local": \{$', '^ {12}"c": true$']}
  json_indent_and_append:
    title: --out-indent sets the indent, and --out-file-append keeps what the file had
    steps:
      - run: echo old >/tmp/out; show --out=json --out-indent=1 --out-file=/tmp/out --out-file-append
        expect: {stdout: ""}
      - run: head -3 /tmp/out
        expect: {stdout: "old\n{\n \"local\": {"}
  yaml:
    title: yaml prints in block style, and the config's output option chooses it
    doc: ref/output/all/salt.output.yaml_out.rst
    steps:
      - run: show -c /opt/conf
        expect: {matches: ['\Alocal:$', '^  a:\n    c: true$', '^  b:\n +- x\n +- 2$']}
  yaml_indent:
    title: yaml follows --out-indent
    steps:
      - run: show --out=yaml --out-indent=6
        expect: {matches: '^ {6}a:\n {12}c: true$'}
  txt:
    title: txt puts the minion's id before each line
    doc: ref/output/all/salt.output.txt.rst
    steps:
      - run: salt-call --local --skip-grains test.echo $'one\ntwo' --out=txt
        expect: {stdout: "local: one\nlocal: two"}
  raw:
    title: raw prints Python's form on one line
    doc: ref/output/all/salt.output.raw.rst
    steps:
      - run: show --out=raw
        expect: {stdout: "{'local': {'b': ['x', 2], 'a': {'c': True}}}"}
  pprint:
    title: pprint prints Python's form with sorted keys
    doc: ref/output/all/salt.output.pprint_out.rst
    steps:
      - run: show --out=pprint
        expect: {stdout: "{'local': {'a': {'c': True}, 'b': ['x', 2]}}"}
