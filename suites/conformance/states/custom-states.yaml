title: The state system gives a custom state what the manual lists, and checks what it returns
doc: ref/states/writing.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /srv/calls.yaml: |
        run: [state.apply, 'returns,given', {sync_mods: states, pillar: {colour: red}}]
        dry: [state.apply, dry, test: true]
        python: [state.apply, python]
        reload: [state.apply, reload]
      /srv/salt/_states/probe.py: |
        inits = []

        def _report(name, comment, **rest):
            return {"name": name, "result": True, "changes": {}, "comment": comment, **rest}

        def mod_init(low):
            inits.append(low["name"])
            return False

        def initialized(name):
            return _report(name, " ".join(inits[-2:]))

        def returns(name, value):
            return value

        def crash(name):
            raise ValueError("a bug in the module")

        def strict(name, size=1):
            return _report(name, str(size))

        def surroundings(name):
            return _report(name, f"{__env__} {__pillar__['colour']} {__grains__['kernel']} {__opts__['id']} {bool(__opts__['test'])}")

        def mode(name):
            return _report(name, str(__opts__["test"]))

        def cross(name):
            return __states__["file.managed"](name=name, contents="crossed")

        def remember(name):
            __context__["probe.word"] = name
            return _report(name, "")

        def recall(name):
            return _report(name, __context__["probe.word"])

        def watcher(name, **kwargs):
            return _report(name, "not triggered")

        def mod_watch(name, sfun=None, size=None, **kwargs):
            return _report(name, f"{name} {sfun} {size}")

        def engine(name):
            return _report(name, "engine", sub_state_run=[
                {"changes": {"a": 1}, "result": True, "comment": "first", "duration": 7, "start_time": "01:02:03",
                 "name": "one", "low": {"name": "one", "state": "outer", "__id__": "sub/one", "fun": "made"}},
                {"changes": {}, "result": False, "comment": "second",
                 "name": "two", "low": {"name": "two", "state": "outer", "__id__": "sub/two", "fun": "made"}},
            ])
      /srv/salt/returns.sls: |
        lines: {probe.returns: [value: {name: a, result: true, changes: {}, comment: [One., Two.]}]}
        truthy: {probe.returns: [value: {name: a, result: 1, changes: {}, comment: ''}]}
        falsy: {probe.returns: [value: {name: a, result: 0, changes: {}, comment: ''}]}
        engine: probe.engine
        after_engine: test.nop
        apart_crash: {probe.crash: [parallel: true]}
        after_crash: {test.succeed_with_changes: [require: [apart_crash]]}
      /srv/salt/given.sls: |
        before_init: probe.strict
        init: probe.initialized
        sized: {probe.strict: [size: 5]}
        seen: probe.surroundings
        seen_apart: {probe.surroundings: [parallel: true]}
        /work/crossed: probe.cross
        kept: probe.remember
        recalled: probe.recall
        moved: test.succeed_with_changes
        watcher: {probe.watcher: [name: service, size: 3, watch: [moved]]}
      /srv/salt/dry.sls: 'mode: probe.mode'
      /srv/salt/python.sls: |
        #!py
        def echo(value=None):
            return value

        def note(name):
            with open("/work/" + name, "a") as file:
                file.write("called\n")

        def call(function, func, **rest):
            return {"cmd": [function, {"func": func}] + [{key: value} for key, value in rest.items()]}

        def run():
            return {
                "text": call("call", echo, args=["said"]),
                "keyword": call("call", echo, kws={"value": 7}),
                "none": call("call", echo),
                "false": call("call", echo, args=[False]),
                "whole": call("call", echo, args=[{"result": True, "changes": {"a": 1}, "comment": "own"}]),
                "still": {"test": ["nop"]},
                "fired": call("wait_call", note, args=["fired"], watch=[{"cmd": "text"}]),
                "idle": call("wait_call", note, args=["idle"], watch=[{"test": "still"}]),
            }
      /srv/salt/reload.sls: |
        /var/cache/salt/minion/extmods/states/late.py:
          file.managed:
            - contents: 'def here(name): return {"name": name, "result": True, "changes": {}, "comment": "loaded"}'
        late: late.here
    prepare: [mkdir /work]
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
checks:
  comment_list:
    title: A comment that is a list is joined with newlines
    steps:
      - run: result run 'states.lines | {result, comment}'
        expect: {json: {result: true, comment: "One.\nTwo."}, exact: true}
  result_values:
    title: A result is reported as true or false
    steps:
      - run: result run 'states | [.truthy.result, .falsy.result] | tojson'
        expect: {stdout: '[true,false]'}
  sub_states:
    title: Each entry of sub_state_run is reported as a state of its own
    steps:
      - run: result run 'states("sub/") | map_values({result, changes, comment})'
        expect: {json: {one: {result: true, changes: {a: 1}, comment: first}, two: {result: false, changes: {}, comment: second}}, exact: true}
      - run: result run 'states.engine | [.result, has("sub_state_run")]'
        expect: {json: [true, false], exact: true}
  sub_state_details:
    title: A sub state keeps its function, its times and its place after its parent
    steps:
      - run: result run '.["outer_|-sub/one_|-one_|-made"] | [.duration, .start_time]'
        expect: {json: [7, '01:02:03'], exact: true}
      - run: result run 'states | order'
        expect: {contains: engine sub/one sub/two}
  parallel_exception:
    title: An exception in a parallel state fails it, and the state that requires it
    doc: ref/states/parallel.rst
    steps:
      - run: result run states.apart_crash
        expect: {json: {result: false}, contains: a bug in the module}
      - run: result run 'states.after_crash | [.result, .changes]'
        expect: {json: [false, {}], exact: true}
  mod_init_again:
    title: A mod_init that returns False is called again for the next state
    steps:
      - run: result run states.init.comment
        expect: {stdout: before_init init}
  arguments:
    title: A state function gets its arguments, or else its own defaults
    steps:
      - run: result run 'states | [.sized.comment, .before_init.comment]'
        expect: {json: ['5', '1'], exact: true}
  surroundings:
    title: A state has its environment, the pillar, the grains and the options
    steps:
      - run: result run states.seen.comment
        expect: {stdout: base red Linux box False}
  parallel_surroundings:
    title: A parallel state has the same surroundings
    doc: ref/states/parallel.rst
    steps:
      - run: result run states.seen_apart.comment
        expect: {stdout: base red Linux box False}
  test_option:
    title: In a dry run the option test is True
    steps:
      - run: result dry states.mode.comment
        expect: {stdout: 'True'}
  cross_call:
    title: A state calls another through __states__
    steps:
      - run: result run 'states | outcomes["/work/crossed"]'; cat /work/crossed
        expect: {stdout: "changed\ncrossed"}
  context:
    title: __context__ lasts from one state of a run to the next
    doc: topics/development/modules/developing.rst
    steps:
      - run: result run states.recalled.comment
        expect: {stdout: kept}
  mod_watch_arguments:
    title: mod_watch gets the state's name, its function as sfun, and its arguments
    doc: ref/states/requisites.rst
    steps:
      - run: result run states.watcher.comment
        expect: {stdout: service watcher 3}
  module_laid_down:
    title: A state module that file.managed lays down can be used later in the run
    doc: ref/states/index.rst
    steps:
      - run: result reload 'states.late | [.result, .comment]'
        expect: {json: [true, loaded], exact: true}
  call_value:
    title: cmd.call passes args and kws, and reports the value, which is the comment if it is text
    doc: ref/states/all/salt.states.cmd.rst
    steps:
      - run: result python 'states | [.text, .keyword] | map([.result, .changes, .comment])'
        expect: {json: [[true, {retval: said}, said], [true, {retval: 7}, '']], exact: true}
  call_result:
    title: cmd.call succeeds if its function returns None, and fails if it returns False
    doc: ref/states/all/salt.states.cmd.rst
    steps:
      - run: result python 'states | [.none.result, .["false"].result]'
        expect: {json: [true, false], exact: true}
  call_mapping:
    title: A mapping that the function of cmd.call returns is the state's return
    doc: ref/states/all/salt.states.cmd.rst
    steps:
      - run: result python 'states.whole | [.result, .changes, .comment]'
        expect: {json: [true, {a: 1}, own], exact: true}
  wait_call:
    title: cmd.wait_call calls its function once, and only after a watched change
    doc: ref/states/all/salt.states.cmd.rst
    steps:
      - run: result python 'states | {fired, idle} | outcomes'
        expect: {json: {fired: changed, idle: unchanged}, exact: true}
      - run: cat /work/fired; test ! -e /work/idle
        expect: {stdout: called}
