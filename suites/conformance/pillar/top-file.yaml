title: The pillar top file picks SLS files with any matcher
doc: topics/pillar/index.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        id: web1
        grains: {role: front, tiers: [gold, blue], ipv4: [192.0.2.5]}
        nodegroups: {fronts: 'G@role:front', stores: 'G@role:store'}
        pillar_roots: {base: [/srv/pillar, /srv/fallback]}
      /srv/pillar/top.sls: |
        {{ saltenv }}:
          'web?': [{match: glob}, glob_hit]
          'web??': [{match: glob}, glob_miss]
          'web\d$': [{match: pcre}, pcre_hit]
          'web\d\d': [{match: pcre}, pcre_miss]
          'db1,web1': [{match: list}, list_hit]
          'db1,web10': [{match: list}, list_miss]
          'tiers:blue': [{match: grain}, grain_hit]
          'tiers:red': [{match: grain}, grain_miss]
          'role:(front|edge)': [{match: grain_pcre}, grain_pcre_hit]
          'role:(back|edge)': [{match: grain_pcre}, grain_pcre_miss]
          '192.0.2.0/24': [{match: ipcidr}, ipcidr_hit]
          '198.51.100.0/24': [{match: ipcidr}, ipcidr_miss]
          'web* and G@role:front': [{match: compound}, compound_hit]
          'web* and not G@role:front': [{match: compound}, compound_miss]
          'fronts': [{match: nodegroup}, nodegroup_hit]
          'stores': [{match: nodegroup}, nodegroup_miss]
          'G@tiers:gold or db*': [implied_hit]
          'G@tiers:gold and db*': [implied_miss]
          '*':
            - folder
            - folder.part
            - shadowed
            - only_below
            - templated
            - empty
            - twin
            - parts.*
            - in_python
          'G@role:{{ grains.role }}': [from_jinja]
          'web1*':
            - after_missing
            - missing
            - ignore_missing: true
      /srv/pillar/folder/init.sls: 'folder: {init: 1}'
      /srv/pillar/folder/part.sls: 'dotted: part'
      /srv/pillar/folder/other.sls: 'folder: {other: 1}'
      /srv/pillar/shadowed.sls: 'shadowed: {upper: 1}'
      /srv/fallback/shadowed.sls: 'shadowed: {lower: 1}'
      /srv/fallback/only_below.sls: 'only_below: found'
      /srv/pillar/empty.sls: ''
      /srv/pillar/twin.sls: 'twin: {file: 1}'
      /srv/pillar/twin/init.sls: 'twin: {folder: 1}'
      /srv/pillar/parts/a.sls: 'parts: {a: 1}'
      /srv/pillar/parts/b.sls: 'parts: {b: 1}'
      /srv/pillar/in_python.sls: |
        #!py
        def run():
            return {"in_python": __grains__["role"].upper()}
      /srv/pillar/from_jinja.sls: 'from_jinja: found'
      /srv/pillar/after_missing.sls: 'beside_missing: found'
      /srv/pillar/defaults.yaml: 'port: 81'
      /srv/pillar/templated.sls: |
        {% import_yaml 'defaults.yaml' as defaults %}
        templated:
          grain: {{ grains['role'] }}
          function: {{ salt['grains.get']('tiers:1') }}
          imported: {{ defaults.port }}
      /etc/salt/broken/minion: |
        pillar_roots: {base: [/srv/broken]}
      /etc/salt/verbose/minion: |
        pillar_roots: {base: [/srv/broken]}
        pillar_safe_render_error: false
      /srv/broken/top.sls: |
        base:
          '*': [not_there, bad_template, a_list, bad_include, sound]
          '?*': [also_lost, {ignore_missing: false}]
      /srv/broken/sound.sls: 'sound: found'
      /srv/broken/bad_template.sls: |
        password: {{ hunter2_is_undefined }}
      /srv/broken/a_list.sls: '[1, 2]'
      /srv/broken/bad_include.sls: 'include: [gone]'
      /srv/salt/touch.sls: |
        /tmp/touched: file.touch
    prepare:
      - |
        for kind in glob pcre list grain grain_pcre ipcidr compound nodegroup implied; do
          for outcome in hit miss; do echo "$kind: {$outcome: 1}" >/srv/pillar/${kind}_$outcome.sls; done
        done
setup:
  - run: salt-call --local pillar.raw --out=json >/tmp/pillar.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local -c /etc/salt/broken pillar.raw --out=json >/tmp/broken.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local -c /etc/salt/verbose pillar.raw --out=json >/tmp/verbose.json
    timeout: 240
    expect: {exit: any}
checks:
  glob:
    title: The top file matches by a glob
    steps:
      - run: jq .local.glob /tmp/pillar.json
        expect: {json: {hit: 1}, exact: true}
  pcre:
    title: The top file matches by a regular expression
    steps:
      - run: jq .local.pcre /tmp/pillar.json
        expect: {json: {hit: 1}, exact: true}
  list:
    title: The top file matches by a list of ids
    steps:
      - run: jq .local.list /tmp/pillar.json
        expect: {json: {hit: 1}, exact: true}
  grain:
    title: The top file matches by a member of a list grain
    steps:
      - run: jq .local.grain /tmp/pillar.json
        expect: {json: {hit: 1}, exact: true}
  grain_pcre:
    title: The top file matches by a regular expression on a grain
    steps:
      - run: jq .local.grain_pcre /tmp/pillar.json
        expect: {json: {hit: 1}, exact: true}
  ipcidr:
    title: The top file matches by subnet
    steps:
      - run: jq .local.ipcidr /tmp/pillar.json
        expect: {json: {hit: 1}, exact: true}
  compound:
    title: The top file matches by a compound target
    steps:
      - run: jq .local.compound /tmp/pillar.json
        expect: {json: {hit: 1}, exact: true}
  nodegroup:
    title: The top file matches by nodegroup
    steps:
      - run: jq .local.nodegroup /tmp/pillar.json
        expect: {json: {hit: 1}, exact: true}
  implied:
    title: A target that names no matcher is a compound one
    doc: ref/states/top.rst
    steps:
      - run: jq .local.implied /tmp/pillar.json
        expect: {json: {hit: 1}, exact: true}
  init:
    title: A folder's name stands for its init.sls alone
    doc: topics/tutorials/pillar.rst
    steps:
      - run: jq .local.folder /tmp/pillar.json
        expect: {json: {init: 1}, exact: true}
  dotted:
    title: A dotted name stands for a file in a folder
    steps:
      - run: jq .local.dotted /tmp/pillar.json
        expect: {json: part}
  file_beats_folder:
    title: NAME.sls hides NAME/init.sls
    doc: topics/tutorials/states_pt1.rst
    steps:
      - run: jq .local.twin /tmp/pillar.json
        expect: {json: {file: 1}, exact: true}
  sls_glob:
    title: A glob in place of a name stands for every SLS that it matches
    doc: ref/states/top.rst
    steps:
      - run: jq .local.parts /tmp/pillar.json
        expect: {json: {a: 1, b: 1}, exact: true}
  other_renderer:
    title: A pillar SLS may name another renderer
    doc: ref/renderers/index.rst
    steps:
      - run: jq .local.in_python /tmp/pillar.json
        expect: {json: FRONT}
  first_root_wins:
    title: Of two roots that have an SLS, only the first is read
    steps:
      - run: jq .local.shadowed /tmp/pillar.json
        expect: {json: {upper: 1}, exact: true}
  second_root:
    title: An SLS that the first root lacks comes from the second
    steps:
      - run: jq .local.only_below /tmp/pillar.json
        expect: {json: found}
  top_is_a_template:
    title: The top file is a template that sees grains and saltenv
    steps:
      - run: jq .local.from_jinja /tmp/pillar.json
        expect: {json: found}
  sls_is_a_template:
    title: A pillar SLS sees grains, calls functions and imports from the pillar tree
    steps:
      - run: jq .local.templated /tmp/pillar.json
        expect: {json: {grain: front, function: blue, imported: 81}, exact: true}
  ignore_missing:
    title: With ignore_missing, an SLS that is not there is no error
    steps:
      - run: jq .local /tmp/pillar.json
        expect: {contains: beside_missing, lacks: _errors}
  missing:
    title: Without ignore_missing, an SLS that is not there is named under _errors
    steps:
      - run: jq .local._errors /tmp/broken.json
        expect: {contains: [not_there, also_lost]}
  missing_include:
    title: An include that is not there is named under _errors
    steps:
      - run: jq .local._errors /tmp/broken.json
        expect: {contains: gone}
  not_a_mapping:
    title: An SLS that is not a mapping is named under _errors
    steps:
      - run: jq .local._errors /tmp/broken.json
        expect: {contains: a_list}
  errors_leave_the_rest:
    title: An SLS with an error does not take the sound ones away
    steps:
      - run: jq .local.sound /tmp/broken.json
        expect: {json: found}
  safe_render_error:
    title: By default a render error names the SLS and hides the details
    steps:
      - run: jq .local._errors /tmp/broken.json
        expect: {contains: bad_template, lacks: hunter2}
  full_render_error:
    title: With pillar_safe_render_error off, a render error has the details
    steps:
      - run: jq .local._errors /tmp/verbose.json
        expect: {contains: hunter2_is_undefined}
  errors_stop_states:
    title: No state runs on a pillar that failed to compile
    doc: topics/return_codes/index.rst
    steps:
      - run: salt-call --local -c /etc/salt/broken state.apply touch --out=json
        expect: {exit: nonzero, contains: not_there}
      - run: test ! -e /tmp/touched
