title: Pillar given on the command line does not stay in the master's pillar cache
issue: 66292
nodes:
  master:
    master:
      pillar_cache: true
    minion:
      id: web
    files:
      /srv/pillar/top.sls: |
        base:
          '*': [app]
      /srv/pillar/app.sls: |
        from_file: always
setup:
  # Nothing is cached for this pillarenv yet, so this call fills the cache.
  - run: |
      salt -t 30 web pillar.items pillarenv=base pillar='{"only_once": "value"}' --out=json
    expect:
      contains: from_file
steps:
  - run: salt -t 30 web pillar.items pillarenv=base --out=json
    expect:
      contains: from_file
      lacks: only_once
