title: Grains are collected afresh when their cache file is cut short
issue: 68678
nodes:
  box:
    minion:
      grains_cache: true
      grains_cache_expiration: 86400
    manual: [minion]
setup:
  - run: salt-call --local grains.get kernel --out=json
    expect:
      json: {local: Linux}
  - run: test -s /var/cache/salt/minion/grains.cache.p && truncate -s 100 /var/cache/salt/minion/grains.cache.p
steps:
  - run: salt-call --local grains.get kernel --out=json
    expect:
      json: {local: Linux}
