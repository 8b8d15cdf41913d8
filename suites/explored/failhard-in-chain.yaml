title: "Every state gets a result (requisites)"
doc: ref/states/requisites.rst
nodes:
  box:
    files:
      /srv/salt/case.sls: |
        a:
          test.succeed_without_changes:
            - require: [{test: b}]
        b:
          test.succeed_without_changes:
            - require: [{test: c}]
        c:
          test.fail_without_changes:
            - failhard: true
steps:
  - run: |
      salt-call --local state.apply case --out=json | jq -rn '[input.local[]] | any(.__id__)'
    expect: {json: true}
