title: The file server serves a top file that is a symlink to a place outside file_roots
issue: 66133
nodes:
  box:
    files:
      /opt/config/top.sls: |
        base:
          '*': [app]
      /srv/salt/app.sls: |
        step:
          test.nop: []
    prepare:
      - ln -s /opt/config/top.sls /srv/salt/top.sls
setup:
  - run: salt-call --local state.apply app --out=json
    expect:
      json: {local: {test_|-step_|-step_|-nop: {result: true}}}
steps:
  - run: salt-call --local state.apply --out=json
    expect:
      json: {local: {test_|-step_|-step_|-nop: {result: true}}}
