title: One saltutil.refresh_pillar gives a proxy minion's execution modules the new pillar
issue: 59393
nodes:
  master:
    master: {}
    files:
      /srv/pillar/top.sls: |
        base:
          '*': [app]
      /srv/pillar/app.sls: |
        app: {before: present}
  device:
    proxy: {}
setup:
  - run: salt device pillar.keys app --out=json
    expect:
      json: {device: [before]}
  - run: |
      echo 'app: {after: present}' >/srv/pillar/app.sls
  - run: salt device saltutil.refresh_pillar --out=json
    expect:
      json: {device: true}
steps:
  - run: salt device pillar.keys app --out=json
    within: 15
    expect:
      json: {device: [after]}
