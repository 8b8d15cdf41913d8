title: "The master expects the minions that the target picks (targeting)"
doc: topics/targeting/compound.rst
nodes:
  master:
    master: {nodegroups: {group1: "G;@address;host:80"}}
  web1:
    minion: {id: web1, grains: {address: "host:80"}}
steps:
  - run: |
      jid=$(salt --async -C N@group1 test.ping | grep -oE '[0-9]{20}') || { echo '[]'; exit; }
      salt-run jobs.list_job $jid --out=json | jq -c '.Minions | sort'
    expect: {json: [web1]}
