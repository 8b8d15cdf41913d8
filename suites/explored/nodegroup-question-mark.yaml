title: "The master expects the minions that the target picks (targeting)"
doc: topics/targeting/compound.rst
nodes:
  master:
    master: {nodegroups: {group1: "web?"}}
  web10:
    minion: {id: web10}
steps:
  - run: |
      jid=$(salt --async -C N@group1 test.ping | grep -oE '[0-9]{20}') || { echo '[]'; exit; }
      salt-run jobs.list_job $jid --out=json | jq -c '.Minions | sort'
    expect: {json: []}
