title: A state whose onchanges target fails is skipped, and does not fail itself
issue: 69661
doc: ref/states/requisites.rst
nodes:
  box:
    files:
      /srv/salt/site.sls: |
        config:
          test.fail_without_changes
        reload:
          test.succeed_with_changes:
            - onchanges: [config]
steps:
  - apply: site
    expect:
      failed: [config]
      changed: []
