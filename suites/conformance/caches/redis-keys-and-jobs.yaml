title: A master keeps its keys and its jobs in Redis
doc: ref/returners/all/salt.returners.salt_cache.rst
since: 3008.0
defaults: package
nodes:
  master:
    pip: [redis, psycopg2-binary]
    master:
      worker_threads: 1
      cache: redis
      cache.redis.host: db
      cache.redis.password: secret
      keys.cache_driver: redis
      master_job_cache: salt_cache
  web:
    key: pending
    manual: [minion]
    minion: {acceptance_wait_time: 1}
  db:
    packages: [redis-server]
    services:
      redis: {run: redis-server --requirepass secret --dir /tmp, port: 6379, user: redis}
    folders:
      /usr/local/bin/stored: tools/stored.sh
setup:
  - {start: web/minion, wait: false}
  - {event: salt/auth, data: {id: web, act: pend}, within: 60}
  - run: salt-key -y -a web
  - {event: salt/minion/web/start, within: 60}
  - run: salt -t 30 --show-jid 'w*' cmd.run 'echo $((6 * 7))nd' | grep -oE '[0-9]{20}'
    save: JID
    expect: {exit: any}
checks:
  keys:
    title: With keys.cache_driver, a key that is accepted is in that cache, and in no file
    doc: topics/performance/mmap_cache.rst
    steps:
      - {run: sed -n 3p /etc/salt/pki/minion/minion.pub, node: web, save: KEY}
      - {run: stored 0 | grep -F -- "$KEY", node: db, expect: {contains: accepted}}
      - {run: grep -rlF -- "$KEY" /etc/salt/pki/master, expect: {exit: 1}}
  returns:
    title: With salt_cache, a job's return is in Redis, where jobs.lookup_jid finds it
    steps:
      - {run: stored 0 | grep jobs/returns/$JID, node: db, within: 20, expect: {contains: 42nd}}
      - {run: salt-run jobs.lookup_jid $JID --out=json, expect: {json: {web: 42nd}}}
  job:
    title: With salt_cache, jobs.list_job gives the target and the arguments of a job that has returned
    steps:
      - run: salt-run jobs.list_job $JID --out=json
        expect: {json: {Target: w*, Arguments: ["echo $((6 * 7))nd"], Result: {web: {return: 42nd}}}}
