title: A master keeps its jobs in Redis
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
      master_job_cache: salt_cache
  web: {minion: {}}
  db:
    packages: [redis-server]
    services:
      redis: {run: redis-server --requirepass secret --dir /tmp, port: 6379, user: redis}
    folders:
      /usr/local/bin/stored: tools/stored.sh
setup:
  - run: salt -t 30 --show-jid 'w*' cmd.run 'echo $((6 * 7))nd' | awk '/^jid/ {print $2}'
    save: JID
    expect: {exit: any}
checks:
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
