title: The mine runner reads an entry whose allow_tgt covers the master's own minion
issue: 68188
nodes:
  master:
    master: {}
    minion:
      mine_functions:
        open_word:
          - mine_function: test.echo
          - hello
        guarded_word:
          - mine_function: test.echo
          - allow_tgt: '*'
          - welcome
    files:
      /etc/salt/minion_id: master   # the master derives its own id from this
setup:
  - run: salt master mine.update
  - run: salt master mine.get master guarded_word --out=json
    within: 20
    expect:
      json: {master: {master: welcome}}
  - run: salt-run mine.get master open_word --out=json
    expect:
      json: {master: hello}
steps:
  - run: salt-run mine.get master guarded_word --out=json
    expect:
      json: {master: welcome}
