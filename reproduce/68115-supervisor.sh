#!/bin/bash
# Salt #68115: a root supervisor stays above a minion that has a user.
# Usage: 68115-supervisor.sh [RELEASE]. Exits 1 with the bug, 0 without, 125 if it cannot tell.
lab=$(salt-assay up - --salt "${1:-latest}" <<'END'
nodes:
  master: {master: {}}
  web: {minion: {user: salt}}
END
) || exit 125
trap 'salt-assay down "$lab"' EXIT

processes=$(salt-assay exec "$lab" web -- ps -eww -o user=,args= | grep salt-minion) || exit 125
echo "$processes"
! grep -q ^root <<<"$processes"
