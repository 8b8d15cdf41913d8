title: module.run fails if its function returns a mapping whose result is false
issue: 65842
nodes:
  box:
    files:
      /srv/salt/calls.sls: |
        accepted:
          module.run:
            - test.echo:
              - text: {result: true}
        refused:
          module.run:
            - test.echo:
              - text: {result: false}
steps:
  - run: salt-call --local state.apply calls --out=json | jq -r '.local[] | "\(.__id__) \(.result)"' | sort
    expect:
      stdout: |-
        accepted true
        refused false
