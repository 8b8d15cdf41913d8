title: Two masters with shared storage serve a minion through HAProxy
doc: topics/tutorials/master-cluster.rst
since: 3007.0
defaults: package
x-peer: &peer
  manual: [master]
  shared: [/srv/cluster, /var/cache/salt/master/jobs, /var/cache/salt/master/minions, /var/cache/salt/master/sessions]
  prepare:
    - "chown salt: /var/cache/salt/master/*"
    # The peers count as having joined. A new cluster on 3008 forms only if the peer with the lowest
    # address starts first, and a lab's addresses come in any order.
    - touch /var/cache/salt/master/.cluster_joined.{${{ address.one }},${{ address.two }}}
x-cluster: &cluster
  worker_threads: 1
  cluster_id: lab
  cluster_pki_dir: /srv/cluster/pki
  # In milliseconds. With the defaults, a cluster on a busy machine may never become ready.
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
  balancer:
    packages: [haproxy]
    folders: {/etc/haproxy/lab.cfg: tools/haproxy.cfg}
    services:
      haproxy: {run: haproxy -db -f /etc/haproxy/lab.cfg, port: 4505}
  web:
    manual: [minion]
    minion: {master: balancer, acceptance_wait_time: 2}
setup:
  # On 3008, a peer takes no job until a majority is up.
  - {start: one/master, wait: false}
  - {run: ss -Hltn, within: 120, expect: {contains: ":4506 "}}
  - {start: two/master, timeout: 120}
  - {start: web/minion, timeout: 120}
checks:
  jobs:
    title: A job from either peer reaches the minion, and both peers see its return
    steps:
      - {run: salt -t 30 web test.echo first --out=json, expect: {json: {web: first}}}
      - {event: salt/job/*/ret/web, node: two, data: {return: first}}
      - {run: salt -t 30 web test.echo second --out=json, node: two, expect: {json: {web: second}}}
      - {event: salt/job/*/ret/web, node: one, data: {return: second}}
  job_cache:
    title: A job that one peer has published can be looked up on the other
    steps:
      - {run: "salt --async web test.echo kept | grep -oE '[0-9]{20}'", save: JID}
      - {event: salt/job/$JID/ret/web, node: two, within: 60}
      - {run: salt-run jobs.lookup_jid "$JID" --out=json, node: two, within: 20, expect: {json: {web: kept}}}
  cluster_key:
    title: The minion is given the cluster's public key, not that of a peer
    doc: ref/configuration/master.rst
    steps:
      - {run: openssl pkey -pubin -in /srv/cluster/pki/cluster.pub, save: KEY}
      - {run: openssl pkey -pubin -in /etc/salt/pki/minion/minion_master.pub, node: web, expect: {stdout: "${{ KEY }}"}}
