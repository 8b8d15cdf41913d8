title: "mod_watch is called just if a watched state has changed (requisites)"
doc: ref/states/requisites.rst
nodes:
  box:
    files:
      /srv/salt/case.sls: |
        a:
          test.succeed_without_changes:
            - parallel: true
            - watch: [{test: b}]
        b:
          test.succeed_with_changes: []
steps:
  - run: |
      salt-call --local state.apply case --out=json | jq -rn '[input.local[]] | .[] | select(.__id__ == "a") | .comment'
    expect: {contains: Watch statement fired}
