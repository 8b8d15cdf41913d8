#!/bin/bash
# Salt #55275: a publisher_acl user cannot read their own job's result.
# Usage: 55275-job-lookup.sh [RELEASE]. Exits 1 with the bug, 0 without, 125 if it cannot tell.
lab=$(salt-assay up - --salt "${1:-latest}" <<'END'
nodes:
  master: {master: {publisher_acl: {operator1: ['.*']}}, users: [operator1]}
  web: {minion: {}}
setup:
  - run: chmod 755 /var/{cache,run}/salt/master /var/cache/salt/master/jobs && chmod -R a+rwX /var/log/salt
  - {user: operator1, run: "salt --async web test.echo hello | grep -oE '[0-9]{20}' >/tmp/jid"}
  - {run: salt-run jobs.lookup_jid $(cat /tmp/jid), expect: {contains: hello}, within: 30}
END
) || exit 125
trap 'salt-assay down "$lab"' EXIT

jid=$(salt-assay exec "$lab" master -- cat /tmp/jid) || exit 125
salt-assay exec "$lab" master --user operator1 -- timeout 60 salt-run jobs.lookup_jid "$jid" | grep hello
