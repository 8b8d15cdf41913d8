title: salt.grains.get works in a template under salt-ssh
issue: 41794
nodes:
  master:
    salt_ssh: {}
    files:
      /srv/salt/brackets.sls: |
        step:
          test.nop:
            - name: runs-{{ salt['grains.get']('kernel') }}
      /srv/salt/dots.sls: |
        step:
          test.nop:
            - name: runs-{{ salt.grains.get('kernel') }}
  target:
    ssh: true
setup:
  - run: salt-ssh target state.show_sls brackets --out=json
    timeout: 120
    expect:
      contains: runs-Linux
steps:
  - run: salt-ssh target state.show_sls dots --out=json
    expect:
      contains: runs-Linux
