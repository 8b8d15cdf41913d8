title: The yaml outputter prints the states of state.show_sls
issue: 66594
nodes:
  box:
    files:
      /srv/salt/app.sls: |
        greet:
          cmd.run:
            - name: echo hello
steps:
  - run: salt-call --local state.show_sls app --out=yaml
    expect:
      matches: ['^local:\n  greet:$', '^ +- name: echo hello$']
