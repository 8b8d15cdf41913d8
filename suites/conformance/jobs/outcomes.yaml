title: A minion runs a job through its executors, and reports how it ended
doc: topics/return_codes/index.rst
defaults: package
nodes:
  box:
    master: {worker_threads: 1, timeout: 30}
    minion: {module_dirs: [/srv/modules], executor_dirs: [/srv/executors], returner_dirs: [/srv/returners]}
    prepare: [mkdir /work]
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    files:
      /srv/prelude.py: |
        import salt.client

        local = salt.client.LocalClient()
        def job(function, *args, **options):
            answer = local.cmd("box", function, args, full_return=True, **options)["box"]
            return [answer["ret"], answer["retcode"]]
      /srv/modules/probe.py: |
        import salt.exceptions

        def give(value): return value
        def fail(kind): raise getattr(salt.exceptions, kind)("no luck")
        def crash(): return 1 / 0
        def coded(value, code):
            __context__["retcode"] = code
            return value
      /srv/executors/wrap.py: |
        def execute(opts, data, func, args, kwargs):
            return {"fun": data["fun"], "value": func(*args, **kwargs), "options": data.get("executor_opts")}
      /srv/executors/decline.py: |
        def execute(opts, data, func, args, kwargs): return None
      /srv/returners/note.py: |
        import json, pathlib

        def returner(ret): pathlib.Path("/work", ret["jid"]).write_text(json.dumps(ret))
setup:
  - {run: py 0, user: salt}
checks:
  false_keys:
    title: A mapping whose result or success is false makes a job fail
    steps:
      - run: |
          py '[job("probe.give", value)[1] for value in ({"result": False}, {"success": False}, {"result": True, "other": False})]'
        expect: {json: [1, 1, 0]}
  own_code:
    title: A code that the function sets wins over its result
    steps:
      - run: |
          py 'job("probe.coded", {"result": False}, 5)'
        expect: {json: [{result: false}, 5], exact: true}
  success_flag:
    title: The return event says whether the job succeeded
    steps:
      - run: py 'job("probe.coded", "bad", 3) + job("probe.coded", "good", 0)'
        expect: {json: [bad, 3, good, 0]}
      - {event: salt/job/*/ret/box, data: {fun: probe.coded, fun_args: [bad, 3], retcode: 3, success: false}}
      - {event: salt/job/*/ret/box, data: {fun: probe.coded, fun_args: [good, 0], retcode: 0, success: true}}
  execution_error:
    title: CommandExecutionError fails a job with its message and no traceback
    steps:
      - run: py 'job("probe.fail", "CommandExecutionError")'
        expect: {matches: 'no luck", 1\]$', lacks: Traceback}
  invocation_error:
    title: SaltInvocationError fails a job with its message and no traceback
    steps:
      - run: py 'job("probe.fail", "SaltInvocationError")'
        expect: {matches: 'no luck", 1\]$', lacks: Traceback}
  command_not_found:
    title: CommandNotFoundError fails a job with its message and no traceback
    steps:
      - run: py 'job("probe.fail", "CommandNotFoundError")'
        expect: {matches: 'no luck", 1\]$', lacks: Traceback}
  crash:
    title: Any other exception fails a job with its traceback
    steps:
      - run: py 'job("probe.crash")'
        expect: {contains: [Traceback, ZeroDivisionError], matches: ', 1\]$'}
  missing_argument:
    title: A job that lacks an argument fails and names it
    steps:
      - run: py 'job("probe.give")'
        expect: {contains: [invalid arguments, "'value'"], matches: ', 1\]$'}
  unknown_keyword:
    title: A job with a keyword that the function does not take fails and is not run
    steps:
      - run: |
          py 'job("file.touch", "/work/unwanted", kwarg={"colour": "red"})'
        expect: {contains: colour=red, matches: ', 1\]$'}
      - run: test ! -e /work/unwanted
  compound_codes:
    title: Each function of a compound job has its own exit code
    steps:
      - run: |
          py 'job(["probe.coded", "probe.give", "test.ping"], ["x", 4], [{"success": False}], [])[1]'
        expect: {json: {probe.coded: 4, probe.give: 1, test.ping: 0}, exact: true}
  compound_crash:
    title: An exception in a compound job does not stop the next function
    doc: ref/clients/index.rst
    steps:
      - run: |
          py '
            answer = job(["probe.crash", "test.echo"], [], ["next"])[0]
            ["ZeroDivisionError" in answer["probe.crash"], answer["test.echo"]]'
        expect: {json: [true, next]}
  compound_returner:
    title: A compound job goes to its returner, with its metadata
    doc: ref/clients/index.rst
    steps:
      - run: |
          py 'job(["test.echo", "test.ping"], ["hi"], [], ret="note", jid="20990101000000000002", metadata={"team": "ops"})[0]'
        expect: {json: {test.echo: hi, test.ping: true}, exact: true}
      - run: cat /work/20990101000000000002
        within: 60
        expect: {json: {id: box, fun: [test.echo, test.ping], fun_args: [[hi], []], return: {test.echo: hi}, metadata: {team: ops}}}
  executor:
    title: module_executors picks the executor that runs a job, and executor_opts reaches it
    doc: ref/executors/index.rst
    steps:
      - run: |
          py 'job("test.echo", "hi", module_executors=["wrap"], executor_opts={"a": 1})'
        expect: {json: [{fun: test.echo, value: hi, options: {a: 1}}, 0], exact: true}
  executor_chain:
    title: Executors are tried in order until one returns something
    doc: ref/executors/index.rst
    steps:
      - run: py 'job("test.echo", "hi", module_executors=["decline", "direct_call", "wrap"])'
        expect: {json: [hi, 0]}
  executor_unknown:
    title: With an executor that does not exist, a job fails and is not run
    doc: ref/executors/index.rst
    steps:
      - run: py 'job("file.touch", "/work/unrun", module_executors=["nowhere"])'
        expect: {contains: [nowhere, not available], matches: ', 1\]$'}
      - run: test ! -e /work/unrun
  splay:
    title: The splay executor hands a job on to the next executor
    doc: ref/executors/all/salt.executors.splay.rst
    steps:
      - run: |
          py 'job("test.echo", "hi", module_executors=["splay", "direct_call"], executor_opts={"splaytime": 1})'
        expect: {json: [hi, 0]}
  environment:
    title: A variable that a job sets reaches later jobs only with update_minion
    doc: ref/modules/all/salt.modules.environ.rst
    steps:
      - run: |
          py '
            job("environ.setenv", {"PASSING": "1"})
            job("environ.setenv", {"LASTING": "2"}, kwarg={"update_minion": True})'
        expect: {json: [{LASTING: "2"}, 0], exact: true}
      - run: py 'job("environ.item", ["PASSING", "LASTING"])'
        within: 20
        expect: {json: [{PASSING: "", LASTING: "2"}, 0], exact: true}
