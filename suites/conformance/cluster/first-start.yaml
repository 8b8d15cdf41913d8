title: A new cluster forms, whichever of its peers starts first
doc: topics/tutorials/master-cluster.rst
since: 3007.0
x-peer: &peer
  manual: [master]
  shared: [/srv/cluster, /var/cache/salt/master/jobs, /var/cache/salt/master/minions, /var/cache/salt/master/sessions]
  files:
    # Salt makes the peer whose address sorts first the founder, and a lab's addresses come in any order.
    # So each node is asked to start in each role, and does so only in its own.
    /root/start-as: |
      founder=$(printf '%s\n' ${{ address.one }} ${{ address.two }} | LC_ALL=C sort | head -n 1)
      if [ "$2" = "$founder" ]; then role=founder; else role=joiner; fi
      [ "$role" = "$1" ] || exit 0
      salt-master --daemon
      until ss -Hltn | grep -q ':4506 '; do sleep 0.2; done
x-cluster: &cluster
  worker_threads: 1
  cluster_id: lab
  cluster_pki_dir: /srv/cluster/pki
  cluster_election_min: 4000
  cluster_election_max: 8000
nodes:
  one:
    <<: *peer
    master:
      <<: *cluster
      id: ${{ address.one }}
      interface: ${{ address.one }}
      cluster_peers: ["${{ address.two }}"]
  two:
    <<: *peer
    master:
      <<: *cluster
      id: ${{ address.two }}
      interface: ${{ address.two }}
      cluster_peers: ["${{ address.one }}"]
  web:
    manual: [minion]
    minion: {master: one}
checks:
  founder_first:
    title: A new cluster takes jobs when the peer with the lowest address starts first
    setup:
      - &one-founds {run: "bash /root/start-as founder ${{ address.one }}", node: one, timeout: 120}
      - &two-founds {run: "bash /root/start-as founder ${{ address.two }}", node: two, timeout: 120}
      - &one-joins {run: "bash /root/start-as joiner ${{ address.one }}", node: one, timeout: 120}
      - &two-joins {run: "bash /root/start-as joiner ${{ address.two }}", node: two, timeout: 120}
    steps: &job
      - {run: salt --async web test.ping, within: 40, expect: {contains: job ID}}
      # A `start` also gives the other check a new lab, which it needs.
      - {start: web/minion, wait: false}
      - {run: salt -t 3 web test.echo formed --out=json, within: 60, expect: {json: {web: formed}}}
  joiner_first:
    title: A new cluster takes jobs when the peer with the lowest address starts last
    setup: [*one-joins, *two-joins, *one-founds, *two-founds]
    steps: *job
