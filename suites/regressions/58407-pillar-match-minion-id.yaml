title: match.compound in a pillar template matches against the minion's id
issue: 58407
nodes:
  master:
    master: {}
    minion:
      id: web
    files:
      /srv/pillar/top.sls: |
        base:
          '*': [outcome]
      /srv/pillar/outcome.sls: |
        outcome:
          {{ 'matched' if salt['match.compound']('E@web') else 'missed' }}: present
setup:
  - run: salt web match.compound E@web --out=json
    expect:
      json: {web: true}
steps:
  - run: salt web pillar.keys outcome --out=json
    expect:
      json: {web: [matched]}
