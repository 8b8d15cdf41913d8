title: External pillars add to the pillar tree
doc: ref/configuration/master.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        id: web1
        on_demand_ext_pillar: [cmd_json]
        extension_modules: /srv/extensions
        ext_pillar:
          - cmd_yaml: 'echo "{yaml: {id: %s}, conflict: {winner: external, external: 1}, order: first}"'
          - cmd_json: cat /srv/data.json
          - file_tree: {root_dir: /srv/tree, keep_newline: [files/*.pem]}
          - file_tree: {root_dir: /srv/templates, template: true, render_default: jinja}
          - file_tree: {root_dir: /srv/linked, follow_dir_links: true, keep_newline: true}
          - stack: /srv/stack/stack.cfg
          - echo: text
          - echo: [list, 2]
          - echo: {name: mapping, size: 3}
      /etc/salt/first/minion: |
        ext_pillar_first: true
        ext_pillar: [{cmd_yaml: 'echo "{conflict: {winner: external, external: 1}, zone: east}"'}]
      /etc/salt/failing/minion: |
        extension_modules: /srv/extensions
        ext_pillar: [{echo: fail}, {cmd_json: cat /srv/data.json}]
      /srv/pillar/top.sls: |
        base:
          '*': [app]
          'zone:east': [{match: pillar}, east]
          'zone:west': [{match: pillar}, west]
      /srv/pillar/app.sls: |
        conflict: {winner: file, file: 1}
        seen_zone: {{ pillar.get('zone', 'unknown') }}
      /srv/pillar/east.sls: 'matched: {east: 1}'
      /srv/pillar/west.sls: 'matched: {west: 1}'
      /srv/data.json: '{"json": [1, true], "order": "second"}'
      /srv/tree/hosts/web1/files/motd: "{{ 1 + 1 }}\n"
      /srv/tree/hosts/web1/files/site.pem: "key\n"
      /srv/tree/hosts/db1/files/password: secret
      /srv/elsewhere/note: "line\n"
      /srv/templates/hosts/web1/rendered: '{{ 1 + 1 }} hosts'
      /srv/stack/stack.cfg: |
        common.yml
        {{ minion_id }}.yml
      /srv/stack/common.yml: |
        stacked: {size: 1, names: [a]}
        strategies:
          {overwrite: {a: 1}, first: {a: 1}, remove: {a: 1, b: 1}, list_first: [1], list_overwrite: [1], list_remove: [1, 2]}
      /srv/stack/web1.yml: |
        stacked: {size: {{ stack.stacked.size + 1 }}, names: [b]}
        strategies:
          overwrite: {__: overwrite, b: 2}
          first: {__: merge-first, a: 2, b: 2}
          remove: {__: remove, a: null}
          list_first: [{__: merge-first}, 2]
          list_overwrite: [{__: overwrite}, 2]
          list_remove: [{__: remove}, 1]
      /srv/calls.sls: |
        {#- file_tree gives bytes, which JSON cannot hold. #}
        {%- macro text(value) %}{{ (value if value is string else value.decode()) | tojson }}{% endmacro %}
        {%- for key in 'files', 'followed', 'unfollowed' %}
        {{ key }}: { {% for name, value in pillar.get(key, {}).items() %}{{ name }}: {{ text(value) }}, {% endfor %} }
        {%- endfor %}
        override: {{ salt['pillar.items'](pillar={'conflict': {'file': 7}}).text.earlier }}
        allowed: {{ salt.pillar.ext({'cmd_json': 'cat /srv/asked.json'}).get('asked') | tojson }}
        not_allowed: {{ salt.pillar.ext({'cmd_yaml': 'cat /srv/asked.json'}).get('asked', 'absent') | tojson }}
      /srv/asked.json: '{"asked": 1}'
      /srv/extensions/pillar/echo.py: |
        def ext_pillar(minion_id, pillar, name, size=None):
            if name == "fail":
                raise RuntimeError("the source is down")
            return {name: {"id": minion_id, "size": size, "earlier": pillar["conflict"]["file"]}}
    prepare:
      - mkdir -p /srv/linked/hosts/web1
      - ln -s /srv/elsewhere /srv/linked/hosts/web1/followed && ln -s /srv/elsewhere /srv/tree/hosts/web1/unfollowed
setup:
  - run: salt-call --local pillar.raw --out=json >/tmp/pillar.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local -c /etc/salt/first pillar.raw --out=json >/tmp/first.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local -c /etc/salt/failing pillar.raw --out=json >/tmp/failing.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
checks:
  cmd_yaml:
    title: cmd_yaml adds a command's YAML, with the minion's id for %s
    doc: ref/pillar/all/salt.pillar.cmd_yaml.rst
    steps:
      - run: jq .local.yaml /tmp/pillar.json
        expect: {json: {id: web1}, exact: true}
  cmd_json:
    title: cmd_json adds a command's JSON
    doc: ref/pillar/all/salt.pillar.cmd_json.rst
    steps:
      - run: jq .local.json /tmp/pillar.json
        expect: {json: [1, true]}
  external_wins:
    title: By default an external pillar wins over the pillar tree
    steps:
      - run: jq .local.conflict /tmp/pillar.json
        expect: {json: {winner: external, external: 1, file: 1}, exact: true}
  later_wins:
    title: Of two external pillars, the later wins
    steps:
      - run: jq .local.order /tmp/pillar.json
        expect: {json: second}
  first:
    title: With ext_pillar_first, the pillar tree wins
    steps:
      - run: jq .local.conflict /tmp/first.json
        expect: {json: {winner: file, external: 1, file: 1}, exact: true}
  first_in_templates:
    title: With ext_pillar_first, the tree's templates see the external data
    steps:
      - run: jq .local.seen_zone /tmp/first.json
        expect: {json: east}
  first_in_top:
    title: With ext_pillar_first, the top file can match on the external data
    steps:
      - run: jq .local.matched /tmp/first.json
        expect: {json: {east: 1}, exact: true}
  file_tree:
    title: file_tree gives a minion the files in its own folder, and no other's
    doc: ref/pillar/all/salt.pillar.file_tree.rst
    steps:
      - run: jq .local.files /tmp/calls.json
        expect: {json: {motd: "{{ 1 + 1 }}", site.pem: "key\n"}, exact: true}
  file_tree_links:
    title: file_tree enters a linked folder only with follow_dir_links
    doc: ref/pillar/all/salt.pillar.file_tree.rst
    steps:
      - run: jq '.local | [.followed.note, .unfollowed.note]' /tmp/calls.json
        expect: {json: ["line\n", null]}
  file_tree_template:
    title: file_tree with template renders each file
    doc: ref/pillar/all/salt.pillar.file_tree.rst
    steps:
      - run: jq .local.rendered /tmp/pillar.json
        expect: {json: 2 hosts}
  stack:
    title: stack merges its files in order, and each sees what came before
    doc: ref/pillar/all/salt.pillar.stack.rst
    steps:
      - run: jq .local.stacked /tmp/pillar.json
        expect: {json: {size: 2, names: [a, b]}, exact: true}
  stack_strategies:
    title: A stack file picks how a mapping or a list is merged
    doc: ref/pillar/all/salt.pillar.stack.rst
    steps:
      - run: jq .local.strategies /tmp/pillar.json
        expect:
          json: {overwrite: {b: 2}, first: {a: 1, b: 2}, remove: {b: 1}, list_first: [2, 1], list_overwrite: [2], list_remove: [2]}
          exact: true
  one_argument:
    title: An ext_pillar function gets the minion's id, the pillar so far and its one argument
    doc: topics/development/modules/external_pillars.rst
    steps:
      - run: jq .local.text /tmp/pillar.json
        expect: {json: {id: web1, size: null, earlier: 1}, exact: true}
  list_arguments:
    title: A list in ext_pillar becomes positional arguments
    doc: topics/development/modules/external_pillars.rst
    steps:
      - run: jq .local.list.size /tmp/pillar.json
        expect: {json: 2}
  keyword_arguments:
    title: A mapping in ext_pillar becomes keyword arguments
    doc: topics/development/modules/external_pillars.rst
    steps:
      - run: jq .local.mapping.size /tmp/pillar.json
        expect: {json: 3}
  override:
    title: An external pillar sees the pillar that is given to pillar.items
    doc: ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: jq .local.override /tmp/calls.json
        expect: {json: 7}
  failure:
    title: An external pillar that fails is named under _errors, and the next is still read
    doc: topics/development/modules/external_pillars.rst
    steps:
      - run: jq .local._errors /tmp/failing.json
        expect: {contains: echo}
      - run: jq .local.json /tmp/failing.json
        expect: {json: [1, true]}
  on_demand:
    title: pillar.ext runs an external pillar only if on_demand_ext_pillar names it
    steps:
      - run: jq '.local | {allowed, not_allowed}' /tmp/calls.json
        expect: {json: {allowed: 1, not_allowed: absent}, exact: true}
