title: A master in a cluster listens for its peers on cluster_pool_port
issue: 69877
since: "3008.0"
nodes:
  one:
    manual: [master]
    prepare: [mkdir -p /srv/cluster-pki]
    master:
      id: ${{ address.one }}
      interface: ${{ address.one }}
      cluster_id: lab
      cluster_peers: ["${{ address.two }}"]
      cluster_pki_dir: /srv/cluster-pki
      cluster_secret: lab-only
      cluster_isolated_filesystem: true
      cluster_pool_port: 4530
  two: {}
setup:
  # The port is open before the cluster forms. Whether it forms depends on which peer starts first, so do not wait for that.
  - {start: one/master, wait: false}
  - {run: ss -Hltn, within: 120, expect: {contains: ":4506 "}}
steps:
  - run: ss -Hltn
    within: 5
    expect: {contains: ":4530 "}
