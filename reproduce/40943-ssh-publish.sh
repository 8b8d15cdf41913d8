#!/bin/bash
# Salt #40943: a salt-ssh target cannot publish to an ordinary minion.
# Usage: 40943-ssh-publish.sh [RELEASE]. Exits 1 with the bug, 0 without, 125 if it cannot tell.
lab=$(salt-assay up - --salt "${1:-latest}" <<'END'
nodes:
  master: {master: {peer: {target: [test.echo]}}}
  web: {minion: {}}
  target: {ssh: true}
setup:
  - {run: salt-ssh target test.ping, timeout: 120}
END
) || exit 125
trap 'salt-assay down "$lab"' EXIT

result=$(salt-assay exec "$lab" master -- timeout 90 \
    salt-ssh target publish.publish web test.echo hello regular_minions=True ssh_minions=False --out=json)
echo "$result"
grep -q '"web": "hello"' <<<"$result"
