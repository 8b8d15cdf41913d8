title: A minion sends commands and runners through its master, and the master runs a schedule of its own
doc: ref/modules/all/salt.modules.saltutil.rst
defaults: package
nodes:
  box:
    master:
      worker_threads: 3
      loop_interval: 2
      max_event_size: 200000
      runner_dirs: [/srv/runners]
      peer: {box: [test.*]}
      peer_run: {box: [test.*]}
      schedule:
        orchestration:
          function: state.orchestrate
          args: [mark]
          kwargs: {pillar: {word: scheduled}}
          hours: 6
          run_on_start: true
        switched_off: {function: probe.note, args: [switched_off], seconds: 1, enabled: false}
        slow: {function: probe.note, args: [slow, 900], seconds: 1}
        clock: {function: probe.note, args: [clock], seconds: 7, run_on_start: false}
    minion: {grains: {role: front}}
    prepare: [mkdir -m 777 /work]
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    files:
      /srv/salt/mark.sls: "/work/orchestrated: {file.managed: [contents: {{ pillar.word }}]}"
      /srv/pillar/top.sls: "base: {db: [tier]}"
      /srv/pillar/tier.sls: "tier: gold"
      /srv/runners/probe.py: |
        import os, pwd, time

        def note(name, seconds=0):
            with open("/work/" + name, "a") as file:
                print("ran", file=file)
            time.sleep(seconds)
        def environment(saltenv=None): return saltenv
        def account(): return [pwd.getpwuid(os.geteuid()).pw_name, os.environ["HOME"] == pwd.getpwnam("salt").pw_dir]
      /srv/prelude.py: |
        import time
        import salt.client

        call = salt.client.Caller().cmd
        def publish(target, *args, **options): return call("publish.publish", target, *args, **{"timeout": 30, **options})
        def returns(answers): return {name: answer["ret"] for name, answer in answers.items()}
  db:
    minion: {grains: {role: back}}
setup:
  - run: py 0
checks:
  cmd:
    title: saltutil.cmd runs a function with its arguments on each minion that a glob matches
    steps:
      - run: |
          py '[returns(call("saltutil.cmd", target, "test.echo", ["hi"], timeout=30)) for target in ("*", "d*")]'
        expect: {json: [{box: hi, db: hi}, {db: hi}], exact: true}
  cmd_list:
    title: saltutil.cmd waits for each minion of a list
    steps:
      - run: |
          py 'returns(call("saltutil.cmd", ["box", "db"], "test.echo", kwarg={"text": "hi"}, tgt_type="list", timeout=30))'
        expect: {json: {box: hi, db: hi}, exact: true}
  runner_arguments:
    title: saltutil.runner passes on arg, kwarg and its other keyword arguments
    steps:
      - run: |
          py 'call("saltutil.runner", "test.arg", arg=["baz"], kwarg={"foo": "bar"}, more=1)'
        expect: {json: {args: [baz], kwargs: {foo: bar, more: 1}}, exact: true}
  runner_full_return:
    title: With full_return, saltutil.runner tells the function and its success beside the result
    steps:
      - run: |
          py '
            answer = call("saltutil.runner", "test.arg", arg=[1], full_return=True)
            [answer["fun"], answer["success"], answer["return"]["args"]]'
        expect: {json: [runner.test.arg, true, [1]], exact: true}
  runner_saltenv:
    title: saltutil.runner gives a runner its saltenv, which is base by default
    steps:
      - run: |
          py '[call("saltutil.runner", "probe.environment", **given) for given in ({}, {"saltenv": "dev"})]'
        expect: {json: [base, dev], exact: true}
  runner_account:
    title: saltutil.runner runs a runner as the master's user, with that user's home
    since: [3006.26, 3007.17, 3008.3]
    steps:
      - run: |
          py 'call("saltutil.runner", "probe.account")'
        expect: {json: [salt, true], exact: true}
  mmodule:
    title: saltutil.mmodule runs an execution function with its arguments
    steps:
      - run: |
          py 'call("saltutil.mmodule", "base", "test.arg_clean", 1, k=2)'
        expect: {json: {args: [1], kwargs: {k: 2}}, exact: true}
  publish_keyword:
    title: publish.publish takes one keyword argument as text, or no argument
    doc: ref/modules/all/salt.modules.publish.rst
    steps:
      - run: |
          py '[publish("db", "test.arg_clean", *given) for given in (["cheese=spam"], [])]'
        expect: {json: [{db: {args: [], kwargs: {cheese: spam}}}, {db: {args: [], kwargs: {}}}], exact: true}
  publish_types:
    title: publish.publish takes targets of the types pcre, grain_pcre and pillar
    doc: ref/modules/all/salt.modules.publish.rst
    steps:
      - run: |
          py '[publish(target, "test.ping", tgt_type=kind) for kind, target in [("pcre", "b.x"), ("grain_pcre", "role:b.+"), ("pillar", "tier:gold")]]'
        expect: {json: [{box: true}, {db: true}, {db: true}], exact: true}
  publish_nobody:
    title: publish.publish to a target that matches no minion gives nothing
    doc: ref/modules/all/salt.modules.publish.rst
    steps:
      - run: |
          py 'publish("nobody", "test.ping", timeout=1) or {}'
        expect: {json: {}, exact: true}
  publish_waits:
    title: publish.publish waits for a slow minion, and no longer than that
    doc: ref/modules/all/salt.modules.publish.rst
    steps:
      - run: |
          py '
            start = time.monotonic()
            [publish("db", "test.sleep", 2, timeout=50), time.monotonic() - start < 40]'
        expect: {json: [{db: true}, true], exact: true}
  publish_timeout:
    title: publish.publish gives up on a minion when timeout has passed
    doc: ref/modules/all/salt.modules.publish.rst
    steps:
      - run: |
          py '
            start = time.monotonic()
            [publish("db", "test.sleep", 40, timeout=2), 2 <= time.monotonic() - start < 20]'
        expect: {json: [{}, true], exact: true}
  full_data_type:
    title: publish.full_data heeds tgt_type
    doc: ref/modules/all/salt.modules.publish.rst
    steps:
      - run: |
          py 'returns(call("publish.full_data", "role:back", "test.echo", "hi", tgt_type="grain", timeout=30))'
        expect: {json: {db: hi}, exact: true}
  runner_keyword:
    title: publish.runner takes a single argument that is not in a list
    doc: ref/modules/all/salt.modules.publish.rst
    steps:
      - run: |
          py 'call("publish.runner", "test.arg", "one")["args"]'
        expect: {json: [one], exact: true}
  via_master_unknown:
    title: publish.publish refuses a via_master that is not among the minion's masters
    doc: ref/modules/all/salt.modules.publish.rst
    steps:
      - run: py 'publish("box", "test.ping", via_master="db")'
        expect: {contains: [raised SaltInvocationError, via_master]}
  max_event_size:
    title: An event over the master's max_event_size loses its large value, and a smaller one is left whole
    doc: ref/configuration/master.rst
    steps:
      - run: |
          py '
            import salt.config, salt.utils.event
            with salt.utils.event.get_event("master", opts=salt.config.client_config("/etc/salt/master")) as bus:
                while not (call("event.send", "hello") and bus.get_event(wait=1, tag="hello")):
                    pass
                sent = [call("event.send", "sized", {"large": "x" * size, "small": "kept"}) for size in (150000, 250000)]
                sizes = sorted(len(bus.get_event(wait=20, tag="sized")["data"]["large"]) for _ in sent)
            [sizes[0] < 150000, sizes[1]]'
        expect: {json: [true, 150000]}
  scheduled_orchestration:
    title: The master's schedule runs an orchestration with its arguments, as the master's user
    doc: &jobs topics/jobs/index.rst
    steps:
      - {run: cat /work/orchestrated && stat -c %U /work/orchestrated, within: 60, expect: {stdout: "scheduled\nsalt"}}
  scheduled_limits:
    title: The master repeats a job, starts no more copies of one that still runs, and leaves out a disabled one
    doc: *jobs
    steps:
      - {run: wc -l </work/clock, within: 90, expect: {at_least: 2}}
      # Copies may pile up until the first has loaded its modules, so only what follows is judged.
      - {run: wc -l </work/slow, save: COPIES}
      - {run: wc -l </work/clock, save: TICKS}
      - {run: echo $(($(wc -l </work/clock) - TICKS)), within: 90, expect: {at_least: 2}}
      - {run: echo $(($(wc -l </work/slow) - COPIES)), expect: {json: 0}}
      - run: test ! -e /work/switched_off
