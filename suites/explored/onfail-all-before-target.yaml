title: "Every state gets a result (requisites)"
doc: ref/states/requisites.rst
nodes:
  box:
    files:
      /srv/salt/case.sls: |
        a:
          test.succeed_without_changes:
            - onfail_all: [{test: b}]
        b:
          test.succeed_without_changes: []
steps:
  - run: |
      salt-call --local state.apply case --out=json | jq -rn '[input.local[]] | map(.__id__ | select(length == 1)) | sort | join(" ")'
    expect: {stdout: a b}
