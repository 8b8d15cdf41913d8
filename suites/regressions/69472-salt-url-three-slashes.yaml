title: salt:///path names the same file as salt://path
issue: 69472
nodes:
  box:
    files:
      /srv/salt/app/motd: hello
setup:
  - run: salt-call --local cp.get_file_str salt://app/motd --out=json
    expect:
      json: {local: hello}
steps:
  - run: salt-call --local cp.get_file_str salt:///app/motd --out=json
    expect:
      json: {local: hello}
