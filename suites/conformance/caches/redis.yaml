title: The cache runner and salt-key work on a cache in Redis
doc: ref/runners/all/salt.runners.cache.rst
defaults: package
nodes:
  master:
    pip: [redis, psycopg2-binary]
    master:
      worker_threads: 1
      cache: redis
      cache.redis.host: db
      cache.redis.password: secret
      runner_dirs: [/srv/runners]
    files:
      /srv/runners/batch.py: |
        def calls():
            def call(name, *args):
                return __salt__["cache." + name](*args)

            for bank in ["shop", "attic", "attic/box", "attic-2"]:
                call("store", bank, "a", f"{bank}:old")
                call("store", bank, "a", f"{bank}:a")
                call("store", bank, "b", {"deep": [f"{bank}:b"]})
            seen = [call("fetch", "shop", key) for key in "abc"] + [sorted(call("list", "shop"))]
            call("flush", "shop", "a")
            call("flush", "attic")
            return seen
  # salt-call is enough to fill the cache.
  retired: {minion: {grains: {role: from-retired}}, manual: [minion]}
  kept: {minion: {grains: {role: from-kept}}, manual: [minion]}
  db:
    packages: [redis-server]
    services:
      redis: {run: redis-server --requirepass secret --dir /tmp, port: 6379, user: redis}
    folders:
      /usr/local/bin/stored: tools/stored.sh
setup:
  - run: salt-run batch.calls --out=json >/tmp/calls.json
    expect: {exit: any}
checks:
  store:
    title: The cache gives back the last value stored under a key, and lists a bank's keys
    steps:
      - run: cat /tmp/calls.json
        expect: {json: ["shop:a", {deep: ["shop:b"]}, {}, [a, b]], exact: true}
      - {run: stored 0, node: db, expect: {contains: "shop:b", lacks: ":old"}}
  flush:
    title: cache.flush removes one key, or a bank with the banks inside it, and nothing else
    steps:
      - run: stored 0 | grep -oE '(shop|attic[-/a-z0-9]*):[ab]' | sort | paste -s -d ' '
        node: db
        expect: {stdout: "attic-2:a attic-2:b shop:b"}
  deleted_key:
    title: A minion's cached data goes when its key is deleted, and that of others stays
    doc: ref/configuration/master.rst
    steps:
      - {run: salt-call test.ping, node: retired}
      - {run: salt-call test.ping, node: kept}
      - {run: stored 0, node: db, expect: {contains: [from-retired, from-kept]}}
      - run: salt-key -y -d retired
      - {run: stored 0, node: db, expect: {contains: from-kept, lacks: from-retired}}
