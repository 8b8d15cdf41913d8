title: A master with ipv6 and the TCP transport starts and takes a job
issue: 66567
nodes:
  master:
    master: {transport: tcp, ipv6: true, interface: "::"}
    manual: [master]
setup:
  # On a kernel with no IPv6, a failure would say nothing about Salt.
  - run: ip -6 address show dev lo
    expect:
      contains: ::1/128
steps:
  - start: master/master
