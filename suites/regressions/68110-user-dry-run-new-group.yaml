title: A dry run of user.present accepts a group that an earlier state would create
issue: 68110
nodes:
  box:
    files:
      /srv/salt/staff.sls: |
        builders:
          group.present: []
        ann:
          user.present:
            - groups: [builders]
            - require:
              - group: builders
steps:
  - apply: staff
    test: true
    expect: {changed: [builders, ann]}
