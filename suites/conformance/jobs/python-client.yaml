title: A Python program drives the master through LocalClient, RunnerClient and WheelClient
doc: ref/clients/index.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      timeout: 30
      external_auth: {sharedsecret: {ann: [test.echo, '@runner', '@wheel']}}
      sharedsecret: sesame
    minion: {id: web, grains: {role: front}}
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    files:
      /srv/prelude.py: |
        import salt.client, salt.config, salt.runner, salt.wheel

        local = salt.client.LocalClient()
        opts = salt.config.client_config("/etc/salt/master")
        runner, wheel = salt.runner.RunnerClient(opts), salt.wheel.WheelClient(opts)
        ann = {"eauth": "sharedsecret", "username": "ann", "password": "sesame"}
        def merged(returns): return {name: value for part in returns if part for name, value in part.items()}
  db: {minion: {}}
  ghost: {minion: {}, manual: [minion]}
setup:
  - {run: py 0, user: salt}
checks:
  cmd:
    title: cmd gives each minion's return under its id
    steps:
      - run: py 'local.cmd(["web", "db"], "grains.get", ["id"], tgt_type="list")'
        expect: {json: {web: web, db: db}, exact: true}
  kwarg:
    title: cmd passes arg and kwarg on with their types
    steps:
      - run: |
          py 'local.cmd("web", "test.arg_clean", ["1", 2, [3]], kwarg={"a": {"b": None}})'
        expect: {json: {web: {args: ["1", 2, [3]], kwargs: {a: {b: null}}}}, exact: true}
  full_return:
    title: With full_return, cmd also gives the exit code and the job id
    steps:
      - run: py 'local.cmd("web", "test.retcode", [7], jid="20990101000000000001", full_return=True)'
        expect: {json: {web: {ret: true, retcode: 7, jid: "20990101000000000001"}}, exact: true}
  compound:
    title: A list of functions takes a list of argument lists, and returns by function name
    steps:
      - run: py 'local.cmd("web", ["test.echo", "test.ping", "grains.get"], [["hi"], [], ["role"]])'
        expect: {json: {web: {test.echo: hi, test.ping: true, grains.get: front}}, exact: true}
  nobody:
    title: With no minion to match, run_job and cmd give an empty mapping and cmd_async gives 0
    steps:
      - run: py '[call("nobody", "test.ping") for call in (local.run_job, local.cmd, local.cmd_async)]'
        expect: {json: [{}, {}, 0], exact: true}
  run_job:
    title: run_job gives the job id and the minions that are expected
    steps:
      - run: |
          py '
            job = local.run_job("role:front", "test.arg_clean", [1], tgt_type="grain", kwarg={"a": 2}, listen=True)
            [sorted(job), job["minions"], merged(local.get_cli_returns(job["jid"], job["minions"]))]'
        expect: {json: [[jid, minions], [web], {web: {ret: {args: [1], kwargs: {a: 2}}}}], exact: true}
  cmd_async:
    title: cmd_async gives the id of a job that then runs
    steps:
      - run: |
          py 'local.cmd_async(["db"], "test.arg_clean", [1], "list", jid="20990101000000000002", kwarg={"a": 2})'
        expect: {json: "20990101000000000002"}
      - {event: salt/job/20990101000000000002/ret/db, data: {return: {args: [1], kwargs: {a: 2}}}}
  finished_job:
    title: get_cli_returns gives the returns of a job that is over
    steps:
      - run: |
          py '
            jid = local.cmd("web", "test.echo", ["done"], full_return=True)["web"]["jid"]
            merged(salt.client.LocalClient().get_cli_returns(jid, ["web"]))'
        expect: {json: {web: {ret: done}}, exact: true}
  event_returns:
    title: get_event_iter_returns yields the returns of one job and no other
    steps:
      - run: |
          py '
            with salt.client.LocalClient() as client:
                client.run_job("web", "test.echo", ["other"], listen=True)
                job = client.run_job("web", "test.echo", ["mine"], listen=True)
                first = next(client.get_event_iter_returns(job["jid"], ["web"], timeout=30))
            first'
        expect: {json: {web: {ret: mine}}, exact: true}
  unknown_job:
    title: get_event_iter_returns yields no return for a job that does not exist
    steps:
      - run: py 'merged(local.get_event_iter_returns("20010101000000000000", ["web"], timeout=1))'
        expect: {json: {}, exact: true}
  cmd_iter:
    title: cmd_iter yields one return at a time
    steps:
      - run: |
          py 'sorted(local.cmd_iter(["web", "db"], "grains.get", tgt_type="list", kwarg={"key": "id"}), key=list)'
        expect: {json: [{db: {ret: db}}, {web: {ret: web}}]}
  cmd_iter_silent:
    title: cmd_iter yields a minion that does not answer only with expect_minions
    steps:
      - run: |
          py '[list(merged(local.cmd_iter("ghost", "test.ping", timeout=1, gather_job_timeout=1, **more))) for more in ({}, {"expect_minions": True})]'
        expect: {json: [[], [ghost]]}
  cmd_silent:
    title: cmd names a minion that does not answer
    steps:
      - run: py 'local.cmd("ghost", "test.ping", timeout=1, gather_job_timeout=1)'
        expect: {matches: '"ghost": (false|.*did not return)'}
  no_block:
    title: cmd_iter_no_block yields None until a return is there
    steps:
      - run: |
          py '
            parts = list(local.cmd_iter_no_block(["web"], "test.sleep", tgt_type="list", kwarg={"length": 1}))
            [None in parts, [part for part in parts if part]]'
        expect: {json: [true, [{web: {ret: true}}]]}
  slow_job:
    title: cmd waits beyond its timeout for a minion that is still at work
    steps:
      - run: |
          py 'local.cmd("web", "cmd.run", ["sleep 3; echo late"], timeout=2, kwarg={"python_shell": True})'
        expect: {json: {web: late}, exact: true}
  subset:
    title: cmd_subset runs on as many of the minions as subset says
    steps:
      - run: |
          py 'list(local.cmd_subset(["web", "db"], "test.arg_clean", [1], "list", kwarg={"a": 2}, subset=1).values())'
        expect: {json: [{args: [1], kwargs: {a: 2}}], exact: true}
  batch:
    title: cmd_batch yields the return of each minion
    steps:
      - run: |
          py 'sorted(local.cmd_batch(["web", "db"], "grains.get", tgt_type="list", kwarg={"key": "id"}, batch="1"), key=list)'
        expect: {json: [{db: db}, {web: web}], exact: true}
  eauth:
    title: With credentials, cmd runs what that user may run, and nothing else
    steps:
      - run: py 'local.cmd("web", "test.echo", ["hi"], **ann)'
        expect: {json: {web: hi}, exact: true}
      - run: py 'local.cmd("web", "test.ping", **ann)'
        expect: {contains: raised AuthorizationError}
  eauth_wrong:
    title: cmd refuses a wrong password
    steps:
      - run: |
          py 'local.cmd("web", "test.echo", ["hi"], **{**ann, "password": "wrong"})'
        expect: {contains: raised AuthenticationError}
  runner_cmd:
    title: RunnerClient.cmd runs a runner with arg and kwarg
    steps:
      - run: |
          py 'runner.cmd("test.arg", ["a"], kwarg={"b": 2})'
        expect: {json: {args: [a], kwargs: {b: 2}}, exact: true}
  runner_bad_arguments:
    title: RunnerClient.cmd refuses an arg that is no list and a kwarg that is no mapping
    steps:
      - run: py 'runner.cmd("test.arg", "a")'
        expect: {contains: [raised SaltInvocationError, list]}
      - run: py 'runner.cmd("test.arg", kwarg=["a"])'
        expect: {contains: [raised SaltInvocationError, dictionary]}
  runner_sync:
    title: RunnerClient.cmd_sync has the master run a runner for a user
    steps:
      - run: |
          py 'runner.cmd_sync({"fun": "test.arg", "arg": ["a"], "b": 2, **ann}, timeout=40)'
        expect: {json: {args: [a], kwargs: {b: 2}}, exact: true}
  runner_async:
    title: RunnerClient.cmd_async gives the job id and the tag under which the runner returns
    steps:
      - run: py 'runner.cmd_async(dict(fun="test.arg", b=3, **ann))' | jq -r 'select(.tag == "salt/run/" + .jid).tag'
        save: TAG
      - {event: $TAG/ret, data: {fun: runner.test.arg, user: ann, success: true, return: {kwargs: {b: 3}}}}
  runner_wrong:
    title: RunnerClient.cmd_sync refuses a wrong password
    steps:
      - run: |
          py 'runner.cmd_sync({"fun": "test.arg", **ann, "password": "wrong"}, timeout=40)'
        expect: {contains: [raised, Authentication]}
  wheel_cmd:
    title: WheelClient.cmd runs a wheel function
    steps:
      - run: py 'wheel.cmd("key.name_match", ["w*"])'
        expect: {json: {minions: [web]}, exact: true}
  wheel_sync:
    title: WheelClient.cmd_sync has the master run a wheel function for a user
    steps:
      - run: |
          py 'wheel.cmd_sync({"fun": "key.name_match", "match": "d*", **ann})["data"]'
        expect: {json: {user: ann, success: true, return: {minions: [db]}}}
  saltutil_cmd:
    title: On a master's machine, saltutil.cmd sends a command to other minions
    doc: ref/modules/all/salt.modules.saltutil.rst
    steps:
      - run: |
          py 'local.cmd("web", "saltutil.cmd", [["db"], "grains.get"], kwarg={"tgt_type": "list", "kwarg": {"key": "id"}, "timeout": 30})'
        expect: {json: {web: {db: {ret: db}}}}
