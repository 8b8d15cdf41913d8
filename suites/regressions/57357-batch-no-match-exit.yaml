title: In batch mode too, salt exits 2 if its target matches no minion
issue: 57357
nodes:
  master: {master: {}}
setup:
  - run: salt nobody test.ping
    expect: {exit: 2, contains: No minions matched the target}
steps:
  - run: salt --batch-size 1 nobody test.ping; echo "status $?"
    expect: {contains: [No minions matched the target, status 2]}
