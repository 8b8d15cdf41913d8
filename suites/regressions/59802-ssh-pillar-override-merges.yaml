title: salt-ssh merges a nested pillar override instead of replacing the whole key
issue: 59802
nodes:
  master:
    salt_ssh: {}
    files:
      /srv/pillar/top.sls: |
        base:
          '*': [app]
      /srv/pillar/app.sls: |
        app:
          colour: green
          shape: round
      /srv/salt/show.sls: |
        step:
          test.nop:
            - name: {{ salt['pillar.get']('app:colour', 'lost') }}-{{ salt['pillar.get']('app:shape', 'lost') }}
  target:
    ssh: true
setup:
  - run: salt-ssh target state.apply show --out=json
    timeout: 120
    expect:
      contains: green-round
steps:
  - run: |
      salt-ssh target state.apply show pillar='{"app": {"colour": "red"}}' --out=json
    expect:
      contains: red-round
