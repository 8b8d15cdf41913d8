title: Imports, headers and file templates hold at their edges
doc: topics/jinja/index.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /srv/outside.jinja: "{% set word = 'outside' %}"
      /srv/salt/above.sls: "{% from '../outside.jinja' import word %}\n/work/{{ word }}: file.touch\n"
      /srv/salt/text.yaml: 'motd: "one\ntwo {{ "long " * 30 }}end"'
      /srv/salt/lines.sls: |
        {% import_yaml 'text.yaml' as data %}
        /work/motd.json: {file.serialize: [serializer: json, dataset: {{ data }}]}
      /srv/salt/lib.jinja: "{% set word = grains.kernel ~ ' ' ~ colour %}"
      /srv/salt/context.txt: "{% from 'lib.jinja' import word with context %}{{ word }}\n"
      /srv/salt/optional.txt: "a{% include 'nothing.jinja' ignore missing %}b {% include ['nothing.jinja', 'part.jinja'] %}\n"
      /srv/salt/part.jinja: part
      /srv/salt/indented.txt: "{{ 'a\\nb' | indent(2) }}|{{ 'a\\nb' | indent(2, true) }}|{{ {'k': [1]} | yaml(false) | indent(2) }}\n"
      /srv/salt/header_text.txt: "#jinja2: trim_blocks\n{% if true %}\nbody\n{% endif %}\n"
      /srv/salt/header_list.txt: "#jinja2: [1]\n{% if true %}\nbody\n{% endif %}\n"
      /srv/salt/accents.txt: "Zoë {{ colour }}\n"
      /srv/salt/no_newline.txt: '{{ 1 + 1 }}'
      /srv/salt/broken.py: "def run():\n    raise ValueError('Not ' + 'today')\n"
      /srv/salt/files.sls: |
        {% for name in ['context', 'optional', 'indented', 'header_text', 'header_list', 'accents', 'no_newline'] %}
        /work/{{ name }}: {file.managed: [source: salt://{{ name }}.txt, template: jinja, context: {colour: grün}]}
        {% endfor %}
        /work/binary: {file.managed: [source: salt://binary, template: jinja]}
        broken: {file.managed: [name: /work/broken, source: salt://broken.py, template: py]}
        unknown: {file.managed: [name: /work/unknown, source: salt://part.jinja, template: nothing]}
      /srv/calls.yaml: |
        above: [state.apply, above]
        run: [state.apply, 'files,lines']
        fetched: [cp.get_template, salt://context.txt, /work/fetched, colour: red]
    prepare:
      - mkdir /work
      - printf '\0\377{{ 1 }}\376' >/srv/salt/binary
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
checks:
  above_root:
    title: A relative import cannot leave the file roots
    steps:
      - run: result above '.[]'; test ! -e /work/outside
        expect: {matches: 'TemplateNotFound.*outside.jinja'}
  imported_lines:
    title: Text of several lines from import_yaml keeps its line breaks when the mapping is printed
    doc: topics/releases/3006.26.md
    since: [3006.28, 3007.15, 3008.3]
    steps:
      - run: jq -r .motd /work/motd.json
        expect: {matches: '\Aone\ntwo (long ){30}end$'}
  with_context:
    title: An import with context sees the grains and the file's context
    steps:
      - run: cat /work/context
        expect: {stdout: Linux grün}
  fetched_with_context:
    title: cp.get_template renders an import with context
    doc: topics/releases/3006.26.md
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: cat /work/fetched
        expect: {stdout: Linux red}
  optional_include:
    title: An include may ignore a missing file, or take the first of a list that exists
    steps:
      - run: cat /work/optional
        expect: {stdout: ab part}
  indent:
    title: indent shifts every line but the first, also after the yaml filter
    steps:
      - run: cat /work/indented
        expect: {stdout: "a\n  b|  a\n  b|k:\n  - 1"}
  bad_header:
    title: A header that holds no JSON object is left as text, and sets nothing
    since: 3008.3
    steps:
      - run: cat /work/header_text /work/header_list
        expect: {stdout: "#jinja2: trim_blocks\n\nbody\n\n#jinja2: [1]\n\nbody"}
  bytes_kept:
    title: A template keeps its accents, and gains no final newline
    steps:
      - run: printf 'Zoë grün\n2' | cmp - <(cat /work/accents /work/no_newline)
  binary:
    title: A binary source is copied as it is, even with template
    doc: ref/states/all/salt.states.file.rst
    steps:
      - run: cmp /srv/salt/binary /work/binary
  python_error:
    title: An exception in a py template fails the state with its message
    doc: ref/renderers/all/salt.renderers.py.rst
    steps:
      - run: result run states.broken; test ! -e /work/broken
        expect: {json: {result: false}, contains: Not today}
  unknown_engine:
    title: A template engine that does not exist fails the state
    doc: ref/states/all/salt.states.file.rst
    steps:
      - run: result run states.unknown; test ! -e /work/unknown
        expect: {json: {result: false}, matches: 'nothing.*not supported'}
