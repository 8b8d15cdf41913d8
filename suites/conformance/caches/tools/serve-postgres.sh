#!/bin/bash
# Usage: serve-postgres DATABASE=RETURNER... Runs PostgreSQL with new databases, each with the tables that its returner's manual asks for.
set -eu
PATH=$(echo /usr/lib/postgresql/*/bin):$PATH
export PGDATA=/tmp/postgres
initdb --no-sync --encoding UTF8 --locale C --auth-local trust --auth-host password
echo 'host all all all password' >>$PGDATA/pg_hba.conf
perform() { postgres --single -F -c exit_on_error=on "$1"; }

echo "CREATE ROLE salt LOGIN PASSWORD 'secret'" | perform postgres
for each; do
    echo "CREATE DATABASE ${each%=*} OWNER salt" | perform postgres
    stamp='timestamptz DEFAULT now()'
    type=text
    [ "${each#*=}" != pgjsonb ] || type=jsonb
    jids="load $type NOT NULL"
    returns="success varchar(10) NOT NULL, full_ret $type NOT NULL, alter_time $stamp"
    if [ "${each#*=}" = postgres_local_cache ]; then
        jids="started $stamp$(printf ', %s text NOT NULL' tgt_type cmd tgt kwargs ret username arg fun)"
        returns="success boolean, added $stamp"
    fi
    perform "${each%=*}" <<SQL
SET ROLE salt
CREATE TABLE jids (jid varchar(20) PRIMARY KEY, $jids)
CREATE TABLE salt_returns (fun varchar(50) NOT NULL, jid text NOT NULL, return $type NOT NULL, id text NOT NULL, $returns)
CREATE TABLE salt_events (id serial, tag varchar(255) NOT NULL, data $type NOT NULL, alter_time $stamp, master_id text NOT NULL)
SQL
done
exec postgres -F -h '*'
