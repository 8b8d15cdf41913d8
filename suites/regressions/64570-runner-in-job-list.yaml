title: A runner's job is listed in the job cache under its function
issue: 64570
nodes:
  master:
    master: {}
setup:
  - run: salt-run test.arg hello --out=json
    expect:
      json: {args: [hello]}
steps:
  - run: salt-run jobs.list_jobs search_function=runner.test.arg --out=json
    expect:
      json_at:
        '*:Function': runner.test.arg
