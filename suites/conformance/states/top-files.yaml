title: Top files and environments decide which SLS files a minion gets
doc: ref/states/top.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /etc/salt/minion: |
        file_roots: {base: [/srv/base], dev: [/srv/dev], qa: [/srv/qa], prod: [/srv/prod]}
        grains: {role: frontend}
      /etc/salt/same.conf: 'top_file_merging_strategy: same'
      /etc/salt/default-top.conf: '{top_file_merging_strategy: same, default_top: dev}'
      /etc/salt/all.conf: 'top_file_merging_strategy: merge_all'
      /etc/salt/ordered.conf: 'env_order: [base, prod, qa, dev]'
      /etc/salt/only-base.conf: 'state_top_saltenv: base'
      /etc/salt/only-prod.conf: 'state_top_saltenv: prod'
      /etc/salt/pinned.conf: 'saltenv: dev'
      /etc/salt/targets.conf: '{state_top: targets.sls, nodegroups: {mine: box, others: other}}'
      /etc/salt/locked/minion: '{saltenv: dev, lock_saltenv: true, file_roots: {base: [/srv/base], dev: [/srv/dev]}}'
      /srv/calls.sls: |
        merge: {{ salt['state.show_top']() | tojson }}
        {% for name in ['same', 'default-top', 'all', 'only-base', 'only-prod', 'pinned', 'targets'] %}
        {{ name }}: {{ salt['state.show_top'](localconfig='/etc/salt/' ~ name ~ '.conf') | tojson }}
        {% endfor %}
        pinned_sls: {{ salt['state.apply']('dev1', localconfig='/etc/salt/pinned.conf') | tojson }}
        ordered: {{ salt['state.apply'](localconfig='/etc/salt/ordered.conf') | tojson }}
        dev: {{ salt['state.apply'](saltenv='dev') | tojson }}
        base: {{ salt['state.apply'](saltenv='base') | tojson }}
        qa: {{ salt['state.apply'](saltenv='qa') | tojson }}
        other_top: {{ salt['state.top']('other.sls', exclude='base1') | tojson }}
      /srv/base/top.sls: |
        base: {'*': [base1]}
        dev: {'*': [dev1]}
        qa: {'*': [qa1]}
      /srv/dev/top.sls: |
        base: {box: [base2]}
        dev: {'*': [dev2]}
        qa: {'*': [qa1, qa2]}
        prod: {'*': [prod2]}
      /srv/prod/top.sls: |
        prod: {'*': [prod1]}
        qa: {'*': [qa2]}
      /srv/base/other.sls: "base: {'*': ['base?']}"
      /srv/base/targets.sls: |
        base:
          'b*': [glob, twice]
          'x*': [wrong_glob]
          'G@role:front* and not other': [compound, twice]
          'box and G@role:db': [wrong_compound]
          '^b.x$': [match: pcre, pcre]
          '^x': [match: pcre, wrong_pcre]
          'role:front*': [match: grain, grain]
          'role:db': [match: grain, wrong_grain]
          'role:(front|back)end': [match: grain_pcre, grain_pcre]
          'other,box': [match: list, list]
          'other,third': [match: list, wrong_list]
          'tier:g*': [match: pillar, pillar]
          'tier:(gold|tin)': [match: pillar_pcre, pillar_pcre]
          'tier:gold': [match: pillar_exact, pillar_exact]
          'tier:go*': [match: pillar_exact, wrong_pillar_exact]
          127.0.0.0/8: [match: ipcidr, ipcidr]
          mine: [match: nodegroup, nodegroup]
          others: [match: nodegroup, wrong_nodegroup]
          {{ grains.id }}*: [{{ pillar.tier }}]
      /srv/pillar/top.sls: "base: {'*': [tier]}"
      /srv/pillar/tier.sls: 'tier: gold'
    prepare:
      - |
        for name in base dev qa prod; do
          mkdir -p /srv/$name
          echo '{{ sls }}: test.nop' | tee /srv/$name/${name}{1,2}.sls
        done
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  targets:
    title: A minion gets the SLS files of every target that it matches, by any match type, and no others
    steps:
      - run: result targets '.base | unique'
        expect:
          json: [compound, glob, gold, grain, grain_pcre, ipcidr, list, nodegroup, pcre, pillar, pillar_exact, pillar_pcre, twice]
  merge:
    title: By default the top file of base has the last word, and others count only for their own environment
    steps:
      - run: result merge
        expect: {json: {base: [base1], dev: [dev1], qa: [qa1], prod: [prod1]}, exact: true}
  same:
    title: With the strategy same, each environment uses its own top file, or else that of base
    steps:
      - run: result same
        expect: {json: {base: [base1], dev: [dev2], qa: [qa1], prod: [prod1]}, exact: true}
  default_top:
    title: default_top names the top file for environments that have none
    steps:
      - run: result default-top
        expect: {json: {base: [base1], dev: [dev2], qa: [qa1, qa2], prod: [prod1]}, exact: true}
  merge_all:
    title: With the strategy merge_all, every section of every top file counts, and no SLS comes twice
    steps:
      - run: result all 'map_values(sort)'
        expect: {json: {base: [base1, base2], dev: [dev1, dev2], qa: [qa1, qa2], prod: [prod1, prod2]}, exact: true}
  state_top_saltenv:
    title: state_top_saltenv leaves only the top file of one environment
    doc: ref/configuration/minion.rst
    steps:
      - run: result only-base
        expect: {json: {base: [base1], dev: [dev1], qa: [qa1]}, exact: true}
      - run: result only-prod
        expect: {json: {prod: [prod1]}, exact: true}
  all_environments:
    title: A highstate with no saltenv applies the states of all environments
    steps:
      - run: result ordered 'states | keys'
        expect: {json: [base1, dev1, prod1, qa1]}
  saltenv:
    title: A highstate with a saltenv uses only that environment's top file and states
    steps:
      - run: for call in dev base; do result $call 'states | order'; done
        expect: {stdout: "dev2\nbase1"}
  no_top_file:
    title: A highstate in an environment with no top file fails
    steps:
      - run: result qa '.[]'
        expect: {json: {result: false}, contains: No Top file}
  pinned:
    title: The minion's saltenv option holds for highstates and for single files
    steps:
      - run: result pinned
        expect: {json: {dev: [dev2]}, exact: true}
      - run: result pinned_sls 'states | outcomes'
        expect: {json: {dev1: unchanged}}
  lock_saltenv:
    title: lock_saltenv refuses a run in another environment
    doc: ref/configuration/minion.rst
    steps:
      - run: salt-call --local -c /etc/salt/locked state.apply base1 saltenv=base
        expect: {exit: nonzero, contains: lock_saltenv is enabled, lacks: Succeeded}
  other_top_file:
    title: state.top applies another top file, less what is excluded
    doc: ref/modules/all/salt.modules.state.rst
    steps:
      - run: result other_top 'states | order'
        expect: {stdout: base2}
