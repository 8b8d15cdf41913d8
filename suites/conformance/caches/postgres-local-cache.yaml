title: A master keeps its jobs in PostgreSQL with postgres_local_cache
doc: ref/returners/all/salt.returners.postgres_local_cache.rst
defaults: package
nodes:
  master:
    pip: [redis, psycopg2-binary]
    master:
      worker_threads: 1
      master_job_cache: postgres_local_cache
      master_job_cache.postgres.host: db
      master_job_cache.postgres.user: salt
      master_job_cache.postgres.passwd: secret
      master_job_cache.postgres.db: jobs
      master_job_cache.postgres.port: 5432
  web: {minion: {grains: {ports: [80, 443]}}}
  db:
    packages: [postgresql]
    services:
      postgres: {run: serve-postgres jobs=postgres_local_cache, port: 5432, user: postgres}
    folders:
      /usr/local/bin/serve-postgres: tools/serve-postgres.sh
      /usr/local/bin/sql: tools/sql.sh
setup:
  - run: salt -t 30 --show-jid 'w*' grains.get ports | awk '/^jid/ {print $2}'
    save: JID
    expect: {exit: any}
checks:
  stored:
    title: A job and its return are written to the database
    steps:
      - run: sql jobs "SELECT tgt, jids.fun, arg, id, success FROM jids JOIN salt_returns USING (jid) WHERE jid = '$JID'"
        node: db
        within: 20
        expect: {stdout: 'w*|grains.get|["ports"]|web|t'}
  lookup:
    title: jobs.lookup_jid gives back the data that the minion returned
    doc: topics/jobs/external_cache.rst
    steps:
      - run: salt-run jobs.lookup_jid $JID --out=json
        expect: {json: {web: [80, 443]}}
