title: A master keeps its jobs and events in PostgreSQL with pgjsonb
doc: ref/returners/all/salt.returners.pgjsonb.rst
defaults: package
nodes:
  master:
    pip: [redis, psycopg2-binary]
    master:
      worker_threads: 1
      master_job_cache: pgjsonb
      event_return: pgjsonb
      returner.pgjsonb.host: db
      returner.pgjsonb.pass: secret
      keep_jobs_seconds: 3600
      archive_jobs: true
      loop_interval: 2
  web: {minion: {}}
  db:
    packages: [postgresql]
    services:
      postgres: {run: serve-postgres salt=pgjsonb, port: 5432, user: postgres}
    folders:
      /usr/local/bin/serve-postgres: tools/serve-postgres.sh
      /usr/local/bin/sql: tools/sql.sh
setup:
  - run: salt -t 30 --show-jid 'w*' test.arg 7 colour=rød | awk '/^jid/ {print $2}'
    save: JID
    expect: {exit: any}
checks:
  returns:
    title: With master_job_cache, the master writes each return to the database, as JSON
    steps:
      - run: sql salt "SELECT id, fun, success, return->'args', return->'kwargs'->>'colour' FROM salt_returns WHERE jid = '$JID'"
        node: db
        within: 20
        expect: {stdout: "web|test.arg|true|[7]|rød"}
  lookup:
    title: The jobs runner reads from the database
    doc: topics/jobs/external_cache.rst
    steps:
      - run: |
          sql salt "INSERT INTO jids VALUES ('20200101000000000000', '{\"fun\": \"test.echo\"}');
            INSERT INTO salt_returns VALUES ('test.echo', '20200101000000000000', '[1]', 'far', 'true', '{\"return\": [1]}')"
        node: db
      - {run: salt-run jobs.lookup_jid 20200101000000000000 --out=json, expect: {json: {far: [1]}}}
  events:
    title: With event_return, the master writes each event to the database, with its tag and data
    steps:
      - run: sql salt "SELECT tag, data->>'fun' FROM salt_events WHERE tag ~ '$JID/(new|ret)' ORDER BY tag"
        node: db
        within: 20
        expect: {stdout: "salt/job/${{ JID }}/new|test.arg\nsalt/job/${{ JID }}/ret/web|test.arg"}
  archive_jobs:
    title: With archive_jobs, a job older than keep_jobs_seconds moves to the archive tables, and a younger one stays
    steps:
      - run: |
          sql salt "INSERT INTO jids VALUES ('70', '{}'), ('50', '{}');
            INSERT INTO salt_returns SELECT 'test.ping', jid, '1', 'aged', 'true', '{}', now() - (jid || ' minutes')::interval
            FROM jids WHERE length(jid) = 2"
        node: db
      - run: for table in {jids,salt_returns}{,_archive}; do echo $table $(sql salt "SELECT jid FROM $table WHERE length(jid) = 2"); done
        node: db
        within: 30
        expect: {stdout: "jids 50\njids_archive 70\nsalt_returns 50\nsalt_returns_archive 70"}
  job:
    title: jobs.list_job gives the target and the arguments of a job that has returned
    doc: topics/jobs/external_cache.rst
    setup:
      - {run: sql salt "SELECT id FROM salt_returns WHERE jid = '$JID'", node: db, within: 20, expect: {stdout: web}}
    steps:
      - run: salt-run jobs.list_job $JID --out=json
        expect: {json: {Function: test.arg, Target: w*, Arguments: [7, {colour: rød}]}}
