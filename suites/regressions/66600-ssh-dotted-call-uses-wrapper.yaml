title: Under salt-ssh, a template's salt.cp.list_states() sees the master's files, as salt['cp.list_states']() does
issue: 66600
nodes:
  master:
    salt_ssh: {}
    files:
      /srv/salt/show.sls: |
        by_key:
          test.nop:
            - name: by key {{ salt['cp.list_states']() | join(',') or 'nothing' }}
        by_attribute:
          test.nop:
            - name: by attribute {{ salt.cp.list_states() | join(',') or 'nothing' }}
  target:
    ssh: true
setup:
  - run: salt-ssh target state.show_sls show --out=json | tee /tmp/shown
    timeout: 120
    expect: {contains: by key show}
steps:
  - run: cat /tmp/shown
    expect: {contains: by attribute show}
