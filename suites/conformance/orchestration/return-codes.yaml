title: salt.function heeds a minion's return code together with its other arguments
doc: ref/states/all/salt.states.saltmod.rst
defaults: package
nodes:
  master:
    master: {timeout: 30}
    minion: {id: web}
    files:
      /srv/salt/excused.sls: "step: {salt.function: [name: cmd.run, tgt: web, arg: [exit 3], fail_minions: [web]]}"
      /srv/salt/batch.sls: "step: {salt.function: [name: cmd.run, tgt: web, arg: [exit 3], batch: 1]}"
checks:
  fail_minions:
    title: fail_minions excuses a minion whose command fails
    steps:
      - run: salt-run state.orchestrate excused --out=json
        expect: {exit: any, json_at: {'data:*:*:result': true}}
  batch:
    title: A command that fails in a batch fails the step
    steps:
      - run: salt-run state.orchestrate batch --out=json
        expect: {exit: any, json_at: {'data:*:*:result': false}}
