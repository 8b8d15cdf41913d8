title: A command gets its stdin unchanged with stdin_raw_newlines
issue: 62501
nodes:
  box: {}
steps:
  - run: salt-call --local cmd.run_stdout cat 'stdin=one\ntwo' stdin_raw_newlines=True --out=json
    expect:
      json: {local: 'one\ntwo'}
