title: A cluster goes on without a peer, and takes it back
doc: topics/tutorials/master-cluster.rst
since: 3007.0
defaults: package
x-peer: &peer
  manual: [master]
  shared: [/srv/cluster, /var/cache/salt/master/jobs, /var/cache/salt/master/minions, /var/cache/salt/master/sessions]
  prepare:
    - "chown salt: /var/cache/salt/master/*"
    # The peers count as having joined, for the reason that basics.yaml gives.
    - touch /var/cache/salt/master/.cluster_joined.{${{ address.one }},${{ address.two }}}
x-cluster: &cluster
  worker_threads: 1
  gather_job_timeout: 2
  cluster_id: lab
  cluster_pki_dir: /srv/cluster/pki
  cluster_election_min: 1000
nodes:
  one:
    <<: *peer
    master:
      <<: *cluster
      id: ${{ address.one }}
      interface: ${{ address.one }}
      cluster_peers: ["${{ address.two }}"]
      # This peer in effect never stands for election. On 3008, a restarted peer that wins one takes no job,
      # which `all_restarted` shows, and which would fail the other checks by chance.
      cluster_election_max: 1000000000
  two:
    <<: *peer
    master:
      <<: *cluster
      id: ${{ address.two }}
      interface: ${{ address.two }}
      cluster_peers: ["${{ address.one }}"]
      cluster_election_max: 2000
  balancer:
    packages: [haproxy]
    folders: {/etc/haproxy/lab.cfg: tools/haproxy.cfg}
    # A minion is sent to `one` whenever that is up.
    prepare: [sed -i s/roundrobin/first/ /etc/haproxy/lab.cfg]
    services:
      haproxy: {run: haproxy -db -f /etc/haproxy/lab.cfg, port: 4505}
  web:
    manual: [minion]
    minion: &minion {master: balancer, acceptance_wait_time: 2, recon_default: 500, recon_max: 500}
  late:
    manual: [minion]
    minion: *minion
    key: pending
setup:
  - {start: one/master, wait: false}
  - &listens {run: ss -Hltn, within: 120, expect: {contains: ":4506 "}}
  - {start: two/master, timeout: 120}
x-start-web: &start-web {start: web/minion, timeout: 120}
# A job that is published before the minion has connected again is lost, so this one is repeated.
x-job: &job {run: salt -t 3 web test.echo alone --out=json, node: two, within: 60, expect: {json: {web: alone}}}
checks:
  peer_down:
    title: When the peer to which a minion is connected dies, the minion takes jobs from the other
    setup:
      - *start-web
      - {run: ss -Htn state established 'sport = :4505', within: 30, expect: {contains: "${{ address.balancer }}"}}
    steps:
      - kill: one/master
      - *job
  peer_back:
    title: A peer that comes back publishes, gets returns, and knows a key that was accepted meanwhile
    steps:
      - stop: one/master
      - {start: late/minion, timeout: 120}
      - {run: salt-key -y -a late, node: two}
      - {run: salt -t 3 late test.echo down --out=json, node: two, within: 60, expect: {json: {late: down}}}
      - {start: one/master, timeout: 120}
      # The minion is still connected to the other peer, so the job must go through that.
      - {run: salt -t 30 late test.echo back --out=json, expect: {json: {late: back}}}
      - stop: two/master
      - {run: salt -t 3 late test.echo alone --out=json, within: 60, expect: {json: {late: alone}}}
  peer_unreachable:
    title: Jobs go on when a dead peer's machine stops answering too
    setup:
      - kill: one/master
      - *start-web
      - *job
    steps:
      - cut: [one, two]
      - {run: salt -t 10 web test.echo cut --out=json, node: two, timeout: 30, expect: {json: {web: cut}}}
  all_restarted:
    title: A cluster takes jobs again after all its peers have been down
    steps:
      - stop: one/master
      - stop: two/master
      - {start: one/master, wait: false}
      - {start: two/master, wait: false}
      - *listens
      - {<<: *listens, node: two}
      - {run: salt --async web test.ping, node: two, within: 20, expect: {contains: job ID}}
