title: Pillar from several sources is merged as the configuration says
doc: ref/configuration/master.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/lists/minion: |
        pillar_source_merging_strategy: recurse
        pillar_merge_lists: true
        ext_pillar: [{cmd_yaml: cat /srv/external.yaml}]
      /etc/salt/overwrite/minion: |
        pillar_source_merging_strategy: overwrite
        ext_pillar: [{cmd_yaml: cat /srv/external.yaml}]
      /etc/salt/aggregate/minion: |
        renderer: jinja|yamlex
        pillar_roots: {base: [/srv/aggregate]}
      /srv/pillar/top.sls: |
        base:
          '*': [one, two]
      /srv/pillar/one.sls: |
        include: [part]
        app: {deep: {kept: 1, changed: 1}, ports: [3, 1]}
        alone: {one: 1}
        included: {own: 1, names: [own]}
        external: {file: 1, names: [file]}
        kind: {was: mapping}
        emptied: text
      /srv/pillar/part.sls: 'included: {part: 1, names: [part]}'
      /srv/pillar/two.sls: |
        app: {deep: {changed: 2, added: 2}, ports: [2]}
        kind: text
        emptied: null
      /srv/external.yaml: 'external: {command: 1, names: [command]}'
      /srv/aggregate/top.sls: |
        base:
          '*': [one, two]
      /srv/aggregate/one.sls: |
        names: !aggregate ann
        limits: !aggregate {soft: 1}
      /srv/aggregate/two.sls: |
        names: !aggregate bo
        limits: !aggregate {hard: 2}
setup:
  - run: salt-call --local pillar.raw --out=json >/tmp/default.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local -c /etc/salt/lists pillar.raw --out=json >/tmp/lists.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local -c /etc/salt/overwrite pillar.raw --out=json >/tmp/overwrite.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local -c /etc/salt/aggregate pillar.raw --out=json >/tmp/aggregate.json
    timeout: 240
    expect: {exit: any}
checks:
  default:
    title: By default mappings merge at every depth, and lists are replaced
    steps:
      - run: jq .local.app /tmp/default.json
        expect: {json: {deep: {kept: 1, changed: 2, added: 2}, ports: [2]}, exact: true}
  default_include:
    title: By default a file's list replaces that of a file that it includes
    steps:
      - run: jq .local.included /tmp/default.json
        expect: {json: {own: 1, part: 1, names: [own]}, exact: true}
  other_type:
    title: A later text replaces a mapping
    steps:
      - run: jq .local.kind /tmp/default.json
        expect: {json: text}
  later_null:
    title: A later null replaces a value
    steps:
      - run: jq .local /tmp/default.json
        expect: {json: {emptied: null}}
  recurse:
    title: The recurse strategy merges mappings at every depth
    steps:
      - run: jq .local.app.deep /tmp/lists.json
        expect: {json: {kept: 1, changed: 2, added: 2}, exact: true}
  merge_lists:
    title: With pillar_merge_lists, a later list is appended in order
    steps:
      - run: jq .local.app.ports /tmp/lists.json
        expect: {json: [3, 1, 2]}
  merge_lists_include:
    title: pillar_merge_lists holds for includes
    steps:
      - run: jq .local.included.names /tmp/lists.json
        expect: {json: [part, own]}
  merge_lists_external:
    title: pillar_merge_lists holds for an external pillar
    steps:
      - run: jq .local.external.names /tmp/lists.json
        expect: {json: [file, command]}
  overwrite:
    title: The overwrite strategy drops an earlier file's value for the same key
    steps:
      - run: jq .local.app /tmp/overwrite.json
        expect: {json: {deep: {changed: 2, added: 2}, ports: [2]}, exact: true}
  overwrite_keeps_others:
    title: The overwrite strategy keeps a key that no later file has
    steps:
      - run: jq .local.alone /tmp/overwrite.json
        expect: {json: {one: 1}, exact: true}
  overwrite_include:
    title: The overwrite strategy holds for includes
    steps:
      - run: jq .local.included /tmp/overwrite.json
        expect: {json: {own: 1, names: [own]}, exact: true}
  overwrite_external:
    title: The overwrite strategy holds for an external pillar
    steps:
      - run: jq .local.external /tmp/overwrite.json
        expect: {json: {command: 1, names: [command]}, exact: true}
  aggregate:
    title: With the yamlex renderer, the default strategy gathers values that are tagged !aggregate
    steps:
      - run: jq .local /tmp/aggregate.json
        expect: {json: {names: [ann, bo], limits: {soft: 1, hard: 2}}, exact: true}
