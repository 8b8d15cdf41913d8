title: Jinja templates load, import and write data, and know their context
doc: topics/jinja/index.rst
defaults: package
nodes:
  box:
    folders:
      /srv/caller.py: tools/caller.py
    files:
      /etc/salt/minion.d/site.conf: |
        site_option: set
        grains: {role: web}
        file_roots: {base: [/srv/salt], dev: [/srv/dev]}
      /srv/pillar/top.sls: "base: {'*': [site]}"
      /srv/pillar/site.sls: "{% from 'lib.jinja' import port %}site: {port: {{ port }}}"
      /srv/pillar/lib.jinja: "{% set port = 8080 %}"
      /srv/salt/lib.jinja: |
        {% set port = 80 %}
        {% macro tag(text) -%} {{ grains.role }}-{{ text }} {%- endmacro %}
        {% load_yaml as loaded %}a: 1{% endload %}
        {% import_json 'data.json' as imported %}
      /srv/dev/lib.jinja: "{% set port = 81 %}"
      /srv/salt/data.yaml: "list: [yes, {{ 1 + 1 }}]"
      /srv/salt/data.json: '{"b": [true, null]}'
      /srv/salt/data.txt: "a: 1"
      /srv/salt/part.jinja: "part of {{ whole }}"
      /srv/salt/base.jinja: "<{% block one %}1{% endblock %} {% block two %}2{% endblock %}>"
      /srv/salt/place.jinja: &place |
        {{ sls }}: {test.nop: [name: "{{ [sls, slspath, sls_path, slsdotpath, slscolonpath, tplfile, tpldir, tpldot] | join('|') }}"]}
      /srv/salt/root.sls: *place
      /srv/salt/a/b/init.sls: *place
      /srv/salt/a/b/leaf.sls: *place
      /srv/salt/a/b/near.jinja: "{% set near = 'near' %}"
      /srv/salt/a/up.jinja: "{% set up = 'up' %}"
      /srv/salt/a/b/relative.sls: |
        {% from './near.jinja' import near %}{% from '../up.jinja' import up %}
        relative: {test.nop: [name: {{ near }} {{ up }}]}
      /srv/salt/a/included.sls: "{% include 'place.jinja' %}"
      /srv/salt/a/path.sls: "path: {test.nop: [name: {{ tplpath }}]}"
      /srv/salt/all.sls: "include: [root, a.b, a.b.leaf, a.b.relative, a.included, a.path]"
      /srv/dev/env.sls: "{% from 'lib.jinja' import port %}env: {test.nop: [name: {{ saltenv }} {{ port }}]}"
      /srv/salt/_modules/loud.py: "def shout(text):\n    return text.upper()\n"
      /srv/salt/profiled.sls: |
        {% profile as 'my block' %}{% set name = 'inside' %}{% endprofile %}
        {% import_yaml 'data.yaml' as data %}
        {% do salt['log.error']('said by ' ~ 'the template') %}
        {{ name }}: test.nop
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
  - run: |
      call state.show_low_sls all | jq 'map({(.__id__): .name}) | add' >/tmp/names.json
    expect: {exit: any}
checks:
  context:
    title: A template has the grains, the pillar and the minion's options
    doc: ref/states/vars.rst
    steps:
      - run: |
          render <<'END'
          {{ grains['role'] }} {{ pillar['site']['port'] }} {{ opts['site_option'] }} {{ saltenv }}
          {{ salt['pillar.get']('site:port') }} {{ salt['pillar.get']('site:none', 'fallback') }}
          END
        expect:
          stdout: |
            web 8080 set base
            8080 fallback
  functions:
    title: A function is called by key or by dots
    steps:
      - run: render <<<"{{ salt['cmd.run']('echo b') }} {{ salt.cmd.run('echo c') }} {{ salt.test.arg(1, k=2).kwargs }}"
        expect: {stdout: "b c {'k': 2}"}
  custom_module:
    title: A synced module's functions are there too
    steps:
      - run: call saltutil.sync_modules refresh=False
        expect: {json: [modules.loud]}
      - run: salt-call --local slsutil.renderer string="x{{ salt['loud.shout']('a') }}" default_renderer=jinja --out=json
        expect: {json: {local: xA}}
  place_at_root:
    title: At the root of the tree the paths are empty, and tpldir is a dot
    doc: ref/states/vars.rst
    steps:
      - run: cat /tmp/names.json
        expect: {json: {root: "root|||||root.sls|.|"}}
  place_of_init:
    title: An init.sls has its folder in each spelling
    doc: ref/states/vars.rst
    steps:
      - run: cat /tmp/names.json
        expect: {json: {a.b: "a.b|a/b|a_b|a.b|a:b|a/b/init.sls|a/b|a.b"}}
  place_of_file:
    title: Another SLS file has the folder that it lies in
    doc: ref/states/vars.rst
    steps:
      - run: cat /tmp/names.json
        expect: {json: {a.b.leaf: "a.b.leaf|a/b|a_b|a.b|a:b|a/b/leaf.sls|a/b|a.b", path: /var/cache/salt/minion/files/base/a/path.sls}}
  place_in_include:
    title: In a Jinja include, slspath and tpldir are those of the including file
    doc: ref/states/vars.rst
    steps:
      - run: jq -r '."a.included"' /tmp/names.json | cut -d'|' -f1,2,7
        expect: {stdout: "a.included|a|a"}
  saltenv:
    title: An SLS file knows its environment, and imports from it
    steps:
      - run: call state.show_low_sls env saltenv=dev
        expect: {json_at: {"0": {name: dev 81}}}
  import:
    title: Variables and macros are imported by name or as a module
    steps:
      - run: |
          render <<'END'
          {% from 'lib.jinja' import port, tag with context %}{% import 'lib.jinja' as lib with context -%}
          {{ port }} {{ tag('a') }} {{ lib.port }} {{ lib.tag('b') }}
          END
        expect: {stdout: "80 web-a 80 web-b"}
  relative_import:
    title: A path that begins with dots is relative to the importing file
    steps:
      - run: cat /tmp/names.json
        expect: {json: {relative: near up}}
  include:
    title: An included template sees the variables of the including one
    steps:
      - run: render <<<"{% set whole = 'it' %}{% include 'part.jinja' %}{% include 'nothing.jinja' ignore missing %}"
        expect: {stdout: "part of it"}
  inheritance:
    title: A template extends another from the tree
    steps:
      - run: render <<<"{% extends 'base.jinja' %}{% block two %}{{ super() }}b{% endblock %}"
        expect: {stdout: "<1 2b>"}
  import_data:
    title: import_yaml, import_json and import_text read a file as data or text
    doc: ref/renderers/all/salt.renderers.jinja.rst
    steps:
      - run: |
          render <<'END'
          {% import_yaml 'data.yaml' as y %}{% import_json 'data.json' as j %}{% import_text 'data.txt' as t -%}
          {{ [y, j, t] | json }}
          END
        expect: {stdout: '[{"list": [true, 2]}, {"b": [true, null]}, "a: 1"]'}
  load_data:
    title: load_yaml and load_json work as tags and as filters
    doc: ref/renderers/all/salt.renderers.jinja.rst
    steps:
      - run: |
          render <<'END'
          {% load_yaml as y %}a: [no, {{ 2 }}]{% endload %}{% load_json as j %}{"b": 1.5}{% endload -%}
          {{ [y, j, '{c: on}' | load_yaml, '[null]' | load_json] | json }}
          END
        expect: {stdout: '[{"a": [false, 2]}, {"b": 1.5}, {"c": true}, [null]]'}
  loaded_data_exported:
    title: What a template loads can be imported from it
    doc: ref/renderers/all/salt.renderers.jinja.rst
    steps:
      - run: render <<<"{% from 'lib.jinja' import loaded, imported as other %}{{ loaded.a }} {{ other.b }}"
        expect: {stdout: "1 [True, None]"}
  jinja_module:
    title: The jinja module shows a map's value or a data file
    doc: ref/modules/all/salt.modules.jinja.rst
    steps:
      - run: call jinja.load_map lib.jinja loaded; call jinja.import_yaml data.yaml; call jinja.import_json data.json
        expect:
          stdout: |
            {"a": 1}
            {"list": [true, 2]}
            {"b": [true, null]}
  formats:
    title: The yaml, json and python filters write data on one line
    doc: ref/renderers/all/salt.renderers.jinja.rst
    steps:
      - run: |
          render <<'END'
          {% set data = {'a': [1, none], 'b': true} -%}
          {{ data | yaml }}
          {{ data | json }}
          {{ data | python }}
          {{ 'word' | yaml }} {{ 'yes' | yaml }}
          END
        expect:
          stdout: |
            {a: [1, null], b: true}
            {"a": [1, null], "b": true}
            {'a': [1, None], 'b': True}
            word 'yes'
  block_formats:
    title: The yaml filter writes blocks on request, and json sorts and indents
    doc: ref/renderers/all/salt.renderers.jinja.rst
    steps:
      - run: |
          render <<'END'
          {{ {'a': {'b': 1}} | yaml(False) }}
          {{ {'b': 1, 'a': 2} | json }} {{ {'b': 1, 'a': 2} | json(sort_keys=false) }} {{ [1] | json(indent=1) }}
          END
        expect:
          stdout: |
            a:
              b: 1
            {"a": 2, "b": 1} {"b": 1, "a": 2} [
             1
            ]
  xml:
    title: The xml filter writes values as attributes and lists as elements
    doc: ref/renderers/all/salt.renderers.jinja.rst
    steps:
      - run: |
          render <<<"{{ {'root': {'a': 1, 'item': [2, 3]}} | xml }}"
        expect:
          stdout: |
            <?xml version="1.0" ?>
            <root a="1">
             <item>2</item>
             <item>3</item>
            </root>
  tojson:
    title: tojson writes JSON that is safe within HTML and quotes
    steps:
      - run: |
          render <<'END'
          {{ {'a': ["<'&>", none]} | tojson }}
          END
        expect: {stdout: '{"a": ["\u003c\u0027\u0026\u003e", null]}'}
  yaml_encode:
    title: yaml_encode carries any single value through YAML, and refuses a list
    steps:
      - run: |
          render 'jinja|yaml' <<'END'
          {% for value in [7, 1.5, none, true, 'true', '007', 'a: "b" #c\nd'] %}
          - {{ value | yaml_encode }}
          {% endfor %}
          END
        expect: {json: [7, 1.5, null, true, "true", "007", "a: \"b\" #c\nd"]}
      - run: render <<<"{{ [1] | yaml_encode }}"
        expect: {matches: '\Aerror: .*scalar'}
  yaml_quotes:
    title: yaml_dquote and yaml_squote quote and escape text
    steps:
      - run: |
          render <<'END'
          {{ 'a "b"\n' | yaml_dquote }} {{ "it's" | yaml_squote }} {{ 1 | yaml_dquote }}
          END
        expect: {stdout: "\"a \\\"b\\\"\\n\" 'it''s' \"1\""}
  dict_to_sls_yaml_params:
    title: dict_to_sls_yaml_params writes a mapping as a state's arguments
    steps:
      - run: |
          render <<'END'
          state:
              {{ {'name': 'a', 'force': true} | dict_to_sls_yaml_params | indent }}
          END
        expect:
          stdout: |
            state:
                - name: a
                - force: true
  printed_mapping:
    title: A mapping from pillar prints as valid YAML
    steps:
      - run: |
          render 'jinja|yaml' <<<"value: {{ pillar.site }}"
        expect: {json: {value: {port: 8080}}}
  statements:
    title: do, break, continue, with and Python's methods are available
    steps:
      - run: |
          render <<'END'
          {% set seen = [] %}{% for word in 'a-b-c-d'.split('-') -%}
          {% if word == 'b' %}{% continue %}{% elif word == 'd' %}{% break %}{% endif %}{% do seen.append(word.upper()) -%}
          {% endfor %}{% with all = seen %}{{ all }}{% endwith %}
          END
        expect: {stdout: "['A', 'C']"}
  escaping:
    title: Raw blocks and quoted braces stay as text, and comments go
    steps:
      - run: |
          render <<<"{% raw %}{{ a }} {% b %}{% endraw %} {{ '{{' }}{# gone #} <&>{{ '<&>' }}"
        expect: {stdout: "{{ a }} {% b %} {{ <&><&>"}
  show_full_context:
    title: show_full_context gives the template's variables
    steps:
      - run: render <<<"{{ show_full_context().grains.role }} {{ show_full_context().saltenv }}"
        expect: {stdout: "web base"}
  logs_and_profile:
    title: A template writes to the log, and blocks and imports are timed at the profile level
    steps:
      - run: salt-call --local -l profile state.show_sls profiled
        expect:
          matches:
            - '\[ERROR +\] said by the template'
            - "\\[PROFILE *\\] Time \\(in seconds\\) to render profile block 'my block': \\d"
            - "\\[PROFILE *\\] Time \\(in seconds\\) to render import_yaml 'data.yaml': \\d"
            - '^ +inside:$'
