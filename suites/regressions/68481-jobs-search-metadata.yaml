title: jobs.list_jobs finds a job by metadata that was given as a keyword argument
issue: 68481
nodes:
  master:
    master: {}
    minion:
      id: web
    files:
      /srv/salt/app.sls: |
        step:
          test.nop: []
setup:
  - run: |
      salt -t 30 web state.apply app metadata='{"ticket": "blue"}' --out=json
    expect:
      json_at:
        'web:*:result': true
  - run: salt-run jobs.list_jobs search_function=state.apply --out=json
    expect:
      contains: blue
steps:
  - run: |
      salt-run jobs.list_jobs search_metadata='{"ticket": "blue"}' --out=json
    expect:
      contains: '"Function": "state.apply"'
