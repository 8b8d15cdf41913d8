title: A master keeps its keys in Redis
doc: topics/performance/mmap_cache.rst
since: 3008.0
defaults: package
nodes:
  master:
    pip: [redis, psycopg2-binary]
    master:
      worker_threads: 1
      auto_accept: true
      keys.cache_driver: redis
      cache.redis.host: db
      cache.redis.password: secret
  web: {minion: {}, key: pending, manual: [minion]}
  db:
    packages: [redis-server]
    services:
      redis: {run: redis-server --requirepass secret --dir /tmp, port: 6379, user: redis}
    folders:
      /usr/local/bin/stored: tools/stored.sh
setup:
  - run: salt-call test.ping --out=txt >/tmp/ping.txt 2>&1
    node: web
    expect: {exit: any}
checks:
  stored:
    title: With keys.cache_driver, an accepted key is in that cache, and in no file
    steps:
      - {run: sed -n 3p /etc/salt/pki/minion/minion.pub, node: web, save: KEY}
      - {run: stored 0 | grep -F -- "$KEY", node: db, expect: {contains: accepted}}
      - {run: grep -rlF -- "$KEY" /etc/salt/pki/master, expect: {exit: 1}}
  # The docstring of Key.list_keys promises this of any driver.
  listed:
    title: salt-key lists the keys that are in Redis
    steps:
      - {run: salt-key --out=json, expect: {json: {minions: [web]}}}
  minion_works:
    title: A minion whose key is in Redis is served by the master
    steps:
      - {run: cat /tmp/ping.txt, node: web, expect: {contains: "local: True"}}
