title: The last environment in env_order wins when pillar environments disagree
issue: 68785
nodes:
  box:
    minion:
      top_file_merging_strategy: merge_all
      env_order: [base, general, special]
      pillar_roots:
        base: [/srv/pillar/base]
        special: [/srv/pillar/special]
        general: [/srv/pillar/general]
    manual: [minion]
    files:
      # One top file, so that the order without env_order is fixed, and is the opposite.
      /srv/pillar/base/top.sls: |
        special:
          '*': [app]
        general:
          '*': [app]
      /srv/pillar/general/app.sls: |
        winner: general
        loaded: {general: present}
      /srv/pillar/special/app.sls: |
        winner: special
        loaded: {special: present}
setup:
  - run: salt-call --local pillar.keys loaded --out=json
    expect:
      contains: ['"general"', '"special"']
steps:
  # Matched, not printed: 3008 masks pillar values in output.
  - run: salt-call --local match.pillar winner:special --out=json
    expect:
      json: {local: true}
