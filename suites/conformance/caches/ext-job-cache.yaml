title: Minions write their returns to PostgreSQL themselves
doc: topics/jobs/external_cache.rst
defaults: package
nodes:
  master:
    pip: [redis, psycopg2-binary]
    master:
      worker_threads: 1
      ext_job_cache: postgres
      returner.postgres.host: db
      returner.postgres.passwd: secret
  web:
    pip: [redis, psycopg2-binary]
    minion:
      returner.postgres.host: db
      returner.postgres.passwd: secret
      returner.pgjsonb.host: db
      returner.pgjsonb.pass: secret
      returner.pgjsonb.db: usual
      alternative.pgjsonb.db: other
  db:
    packages: [postgresql]
    services:
      postgres: {run: serve-postgres salt=postgres usual=pgjsonb other=pgjsonb, port: 5432, user: postgres}
    folders:
      /usr/local/bin/serve-postgres: tools/serve-postgres.sh
      /usr/local/bin/sql: tools/sql.sh
# On 3007.17 a returner is called 30 s late, which `daemons::minion-options::job_ends` shows.
checks:
  ext_job_cache:
    title: With ext_job_cache, the master stores the job, the minion its return, and the jobs runner finds both
    steps:
      - {run: "salt --async 'w*' test.echo outside | grep -oE '[0-9]{20}'", save: JID}
      - run: sql salt "SELECT id, return FROM salt_returns WHERE jid = '$JID'"
        node: db
        within: 60
        expect: {stdout: 'web|"outside"'}
      - run: salt-run jobs.list_job $JID --out=json
        expect: {json: {Target: w*, Arguments: [outside], Result: {web: {return: outside}}}}
  return_config:
    title: With --return_config alternative, pgjsonb takes the options that begin with alternative.pgjsonb
    doc: ref/returners/all/salt.returners.pgjsonb.rst
    steps:
      - run: salt --async web test.echo elsewhere --return pgjsonb --return_config alternative
      - run: for name in usual other; do sql $name "SELECT current_database() FROM salt_returns"; done | grep . | tee /tmp/where
        node: db
        within: 60
        expect: {matches: usual|other}
      - {run: cat /tmp/where, node: db, expect: {stdout: other}}
