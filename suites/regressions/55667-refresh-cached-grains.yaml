title: saltutil.refresh_grains picks up a changed grain when grains_cache is on
issue: 55667
nodes:
  box:
    minion:
      file_client: local
      grains_cache: true
      grains_cache_expiration: 86400
    manual: [minion]
    files:
      /etc/salt/grains: 'rack: old-rack'
setup:
  - run: salt-call grains.get rack --out=json
    expect:
      json: {local: old-rack}
  - run: test -s /var/cache/salt/minion/grains.cache.p
  - run: sed -i s/old-rack/new-rack/ /etc/salt/grains
  - run: salt-call saltutil.refresh_grains --out=json
    expect:
      json: {local: true}
steps:
  - run: salt-call grains.get rack --out=json
    expect:
      json: {local: new-rack}
