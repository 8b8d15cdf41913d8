title: A master keeps its minion data in Redis
doc: ref/cache/all/salt.cache.redis_cache.rst
defaults: package
nodes:
  master:
    pip: [redis, psycopg2-binary]
    master:
      worker_threads: 1
      cache: redis
      cache.redis.host: db
      cache.redis.port: 6379
      cache.redis.db: '3'
      cache.redis.password: secret
    files:
      /srv/pillar/top.sls: "base: {web: [data]}"
      /srv/pillar/data.sls: "motto: from-pillar"
  web:
    minion:
      grains: {role: from-grains}
  db:
    packages: [redis-server]
    services:
      redis: {run: redis-server --requirepass secret --dir /tmp, port: 6379, user: redis}
    folders:
      /usr/local/bin/stored: tools/stored.sh
checks:
  minion_data:
    title: A minion's grains and pillar are in the configured database, and in none of the master's files
    steps:
      - {run: stored 3, node: db, expect: {contains: [from-grains, from-pillar]}}
      - {run: grep -rl from-grains /var/cache/salt/master, expect: {exit: 1}}
  targeting:
    title: The master knows from the cached grains which minions a target leaves out
    doc: ref/configuration/master.rst
    steps:
      - {run: "salt -t 30 -G role:from-grains test.ping --out=json", expect: {json: {web: true}}}
      - {run: "salt -G role:other test.ping", expect: {exit: nonzero, contains: No minions matched}}
  mine:
    title: What a minion sends to the mine goes to Redis, and comes back from there
    doc: topics/mine/index.rst
    steps:
      - run: salt -t 30 web mine.send greeting mine_function=test.echo from-mine
      - {run: stored 3, node: db, within: 20, expect: {contains: from-mine}}
      - {run: salt -t 30 web mine.get web greeting --out=json, expect: {json: {web: {web: from-mine}}}}
