title: "A skipped state fails just if a requirement has failed (requisites)"
doc: ref/states/requisites.rst
nodes:
  box:
    files:
      /srv/salt/case.sls: |
        a:
          test.succeed_without_changes:
            - onchanges: [{test: b}]
        b:
          test.succeed_without_changes: []
        c:
          test.succeed_without_changes:
            - prereq: [{test: a}]
steps:
  - run: |
      salt-call --local state.apply case --out=json | jq -rn '[input.local[]] | .[] | select(.__id__ == "c") | .result'
    expect: {json: true}
