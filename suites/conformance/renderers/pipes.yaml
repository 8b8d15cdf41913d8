title: The yaml, json and py renderers read files, alone or in a pipe
doc: ref/renderers/index.rst
defaults: package
x-yaml: &yaml topics/troubleshooting/yaml_idiosyncrasies.rst
nodes:
  box:
    folders:
      /srv/caller.py: tools/caller.py
    files:
      /etc/salt/minion.d/site.conf: "{site_option: set, grains: {role: web}}"
      /etc/json/minion: "{renderer: jinja|json, renderer_blacklist: [py]}"
      /etc/only/minion: "renderer_whitelist: [yaml]"
      /srv/pillar/top.sls: "#!yaml\nbase: {'*': [site]}"
      /srv/pillar/site.sls: "#!py\ndef run():\n    return {'port': 80 + 1}\n"
      /srv/salt/a/python.sls: |
        #!py
        def run():
            values = [__salt__["test.echo"]("echo"), __grains__["role"], __pillar__["port"], __opts__["site_option"], __env__, __sls__]
            return {"include": ["plain"], "python": {"test.nop": [{"values": values}]}}
      /srv/salt/plain.sls: "plain: test.nop"
      /srv/salt/file.py: "def run():\n    return context['site'] + ' ' + __grains__['role']\n"
      /srv/salt/globals.py: "def run():\n    return site\n"
      /srv/salt/json.sls: '{"json": {"test.nop": [{"name": "x{{ 1 + 1 }}"}]}}'
      /srv/salt/forbidden.sls: "#!py\ndef run():\n    return {'forbidden': 'test.nop'}\n"
      /srv/salt/forms.sls: |
        short: test.nop
        two: {test.nop: [], cmd.run: []}
        full: {test: [nop, name: other]}
      /srv/salt/empty.sls: ""
      /srv/salt/blank.sls: "{% if false %}a: test.nop{% endif %}\n# Nothing is left.\n"
      /srv/salt/_renderers/swap.py: |
        def render(data, saltenv="base", sls="", argline="", **kwargs):
            text = data if isinstance(data, str) else data.read()
            return text.replace("WORD", f"{argline}-{saltenv}-{sls}")
      /srv/salt/custom.sls: "#!jinja | swap new | yaml\ncustom: {test.nop: [name: {{ 'word' | upper }}]}\n"
      # salt-call takes a second to start, so one masterless Caller serves every `call FUNCTION ARGUMENT...`.
      # Text is printed as it is, other values as JSON, and an exception after "error: ".
      /usr/local/bin/call:
        mode: 0755
        content: |
          #!/bin/bash
          printf '%s\0' "$@" >/tmp/request && cat /tmp/reply
      /usr/local/bin/render:
        mode: 0755
        content: |
          #!/bin/bash
          # Renders its input with Jinja, or with the pipe that is given.
          cat >/tmp/template && call slsutil.renderer /tmp/template "default_renderer=${1:-jinja}"
setup:
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  structure:
    title: Indentation, colons and dashes make mappings and lists, in the file's order
    doc: ref/renderers/all/salt.renderers.yaml.rst
    steps:
      - run: |
          render 'yaml' <<'END'
          z:
            y: value
            x:
              - one
              - two
          a: {}
          END
        expect: {stdout: '{"z": {"y": "value", "x": ["one", "two"]}, "a": {}}'}
  nested_mapping:
    title: A mapping within a list item needs a double indent or braces
    doc: *yaml
    steps:
      - run: |
          render 'yaml' <<'END'
          - context:
              a: 1
          - context:
            a: 1
          - context: {
            a: 1 }
          END
        expect: {json: [{context: {a: 1}}, {context: null, a: 1}, {context: {a: 1}}], exact: true}
  booleans:
    title: Yes, no, on and off are booleans, unless quoted
    doc: *yaml
    steps:
      - run: |
          render 'yaml' <<'END'
          [True, False, Yes, No, On, Off, true, false, yes, no, on, off, 'yes', '"No"']
          END
        expect: {json: [true, false, true, false, true, false, true, false, true, false, true, false, "yes", '"No"']}
  numbers:
    title: Times and numbers with underscores are whole numbers, unless quoted
    doc: *yaml
    steps:
      - run: |
          render 'yaml' <<'END'
          - 12:00
          - '12:00'
          - 2013_05_10
          - '2013_05_10'
          END
        expect: {json: [720, "12:00", 20130510, "2013_05_10"]}
  leading_zero:
    title: A leading zero does not make a number octal, so that modes keep their digits
    doc: ref/states/all/salt.states.file.rst
    steps:
      - run: render 'yaml' <<<"[0644, 0, 000, 0x10, '0644']"
        expect: {json: [644, 0, 0, 16, "0644"]}
  dates:
    title: A date comes through in a form that can be sent, quoted or not
    doc: *yaml
    steps:
      - run: render 'yaml' <<<"['2014-01-20 14:23:23', '4017-16-20', 2014-01-20]"
        expect: {json: ["2014-01-20 14:23:23", "4017-16-20", "2014-01-20"]}
  text:
    title: Escapes work in double quotes only, and block text keeps or folds its lines
    doc: *yaml
    steps:
      - run: |
          render 'yaml' <<'END'
          - "\u00b5\x41"
          - '\x41 %h'
          - é
          - |
            a
            b
          - >-
            a
            b
          END
        expect: {json: [µA, '\x41 %h', é, "a\nb\n", a b]}
  anchors:
    title: An anchor is merged into a mapping, whose own keys win
    doc: ref/renderers/all/salt.renderers.yaml.rst
    steps:
      - run: |
          render 'yaml' <<'END'
          base: &base {a: 1, b: 2}
          more: &more {c: 3}
          one: {<<: *base, b: 9}
          two: {<<: [*base, *more]}
          END
        expect: {json: {one: {a: 1, b: 9}, two: {a: 1, b: 2, c: 3}}}
  state_forms:
    title: A state is written in short, with an empty list, or in full
    doc: *yaml
    steps:
      - run: call state.show_low_sls forms | jq -r '.[] | "\(.name) \(.state).\(.fun)"' | sort
        expect: {stdout: "other test.nop\nshort test.nop\ntwo cmd.run\ntwo test.nop"}
  empty_files:
    title: A file that is empty, or renders to nothing, has no states and no error
    steps:
      - run: call state.show_sls empty,blank,plain | jq keys
        expect: {json: [plain]}
  yaml_alone:
    title: With the shebang yaml, Jinja's marks are text
    steps:
      - run: |
          render 'jinja|yaml' <<'END'
          #!yaml
          a: '{{ 1 }}'
          END
        expect: {json: {a: "{{ 1 }}"}}
  json:
    title: The json renderer works alone or after Jinja
    doc: ref/renderers/all/salt.renderers.json.rst
    steps:
      - run: |
          for pipe in json 'jinja|json' json_jinja; do printf '#!%s\n{"a": ["{{ 1 }}", null]}' $pipe | render; done; echo '#!json' | render
        expect:
          stdout: |
            {"a": ["{{ 1 }}", null]}
            {"a": ["1", null]}
            {"a": ["1", null]}
            {}
  pipe_order:
    title: Each renderer of a pipe gets the result of the one before
    steps:
      - run: |
          render <<'END'
          #!jinja|jinja|yaml
          a: {{ '{{ 1 + 1 }}' }}
          END
        expect: {json: {a: 2}}
  interpreter_line:
    title: A first line that names a program is not a pipe
    steps:
      - run: |
          render <<'END'
          #!/bin/sh
          echo {{ 1 + 1 }}
          END
        expect: {stdout: "#!/bin/sh\necho 2"}
  py:
    title: A py file has Salt's functions, grains, pillar, options, environment and name, and may include
    doc: ref/renderers/all/salt.renderers.py.rst
    steps:
      - run: |
          call state.show_low_sls a.python | jq 'map({(.__id__): .values}) | add'
        expect: {json: {python: [echo, web, 81, set, base, a.python], plain: null}}
  py_template:
    title: A py template for a file gets its context and the grains
    doc: ref/renderers/all/salt.renderers.py.rst
    steps:
      - run: |
          call state.single file.managed /tmp/file source=salt://file.py template=py context='{site: shop}' >&2; cat /tmp/file
        expect: {stdout: "shop web"}
  py_template_globals:
    title: Each entry of a py template's context is a global variable
    doc: ref/renderers/all/salt.renderers.py.rst
    steps:
      - run: |
          call state.single file.managed /tmp/globals source=salt://globals.py template=py context='{site: shop}' >&2; cat /tmp/globals
        expect: {stdout: "shop"}
  renderer_option:
    title: The renderer option sets the pipe for files with no shebang
    doc: ref/configuration/minion.rst
    steps:
      - run: salt-call --local -c /etc/json state.show_sls json,plain --out=json
        expect: {exit: 1, contains: "Rendering SLS plain failed, render error: Expecting value", lacks: SLS json}
  blacklist:
    title: A renderer on renderer_blacklist is not used
    doc: topics/releases/2016.11.0.rst
    steps:
      - run: salt-call --local -c /etc/json state.show_low_sls json,forbidden --out=json | jq '.local | map(.name)'
        expect: {json: [x2], contains: The renderer "py" is disallowed}
  whitelist:
    title: Only the renderers on renderer_whitelist are used
    doc: topics/releases/2016.11.0.rst
    steps:
      - run: salt-call --local -c /etc/only state.show_low_sls json,forbidden --out=json | jq '.local | map(.name)'
        expect: {json: ["x{{ 1 + 1 }}"]}
  custom:
    title: A renderer from _renderers takes its place in a pipe, with an argument, the environment and the SLS name
    steps:
      - run: call saltutil.sync_renderers refresh=False
        expect: {json: [renderers.swap]}
      - run: call state.show_low_sls custom | jq 'map(.name)'
        expect: {json: [new-base-custom]}
