title: With --async, the master drives a batch, and the batch runner shows and stops it
doc: ref/runners/all/salt.runners.batch.rst
since: 3008.0
defaults: package
nodes:
  master:
    master: {worker_threads: 1, timeout: 30}
    minion: {id: web1}
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    files:
      /usr/local/bin/gated: &gated
        mode: 0755
        content: |
          #!/bin/sh
          # gated NAME works until /tmp/NAME.go exists.
          touch /tmp/$1.began
          until test -e /tmp/$1.go; do sleep 0.3; done
          echo through $1
      /usr/local/bin/begin:
        mode: 0755
        content: |
          #!/bin/sh
          # begin ARGUMENT... starts a batch and prints its job id.
          salt -t 120 --async "$@" | sed -n 's/^Executed batch command with job ID: //p' | grep .
      /srv/prelude.py: |
        import salt.client, salt.config, salt.runner

        local = salt.client.LocalClient()
        runner = salt.runner.RunnerClient(salt.config.client_config("/etc/salt/master"))
        def run(function, *args, **kwargs): return runner.functions[function](*args, **kwargs)
        def having(path): return sum(local.cmd("*", "file.file_exists", [path]).values())
        def release(name): return local.cmd("*", "file.touch", [f"/tmp/{name}.go"])
        def listed(jid): return [batch for batch in run("batch.list_active") if batch["jid"] == jid]
  web2: &minion {minion: {}, files: {/usr/local/bin/gated: *gated}}
  web3: *minion
setup:
  - {run: py 0, user: salt}
  # One batch is seen while its first two minions work, and again when it is over.
  - run: begin -b 2 'web*' cmd.run 'gated window' || echo none
    user: salt
    save: JID
  - run: |
      for try in $(seq 20); do test "$(py 'having("/tmp/window.began")')" -ge 2 && break; sleep 0.5; done
      py "dict(status=run('batch.status', '$JID'), listed=listed('$JID'), began=having('/tmp/window.began'))" >/tmp/during.json
      py 'release("window")'
    timeout: 180
    expect: {exit: any}
checks:
  window:
    title: The job starts on as many minions as the batch size, and reaches the rest after the command has exited
    doc: topics/targeting/batch.rst
    steps:
      - run: jq .began /tmp/during.json
        expect: {stdout: "2"}
      - run: py 'having("/tmp/window.began")'
        within: 30
        expect: {stdout: "3"}
  status_running:
    title: batch.status tells what a running batch is, and how many minions work and wait
    steps:
      - run: jq .status /tmp/during.json
        expect:
          json: {jid: '${{ JID }}', fun: cmd.run, tgt: 'web*', tgt_type: glob, user: salt, batch_size: 2,
                 total: 3, active: 2, pending: 1, completed: 0, failed: 0, halted: false}
  status_finished:
    title: batch.status counts each minion as completed when the batch is over
    steps:
      - run: py "run('batch.status', '$JID')"
        within: 30
        expect: {json: {total: 3, active: 0, pending: 0, completed: 3, failed: 0, halted: false}}
  list_active:
    title: batch.list_active lists a batch while it runs, and not afterwards
    steps:
      - run: jq .listed /tmp/during.json
        expect: {json: [{fun: cmd.run, active: 2, pending: 1}]}
      - run: py "listed('$JID')"
        within: 30
        expect: {json: []}
  one_job:
    title: The job cache has the returns of the whole batch under its one id
    steps:
      - run: py "run('jobs.lookup_jid', '$JID')"
        within: 30
        expect: {json: {web1: through window, web2: through window, web3: through window}, exact: true}
  unknown:
    title: For an id that is no batch, batch.status gives None and batch.stop False
    steps:
      - run: py '[run(function, "20010101000000000000") for function in ("batch.status", "batch.stop")]'
        expect: {json: [null, false]}
  stop:
    title: After batch.stop the working minion finishes and no other begins, and a second stop gives False
    steps:
      - {run: begin -b 1 'web*' cmd.run 'gated drain', user: salt, save: BATCH}
      - run: py "run('batch.stop', '$BATCH')"
        expect: {json: true}
      - run: py "run('batch.status', '$BATCH')"
        within: 30
        expect: {json: {halted: true, pending: 2}}
      - run: py 'release("drain")'
      - run: py "list(run('jobs.lookup_jid', '$BATCH').values())"
        within: 30
        expect: {json: [through drain]}
      - run: py "[having('/tmp/drain.began'), listed('$BATCH'), run('batch.stop', '$BATCH')]"
        expect: {json: [1, [], false]}
  kill:
    title: batch.stop with kill also ends the job on the minion that is at work
    steps:
      - {run: begin -b 1 'web*' test.sleep 600, user: salt, save: BATCH}
      - run: &running py "sum(map(bool, local.cmd('*', 'saltutil.find_job', ['$BATCH']).values()))"
        within: 30
        expect: {stdout: "1"}
      - run: py "run('batch.stop', '$BATCH', kill=True)"
        expect: {json: true}
      - {run: *running, within: 30, expect: {stdout: "0"}}
  failhard:
    title: With --failhard the master halts the batch at the first minion that fails
    steps:
      - {run: begin -b 1 --failhard 'web*' cmd.run 'touch /tmp/failed; false', user: salt, save: BATCH}
      - run: py "run('batch.status', '$BATCH')"
        within: 30
        expect: {json: {halted: true, halted_reason: failhard, pending: 2, active: 0}}
      - run: py 'having("/tmp/failed")'
        expect: {stdout: "1"}
  share:
    title: A batch size may be a share of the targeted minions, and a failure alone halts nothing
    doc: topics/targeting/batch.rst
    steps:
      - {run: "begin -b 50% -L web2,web3 cmd.run 'touch /tmp/share; false'", user: salt, save: BATCH}
      - run: py "run('batch.status', '$BATCH')"
        within: 30
        expect: {json: {batch_size: 1, total: 2, pending: 0, active: 0, halted: false}}
      - run: py 'local.cmd("*", "file.file_exists", ["/tmp/share"])'
        expect: {json: {web1: false, web2: true, web3: true}}
  from_root:
    title: A batch that root starts reaches each minion, although the master runs as salt
    doc: topics/targeting/batch.rst
    steps:
      - {run: begin -b 1 'web*' file.touch /tmp/by-root}
      - run: py 'dict(all_reached=having("/tmp/by-root") == 3)'
        within: 20
        expect: {json: {all_reached: true}}
