title: "A state does not run when its requisites are not met (requisites)"
doc: ref/states/requisites.rst
nodes:
  box:
    files:
      /srv/salt/case.sls: |
        a:
          test.succeed_without_changes:
            - prereq: [{test: b}]
        b:
          test.succeed_with_changes:
            - onchanges: [{test: c}]
        c:
          test.succeed_without_changes: []
steps:
  - run: |
      salt-call --local state.apply case --out=json | jq -rn '[input.local[]] | .[] | select(.__id__ == "a") | .comment | select(test("Success!|Failure!|Watch statement fired"))'
    expect: {stdout: ""}
