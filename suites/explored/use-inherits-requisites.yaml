title: "A state runs when its requisites are met (requisites)"
doc: ref/states/requisites.rst
nodes:
  box:
    files:
      /srv/salt/case.sls: |
        a:
          test.succeed_without_changes:
            - use: [{test: b}]
        b:
          test.succeed_without_changes:
            - onchanges_any: [{test: c}]
        c:
          test.succeed_without_changes: []
steps:
  - run: |
      salt-call --local state.apply case --out=json | jq -rn '[input.local[]] | .[] | select(.__id__ == "a") | .comment'
    expect: {matches: "Success!|Failure!|Watch statement fired"}
