title: Orchestrations call runners and wheel functions, wait for events and run states on the master
doc: ref/states/all/salt.states.saltmod.rst
defaults: package
nodes:
  master:
    master:
      file_roots: {base: [/srv/salt], dev: [/srv/dev]}
      pillar_roots: {base: [/srv/pillar], dev: [/srv/pillar-dev]}
      runner_dirs: [/srv/runners]
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /srv/runners/probe.py: |
        import pathlib, time

        def retcode(code):
            __context__["retcode"] = code
            return "done"

        def crash():
            raise ValueError("a bug in the runner")

        def touch(path):
            pathlib.Path(path).touch()
            return {"touched": path}

        def announce():
            """Repeats some events, as long as a file exists."""
            import salt.utils.event
            with salt.utils.event.get_master_event(__opts__, __opts__["sock_dir"], listen=False) as bus:
                while pathlib.Path("/tmp/announcing").exists():
                    bus.fire_event({"id": "a"}, "site/a/ready")
                    bus.fire_event({"id": "b", "name": "bee"}, "site/b/ready")
                    bus.fire_event({"id": "c"}, "elsewhere/c")
                    bus.fire_event({"data": {"host": ["d", "e"]}}, "site/group")
                    time.sleep(0.3)
      /srv/salt/steps.sls: |
        arguments: {salt.runner: [name: test.arg, arg: [one], colour: red]}
        retcode_zero: {salt.runner: [name: probe.retcode, code: 0]}
        retcode_one: {salt.runner: [name: probe.retcode, code: 1]}
        crash: {salt.runner: [name: probe.crash]}
        unknown_runner: {salt.runner: [name: nothing.here]}
        nested_good: {salt.runner: [name: state.orchestrate, mods: inner, pillar: {word: nested}]}
        nested_bad: {salt.runner: [name: state.orchestrate, mods: broken]}
        wheel: {salt.wheel: [name: file_roots.find, path: broken.sls]}
        wheel_crash: {salt.wheel: [name: file_roots.write, data: text, path: broken.sls/below-a-file]}
        all_seen: {salt.wait_for_event: [name: site/*/ready, id_list: [a, b], timeout: 60]}
        event_id: {salt.wait_for_event: [name: site/*, id_list: [bee], event_id: name, timeout: 60]}
        nested_list: {salt.wait_for_event: [name: site/group, id_list: [d, e], event_id: host, timeout: 60]}
        one_missing: {salt.wait_for_event: [name: site/*, id_list: [a, c], timeout: 4]}
        local: {file.managed: [name: /tmp/local, source: salt://broken.sls]}
      /srv/salt/inner.sls: '/tmp/{{ pillar.word }}: file.touch'
      /srv/salt/broken.sls: 'broken: test.fail_without_changes'
      /srv/dev/dry.sls: |
        include: [unwanted]
        runner: {salt.runner: [name: probe.touch, path: /tmp/dry]}
        wheel: {salt.wheel: [name: file_roots.write, data: text, path: dry]}
        wait: {salt.wait_for_event: [name: never, id_list: [a]]}
        local: {file.touch: [name: /tmp/dry]}
        origin: {test.nop: [name: {{ pillar.origin }}]}
      /srv/dev/unwanted.sls: 'unwanted: test.nop'
      /srv/pillar/top.sls: "base: {'*': [origin]}"
      /srv/pillar/origin.sls: 'origin: base'
      /srv/pillar-dev/top.sls: "dev: {'*': [origin]}"
      /srv/pillar-dev/origin.sls: 'origin: dev'
    prepare: [chown salt /srv/dev]
setup:
  - run: |
      touch /tmp/announcing
      salt-run probe.announce >/dev/null 2>&1 &
      timeout 100 salt-run state.event 'site/*/ready' count=3 >/tmp/events.txt; echo $? >/tmp/events.status
      salt-run state.orchestrate steps --out=json >/tmp/run.json
      rm /tmp/announcing
      salt-run state.orch dry saltenv=dev pillarenv=base exclude=unwanted test=True --out=json >/tmp/dry.json; echo $? >/tmp/dry.status
    timeout: 600
checks:
  runner_arguments:
    title: salt.runner passes its arguments to the runner
    steps:
      - run: result run .arguments
        expect: {json: {result: true, changes: {return: {args: [one], kwargs: {colour: red}}}}}
  runner_failures:
    title: salt.runner fails if the runner sets a return code, raises an exception or does not exist
    doc: topics/orchestrate/orchestrate_runner.rst
    steps:
      - run: result run 'map_values(.result)'
        expect: {json: {retcode_zero: true, retcode_one: false, crash: false, unknown_runner: false}}
  nested:
    title: An orchestration can run another, and fails with it
    steps:
      - run: result run '.nested_good.result, .nested_bad.result'; ls /tmp/nested
        expect: {stdout: "true\nfalse\n/tmp/nested"}
  wheel:
    title: salt.wheel passes its arguments, and fails if the function does
    steps:
      - run: result run
        expect: {json: {wheel: {result: true, changes: {return: [/srv/salt/broken.sls: txt]}}, wheel_crash: {result: false}}}
  wait_for_event:
    title: salt.wait_for_event returns once events with a matching tag have named each ID
    steps:
      - run: result run '.all_seen | [.result, (.changes.minions_seen | sort)]'
        expect: {json: [true, [a, b]]}
  event_id:
    title: event_id names the key that holds an ID or a list of them
    steps:
      - run: result run '[.event_id, .nested_list | .result, .changes.minions_seen]'
        expect: {json: [true, [bee], true, [d, e]]}
  event_timeout:
    title: salt.wait_for_event fails at its timeout if an ID has come only under another tag
    steps:
      - run: result run .one_missing
        expect: {json: {result: false, comment: Timeout value reached., changes: {minions_seen: [a]}}}
      - run: result run .one_missing.duration
        expect: {at_least: 4000, at_most: 30000}
  state_event:
    title: state.event prints the tag and data of matching events, and ends after count of them
    doc: ref/runners/all/salt.runners.state.rst
    steps:
      - run: |
          cat /tmp/events.status
          grep -c / /tmp/events.txt
          cut -s -f1 /tmp/events.txt | sort -u
          cut -s -f2 /tmp/events.txt | jq -r .id | sort -u
        expect: {stdout: "0\n3\nsite/a/ready\nsite/b/ready\na\nb"}
  states_on_the_master:
    title: Ordinary states in an orchestration run on the master, which needs no minion
    doc: topics/orchestrate/orchestrate_runner.rst
    steps:
      - run: cmp /tmp/local /srv/salt/broken.sls
  dry_run:
    title: A dry orchestration calls no runner or wheel function, waits for nothing, and exits with 0
    steps:
      - run: result dry 'map_values(.result)'
        expect: {json: {runner: null, wheel: null, wait: null, local: null}}
      - run: test ! -e /tmp/dry && test ! -e /srv/dev/dry && cat /tmp/dry.status
        expect: {stdout: '0'}
  orchestrate_arguments:
    title: state.orch takes saltenv, pillarenv and exclude
    doc: ref/runners/all/salt.runners.state.rst
    steps:
      - run: result dry '[keys, .origin.name]'
        expect: {json: [[local, origin, runner, wait, wheel], base]}
  compile_error:
    title: An orchestration that does not compile exits with 1
    doc: ref/runners/all/salt.runners.state.rst
    steps:
      - run: salt-run state.orchestrate absent
        expect: {exit: 1, contains: "No matching sls found for 'absent'"}
  show_sls:
    title: state.orchestrate_show_sls renders an orchestration and does not run it
    doc: ref/runners/all/salt.runners.state.rst
    steps:
      - run: "salt-run state.orchestrate_show_sls inner pillar='{word: shown}' --out=json && test ! -e /tmp/shown"
        expect: {json_at: {'*_master:/tmp/shown': {file: [touch, order: 10000], __sls__: inner}}}
  single_and_high:
    title: state.orchestrate_single and state.orchestrate_high run states that are given as arguments
    doc: ref/runners/all/salt.runners.state.rst
    steps:
      - run: "salt-run state.orchestrate_single file.managed /tmp/single contents_pillar=word pillar='{word: one}'"
      - run: "salt-run state.orchestrate_high '{/tmp/high: {file: [managed, contents_pillar: word]}}' pillar='{word: two}'"
      - run: cat /tmp/single /tmp/high
        expect: {stdout: "one\ntwo"}
