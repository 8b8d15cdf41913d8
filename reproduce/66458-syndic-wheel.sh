#!/bin/bash
# Salt #66458: key.gen_accept on a syndic fails if a private key of that name was left behind.
# Usage: 66458-syndic-wheel.sh [RELEASE]. Exits 1 with the bug, 0 without, 125 if it cannot tell.
lab=$(salt-assay up - --salt "${1:-latest}" <<'END'
nodes:
  top: {master: {}}
  syndic1: {master: {}, minion: {}, syndic: top}
setup:
  - {node: syndic1, run: openssl genrsa -out /etc/salt/pki/master/stale.pem 2048}
END
) || exit 125
trap 'salt-assay down "$lab"' EXIT

result=$(salt-assay exec "$lab" top -- timeout 90 \
    salt-run salt.execute syndic1 saltutil.wheel arg='[key.gen_accept, stale]' timeout=30 --out=json)
grep -oE '\w+Error: [^\\]*' <<<"$result"
grep -q 'PUBLIC KEY' <<<"$result"
