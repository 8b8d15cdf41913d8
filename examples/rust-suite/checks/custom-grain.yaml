title: A grain in /etc/salt/grains reaches the minion
nodes:
  web:
    files:
      /etc/salt/grains: "team: platform"
steps:
  - run: salt-call --local grains.get team
    expect: {contains: platform}
