title: A master in a cluster listens for its peers on cluster_pool_port
issue: 69877
since: "3008.0"
x-cluster: &cluster
  cluster_id: lab
  cluster_pki_dir: /srv/cluster-pki
  cluster_secret: lab-only
  cluster_isolated_filesystem: true
  cluster_pool_port: 4530
nodes:
  one:
    prepare: [mkdir -p /srv/cluster-pki]
    master:
      <<: *cluster
      id: ${{ address.one }}
      interface: ${{ address.one }}
      cluster_peers: ["${{ address.two }}"]
  two:
    prepare: [mkdir -p /srv/cluster-pki]
    master:
      <<: *cluster
      id: ${{ address.two }}
      interface: ${{ address.two }}
      cluster_peers: ["${{ address.one }}"]
steps:
  - run: ss -Hltn
    within: 5
    expect: {contains: ":4530 "}
