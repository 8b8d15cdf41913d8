title: The further arguments of the Python clients, and the runners that report on minions and jobs
doc: ref/clients/index.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      timeout: 30
      runner_dirs: [/opt/runners]
      file_roots: {base: [/srv/salt], dev: [/srv/dev]}
      pillar_roots: {base: [/srv/pillar], dev: [/srv/pillar-dev]}
      external_auth: {sharedsecret: {ann: [test.echo, test.ping, saltutil.find_job, '@runner', '@wheel']}}
      sharedsecret: sesame
    minion: {id: web, grains: {role: front}, returner_dirs: [/opt/minion/returners], executor_dirs: [/opt/minion/executors]}
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    files:
      /srv/prelude.py: |
        import multiprocessing, os, re, salt.client, salt.config, salt.runner, salt.wheel

        # With another start method, each child process would run the evaluator anew.
        multiprocessing.set_start_method("fork", force=True)
        local = salt.client.LocalClient()
        opts = salt.config.client_config("/etc/salt/master")
        runner, wheel = salt.runner.RunnerClient(opts), salt.wheel.WheelClient(opts)
        ann = {"eauth": "sharedsecret", "username": "ann", "password": "sesame"}
        def merged(returns): return {name: value for part in returns if part for name, value in part.items()}
        def run(function, *args, **kwargs): return runner.cmd(function, list(args), kwarg=kwargs, print_event=False)
        def labels(dot): return sorted(re.findall(r'label="test\.nop\\n(\w+)', dot))
      /opt/minion/returners/note.py: |
        def returner(ret):
            with open("/tmp/note-" + ret["fun_args"][0], "w") as file:
                file.write(ret["id"] + " " + ret["return"])
      /opt/minion/executors/wrap.py: |
        def execute(opts, data, func, args, kwargs):
            return [data["executor_opts"]["word"], func(*args, **kwargs)]
      /opt/runners/probe.py: |
        import os, time
        def gated(path):
            while not os.path.exists(path):
                time.sleep(0.2)
            return "through"
      /srv/salt/top.sls: "base: {'*': [drawn]}"
      /srv/salt/drawn.sls: |
        first: test.nop
        {{ pillar.get('word', 'plain') }}: {test.nop: [require: [first]]}
      /srv/dev/drawn.sls: "in_dev: test.nop"
      /srv/pillar-dev/top.sls: "dev: {'*': [words]}"
      /srv/pillar-dev/words.sls: "word: of_dev"
      /srv/salt/steps.sls: |
        {% for step in ['one', 'two', 'three'] %}
        {{ step }}: {file.touch: [name: /tmp/{{ pillar.run }}-{{ step }}]}
        {% endfor %}
      /srv/send/script: {mode: 0754, content: "#!/bin/sh\n"}
      /srv/send/tree/a.txt: a
    prepare: [mkdir /srv/send/tree/empty, 'head -c 200000 /dev/urandom >/srv/send/large']
  db: {minion: {}}
  ghost: {minion: {}, manual: [minion]}
setup:
  - {run: py 0, user: salt}
checks:
  # On 3007.17 a returner is called 30 s late, which `daemons::minion-options::job_ends` shows.
  returner:
    title: Each method of LocalClient sends the return to the returner that ret names
    steps:
      - run: |
          py '
            for name in ("cmd", "run_job", "cmd_async", "cmd_iter", "cmd_iter_no_block", "cmd_subset"):
                result = getattr(local, name)("web", "test.echo", [name], ret="note")
                list(result)
            local.cmd("web", "test.echo", ["without"])'
      - run: cat /tmp/note-{cmd,run_job,cmd_async,cmd_iter,cmd_iter_no_block,cmd_subset} && test ! -e /tmp/note-without
        within: 60
        expect: {stdout: web cmdweb run_jobweb cmd_asyncweb cmd_iterweb cmd_iter_no_blockweb cmd_subset}
  batch_returner:
    title: cmd_batch sends the return to the returner that ret names
    steps:
      - run: py 'list(local.cmd_batch("web", "test.echo", ["batch"], ret="note", batch="1"))'
      - {run: cat /tmp/note-batch, within: 60, expect: {stdout: web batch}}
  batch_eauth:
    title: With credentials, cmd_batch runs the job as that user
    steps:
      - run: py 'list(local.cmd_batch("web", "test.echo", ["as ann"], batch="1", **ann))'
        expect: {json: [{web: as ann}], exact: true}
      - {event: salt/job/*/new, data: {fun: test.echo, arg: [as ann], user: ann}}
  subset_full_return:
    title: cmd_subset with full_return gives the return with its exit code
    steps:
      - run: py 'local.cmd_subset("web", "test.retcode", [4], subset=1, full_return=True)'
        expect: {json: {web: {ret: true, retcode: 4}}}
  subset_larger:
    title: cmd_subset runs on each minion if there are fewer than subset
    steps:
      - run: py 'local.cmd_subset(["web", "db"], "grains.get", ["id"], tgt_type="list", subset=5)'
        expect: {json: {web: web, db: db}, exact: true}
  run_job_id:
    title: run_job publishes under the job id that it is given
    steps:
      - run: py 'local.run_job("db", "test.echo", ["chosen"], jid="20990101000000000011")'
        expect: {json: {jid: "20990101000000000011", minions: [db]}, exact: true}
      - {event: salt/job/20990101000000000011/ret/db, data: {return: chosen}}
  wheel_async:
    title: WheelClient.cmd_async gives a job id and its tag, and the master runs the function for the user
    steps:
      - run: py 'wheel.cmd_async(dict(fun="key.list", match="accepted", **ann))' | jq -er 'select(.tag == "salt/wheel/" + .jid).tag'
      - {event: salt/wheel/*/ret, data: {fun: wheel.key.list, user: ann, success: true, return: {minions: [db, ghost, web]}}}
  wheel_asynchronous:
    title: WheelClient.asynchronous gives the tag under which the function returns
    steps:
      - run: py 'wheel.asynchronous("key.list", dict(match="accepted"), user="given")' | jq -er .tag
        save: TAG
      - {event: $TAG/ret, data: {user: given, success: true, return: {minions: [db, ghost, web]}}}
  runner_asynchronous:
    title: RunnerClient.asynchronous gives the tag under which the runner returns
    steps:
      - run: py 'runner.asynchronous("test.arg", dict(arg=["a"], kwarg=dict(b=2)), user="given")' | jq -er .tag
        save: TAG
      - {event: $TAG/ret, data: {fun: runner.test.arg, user: given, success: true, return: {args: [a], kwargs: {b: 2}}}}
  full_return:
    title: With full_return, the runner and wheel clients give the function's name and success around its return
    steps:
      - run: py '[runner.cmd("test.arg", ["a"], full_return=True), wheel.cmd("key.list", kwarg=dict(match="accepted"), full_return=True)]'
        expect:
          json:
            - {fun: runner.test.arg, success: true, return: {args: [a]}}
            - {fun: wheel.key.list, success: true, return: {minions: [db, ghost, web]}}
  runner_sync_full:
    title: With full_return, RunnerClient.cmd_sync names the user too
    steps:
      - run: py 'runner.cmd_sync(dict(fun="test.arg", arg=["a"], **ann), timeout=40, full_return=True)["data"]'
        expect: {json: {user: ann, success: true, return: {args: [a]}}}
  runner_sync_timeout:
    title: RunnerClient.cmd_sync gives up after its timeout
    steps:
      - run: py 'runner.cmd_sync(dict(fun="probe.gated", arg=["/tmp/late.go"], **ann), timeout=1)'; touch /tmp/late.go
        timeout: 30
        expect: {contains: raised SaltClientTimeout}
  client_config:
    title: client_config lays the file that SALT_CLIENT_CONFIG names over the master's config
    steps:
      - run: |
          echo 'timeout: 77' >/tmp/saltrc
          py '
            os.environ["SALT_CLIENT_CONFIG"] = "/tmp/saltrc"
            try:
                own = salt.config.client_config("/etc/salt/master")
            finally:
                del os.environ["SALT_CLIENT_CONFIG"]
            [own["timeout"], own["sharedsecret"], opts["timeout"]]'
        expect: {json: [77, sesame, 30]}
  presence:
    title: manage.joined, allowed, reaped and list_state list the connected minions, within subset if that is given
    doc: &manage ref/runners/all/salt.runners.manage.rst
    steps:
      - run: |
          py '[[run(f"manage.{name}"), run(f"manage.{name}", subset=["db", "ghost"])] for name in ("joined", "allowed", "reaped", "list_state")]'
        within: 20
        expect: {json: [&up [[db, web], [db]], *up, *up, *up]}
  presence_address:
    title: With show_ip, those functions give the address of each minion
    doc: *manage
    steps:
      - {run: "getent ahostsv4 db | awk '{print $1; exit}'", save: ADDRESS}
      - run: |
          py '[run(f"manage.{name}", subset=["db"], show_ip=True) for name in ("joined", "allowed", "reaped", "alived")]'
        within: 20
        expect: {json: [&address {db: '${{ ADDRESS }}'}, *address, *address, *address], exact: true}
  absence:
    title: manage.not_joined, not_allowed, not_reaped and not_alived list the others, within subset if that is given
    doc: *manage
    steps:
      - run: |
          py '[[run(f"manage.not_{name}"), run(f"manage.not_{name}", subset=["db"])] for name in ("joined", "allowed", "reaped", "alived")]'
        within: 20
        expect: {json: [&down [[ghost], []], *down, *down, *down]}
  active_runners:
    title: jobs.master lists a runner while it runs, and not afterwards
    doc: ref/runners/all/salt.runners.jobs.rst
    steps:
      - run: py 'runner.cmd_async(dict(fun="probe.gated", arg=["/tmp/active.go"], **ann))' | jq -er .jid
        save: JID
      - run: &active py "[job['fun'] for job in run('jobs.master') if job['jid'] == '$JID']"
        within: 20
        expect: {json: [runner.probe.gated]}
      - run: touch /tmp/active.go
      - {run: *active, within: 20, expect: {json: []}}
  filter_find_job:
    title: jobs.list_jobs_filter leaves out saltutil.find_job unless filter_find_job is False
    doc: ref/runners/all/salt.runners.jobs.rst
    steps:
      - run: |
          py '
            jid = local.cmd("db", "saltutil.find_job", ["1"], full_return=True)["db"]["jid"]
            [jid in [job["JID"] for job in run("jobs.list_jobs_filter", 1000, **more)] for more in ({}, {"filter_find_job": False})]'
        expect: {json: [false, true]}
  graph_master:
    title: The runner state.graph draws an SLS on the master, from the environment and with the pillar that are given
    doc: &state ref/runners/all/salt.runners.state.rst
    since: 3008.0
    steps:
      - run: py '[labels(run("state.graph", "drawn", **more)) for more in (dict(pillar=dict(word="given")), dict(saltenv="dev"))]'
        expect: {json: [[first, given], [in_dev]]}
  graph_minions:
    title: With tgt, state.graph gives the graph of each targeted minion
    doc: *state
    since: 3008.0
    steps:
      - run: |
          py '[{name: labels(dot) for name, dot in run("state.graph", "drawn", tgt=["db"], tgt_type="list", **more).items()}
            for more in (dict(pillar=dict(word="given")), dict(saltenv="dev"), dict(pillarenv="base"))]'
        expect: {json: [{db: [first, given]}, {db: [in_dev]}, {db: [first, plain]}], exact: true}
  graph_highstate:
    title: The runner state.graph_highstate draws the highstate of the master, or of each targeted minion
    doc: *state
    since: 3008.0
    steps:
      - run: py 'labels(run("state.graph_highstate", pillar=dict(word="given")))'
        expect: {json: [first, given]}
      - run: |
          py '[{name: labels(dot) for name, dot in run("state.graph_highstate", tgt="role:front", tgt_type="grain", **more).items()}
            for more in (dict(pillar=dict(word="given")), dict(pillarenv="base"))]'
        expect: {json: [{web: [first, given]}, {web: [first, plain]}], exact: true}
  pillar_is_a_mapping:
    title: The orchestration runners refuse a pillar that is no mapping
    doc: *state
    steps:
      - run: |
          py '["must be formatted as a dictionary" in str(run(f"state.{name}", *args, pillar="text")) for name, *args in
            [("orchestrate", "drawn"), ("orchestrate_show_sls", "drawn"), ("orchestrate_single", "test.nop", "x"), ("orchestrate_high", {})]]'
        expect: {json: [true, true, true, true]}
  soft_kill:
    title: After the runner state.soft_kill, that orchestration ends before the given state
    doc: *state
    steps:
      - run: |
          py '
            run("state.soft_kill", "20990101000000000021", "two")
            run("state.orchestrate", "steps", pillar=dict(run="killed"), orchestration_jid="20990101000000000021")'
      - run: echo /tmp/killed-*
        expect: {stdout: /tmp/killed-one}
  pause_and_resume:
    title: The runner state.pause holds an orchestration before the given state, until state.resume
    doc: *state
    steps:
      - run: |
          py '
            run("state.pause", "20990101000000000022", "two")
            runner.cmd_async(dict(fun="state.orchestrate", mods="steps", pillar=dict(run="paused"), orchestration_jid="20990101000000000022", **ann))'
      - {run: test -e /tmp/paused-one, within: 30}
      - {event: salt/run/*/ret, data: {fun: runner.state.orchestrate}, absent: true, within: 2}
      - run: echo /tmp/paused-*
        expect: {stdout: /tmp/paused-one}
      - run: py 'run("state.resume", "20990101000000000022", "two")'
      - {run: test -e /tmp/paused-two -a -e /tmp/paused-three, within: 30}
  pause_duration:
    title: A pause with a duration ends by itself after that time
    doc: *state
    steps:
      - run: |
          py '
            run("state.pause", "20990101000000000023", "two", 2)
            run("state.orchestrate", "steps", pillar=dict(run="timed"), orchestration_jid="20990101000000000023")
            os.path.getmtime("/tmp/timed-two") - os.path.getmtime("/tmp/timed-one")'
        expect: {at_least: 1.9, at_most: 30}
  executors:
    title: --module-executors and --executor-opts of salt say how the minion calls the function
    doc: ref/executors/index.rst
    steps:
      - run: "salt --module-executors='[wrap]' --executor-opts='{word: around}' web test.echo inside --out=json"
        expect: {json: {web: [around, inside]}, exact: true}
  batch_status:
    title: A batch that succeeds on each minion exits 0
    doc: topics/return_codes/index.rst
    steps:
      - run: salt -b 1 -L web,db test.echo fine --out=txt
        expect: {contains: ['web: fine', 'db: fine']}
  copy_large:
    title: salt-cp --chunked copies a file of several chunks whole, and replaces what was there
    doc: &cp ref/cli/salt-cp.rst
    steps:
      - {run: echo old >/tmp/large, node: db}
      - run: salt-cp --chunked db /srv/send/large /tmp/large --out=json
        expect: {json: {db: {/tmp/large: true}}, exact: true}
      - {run: sha256sum </srv/send/large, save: SUM}
      - {run: sha256sum </tmp/large, node: db, expect: {stdout: '${{ SUM }}'}}
  copy_several:
    title: salt-cp --chunked copies several sources into a folder, with their empty folders
    doc: *cp
    steps:
      - run: salt-cp --chunked -L db /srv/send/script /srv/send/tree /tmp/several && test ! -e /tmp/several
      - run: cd /tmp/several && find . -mindepth 1 -printf '%y %P\n' | sort | xargs; stat -c %a script
        node: db
        expect: {stdout: "d tree d tree/empty f script f tree/a.txt\n754"}
  copy_into_folder:
    title: For salt-cp --chunked, a destination that ends in a slash is a folder
    doc: *cp
    steps:
      - run: salt-cp --chunked db /srv/send/tree/a.txt /tmp/slash/
      - {run: cat /tmp/slash/a.txt, node: db, expect: {stdout: a}}
