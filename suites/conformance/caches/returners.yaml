title: salt-call writes returns to PostgreSQL, and the ret module reads them
doc: ref/modules/all/salt.modules.ret.rst
defaults: package
nodes:
  box:
    pip: [redis, psycopg2-binary]
    files:
      /etc/salt/minion: |
        id: box
        returner.postgres.host: db
        returner.postgres.passwd: secret
        returner.postgres.db: plain
        returner.pgjsonb.host: db
        returner.pgjsonb.pass: secret
  db:
    packages: [postgresql]
    services:
      postgres: {run: serve-postgres salt=pgjsonb plain=postgres, port: 5432, user: postgres}
    folders:
      /usr/local/bin/serve-postgres: tools/serve-postgres.sh
      /usr/local/bin/sql: tools/sql.sh
setup:
  - run: for word in first "it's last"; do salt-call --local test.echo "$word" --return pgjsonb,postgres; done
    expect: {exit: any}
checks:
  stored:
    title: Each returner that --return names writes the return to its own database
    doc: ref/returners/index.rst
    steps:
      - run: for name in salt plain; do sql $name "SELECT id, fun, return FROM salt_returns ORDER BY jid"; done | paste -s -d ' '
        node: db
        expect:
          stdout: box|test.echo|"first" box|test.echo|"it's last" box|test.echo|"first" box|test.echo|"it's last"
  get_fun_pgjsonb:
    title: ret.get_fun gives each minion's last return of a function, from pgjsonb
    steps:
      - run: salt-call --local ret.get_fun pgjsonb test.echo --out=json
        expect: {json: {local: {box: {return: it's last}}}}
  get_fun_postgres:
    title: ret.get_fun gives each minion's last return of a function, from postgres
    steps:
      - run: salt-call --local ret.get_fun postgres test.echo --out=json
        expect: {json: {local: {box: {return: it's last}}}}
