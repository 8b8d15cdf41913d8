title: Requisites, conditions and retries hold when they meet each other
doc: ref/states/requisites.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /srv/calls.yaml: |
        run: [state.apply, 'listen,conditions,mixed']
        dry: [state.apply, retry, test: true]
        lost: [state.apply, lost]
        hard: [state.apply, hard]
        empty: [state.apply, needs_empty]
        any: [state.apply, any]
        loop: [state.apply, loop]
        both: [state.apply, both]
      /srv/salt/listen.sls: |
        moved: {test.succeed_with_changes: [name: moved-name]}
        moved_too: test.succeed_with_changes
        still: test.nop
        by_id: {cmd.wait: [name: echo id >>/work/id, listen: [moved]]}
        by_name: {cmd.wait: [name: echo name >>/work/name, listen: [moved-name]]}
        twice: {cmd.wait: [name: echo twice >>/work/twice, listen: [test: moved, test: moved_too]]}
        several: {cmd.wait: [names: [echo a >>/work/several, echo b >>/work/several], listen: [test: moved]]}
        with_require: {cmd.wait: [name: echo required >>/work/required, listen: [test: moved], require: [test: still]]}
      /srv/salt/lost.sls: |
        moved: {test.succeed_with_changes: [listen_in: [cmd: no_listener]]}
        deaf: {cmd.wait: [name: touch /work/deaf, listen: [test: no_target]]}
      /srv/salt/conditions.sls: |
        status/onlyif: {test.succeed_with_changes: [onlyif: [{fun: cmd.run, cmd: "sh -c 'echo text; exit 1'"}]]}
        status/unless: {test.succeed_with_changes: [unless: [{fun: cmd.run, cmd: "sh -c 'echo text; exit 1'"}]]}
        mixed/all: {test.succeed_with_changes: [onlyif: ['true', fun: test.true]]}
        mixed/function: {test.succeed_with_changes: [onlyif: ['true', fun: test.false]]}
        mixed/command: {test.succeed_with_changes: [onlyif: [fun: test.true, 'false']]}
        early/onlyif: {test.succeed_with_changes: [onlyif: ['false', touch /work/asked]]}
        early/unless: {test.succeed_with_changes: [unless: ['false', touch /work/asked]]}
        slot/yes: {test.succeed_with_changes: [onlyif: [{fun: file.directory_exists, args: ['__slot__:salt:test.echo(/work)']}]]}
        slot/no: {test.succeed_with_changes: [unless: [{fun: file.directory_exists, path: '__slot__:salt:test.echo(/work)'}]]}
        broken: test.fail_without_changes
        refused: {test.succeed_with_changes: [require: [broken], onlyif: touch /work/refused]}
      /srv/salt/mixed.sls: |
        flaky:
          cmd.run:
            - name: echo try >>/work/tries; test $(wc -l </work/tries) = 2
            - retry: {attempts: 3, interval: 0}
        retried/require: {test.succeed_with_changes: [require: [flaky]]}
        retried/onfail: {test.succeed_with_changes: [onfail: [flaky]]}
        splayed: {cmd.run: [name: echo try >>/work/splayed; false, retry: {attempts: 2, interval: 0, splay: 1}]}
        checked: {test.succeed_with_changes: [check_cmd: ['false']]}
        checked/require: {test.succeed_with_changes: [require: [checked]]}
        checked/onfail: {test.succeed_with_changes: [onfail: [checked]]}
        apart: {test.succeed_with_changes: [parallel: true]}
        apart/onchanges: {test.succeed_with_changes: [onchanges: [apart], parallel: true]}
        apart/onfail: {test.succeed_with_changes: [onfail: [apart], parallel: true]}
        apart/watch: {cmd.wait: [name: 'true', watch: [apart]]}
      /srv/salt/retry.sls: |
        plain: {cmd.run: [name: touch /work/dry, retry: {attempts: 4, interval: 600, splay: 9}]}
        apart: {cmd.run: [name: touch /work/dry, retry: {attempts: 4, interval: 600, splay: 9}, parallel: true]}
      /srv/salt/hard.sls: |
        drain: {test.fail_without_changes: [prereq: [test: code], failhard: true]}
        code: {cmd.run: [name: touch /work/code], test.succeed_with_changes: []}
        later: {cmd.run: [name: touch /work/later]}
      /srv/salt/nothing.sls: '{# Nothing for this minion. #}'
      /srv/salt/needs_empty.sls: |
        include: [nothing]
        needy: {test.succeed_with_changes: [require: [sls: nothing]]}
      /srv/salt/any.sls: |
        there: test.nop
        needy: {cmd.run: [name: touch /work/any, require_any: [test: there, test: nowhere]]}
      /srv/salt/loop.sls: |
        a: {cmd.run: [name: touch /work/loop, prereq: [b]]}
        b: {cmd.run: [name: touch /work/loop, prereq: [a]]}
      /srv/salt/both.sls: |
        source: test.succeed_with_changes
        quiet: test.nop
        drain: {test.succeed_with_changes: [prereq: [test: code]]}
        code: {test.succeed_with_changes: [onchanges_any: [test: source, test: quiet]]}
    prepare: [mkdir /work]
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
checks:
  listen_bare:
    title: listen finds its target by a bare ID or name
    steps:
      - run: cat /work/id /work/name
        expect: {stdout: "id\nname"}
  listen_names:
    title: Each name of a listening state is triggered
    steps:
      - run: sort /work/several
        expect: {stdout: "a\nb"}
  listen_once:
    title: A listener with two changed targets acts once
    steps:
      - run: cat /work/twice
        expect: {stdout: twice}
  listen_with_require:
    title: A listener that also requires a state is triggered
    steps:
      - run: cat /work/required
        expect: {stdout: required}
  listen_unknown:
    title: listen and listen_in report a state that does not exist
    steps:
      - run: result lost '.. | strings'
        expect: {contains: no_target}
      - run: result status .lost; test ! -e /work/deaf
        expect: {matches: '^[12]$'}
  function_status:
    title: A function in a condition that ends with a failing status counts as false, whatever it returns
    steps:
      - run: result run 'states("status/") | outcomes'
        expect: {json: {onlyif: unchanged, unless: changed}, exact: true}
  mixed_conditions:
    title: Commands and functions may share an onlyif list, and all must hold
    steps:
      - run: result run 'states("mixed/") | outcomes'
        expect: {json: {all: changed, function: unchanged, command: unchanged}, exact: true}
  first_failure_decides:
    title: The first failing command decides onlyif and unless
    steps:
      - run: result run 'states("early/") | outcomes'
        expect: {json: {onlyif: unchanged, unless: changed}, exact: true}
  slots_in_conditions:
    title: Slots work in the arguments of a condition's function
    doc: topics/slots/index.rst
    steps:
      - run: result run 'states("slot/") | outcomes'
        expect: {json: {'yes': changed, 'no': unchanged}, exact: true}
  refused_condition:
    title: The condition of a state whose requisite failed is not tested
    steps:
      - run: result run 'states | outcomes.refused'; test ! -e /work/refused
        expect: {stdout: failed}
  retry_then_requisites:
    title: Requisites see only the last attempt of a retried state
    steps:
      - run: result run 'states("retried/") | outcomes'
        expect: {json: {require: changed, onfail: unchanged}, exact: true}
      - run: wc -l </work/tries
        expect: {stdout: '2'}
  splay:
    title: With splay, a state still gets exactly its attempts
    steps:
      - run: result run 'states | outcomes.splayed'; wc -l </work/splayed
        expect: {stdout: "failed\n2"}
  retry_dry:
    title: A dry run tells how a state would be retried, and does not wait
    steps:
      - run: result dry 'states | outcomes'
        expect: {json: {plain: pending, apart: pending}, exact: true}
      - run: result dry states.plain.comment; test ! -e /work/dry
        expect: {matches: 'every 600 seconds.* 9 seconds.* 4 times'}
  check_cmd_then_requisites:
    title: A state that its check_cmd fails counts as failed for requisites
    steps:
      - run: result run 'states("checked/") | outcomes'
        expect: {json: {require: failed, onfail: changed}, exact: true}
  parallel_triggers:
    title: The changes of a parallel state trigger onchanges and watch, and not onfail
    doc: ref/states/parallel.rst
    steps:
      - run: result run 'states("apart/") | outcomes'
        expect: {json: {onchanges: changed, onfail: unchanged, watch: changed}, exact: true}
  prereq_failhard:
    title: failhard on a state with prereq ends the run
    doc: ref/states/failhard.rst
    steps:
      - run: result hard 'states | outcomes | [.drain, .later]'
        expect: {json: [failed, null], exact: true}
      - run: test ! -e /work/later
  empty_sls:
    title: Requiring an SLS that has no states succeeds
    doc: topics/releases/3006.26.md
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: result empty
        expect: {json_at: {"*needy*": {result: true, comment: Success!}}}
  any_unknown:
    title: require_any with a target that does not exist is reported, and the state does not run
    doc: topics/releases/3008.0.md
    since: 3008.0
    steps:
      - run: result any; test ! -e /work/any
        expect: {contains: nowhere}
  prereq_cycle:
    title: States that prereq each other are reported and do not run
    doc: topics/releases/3008.0.md
    since: 3008.0
    steps:
      - run: result loop; test ! -e /work/loop
        expect: {matches: '(?i)recursive requisite'}
  prereq_with_onchanges_any:
    title: A prereq on a state with onchanges_any is no cycle
    doc: topics/releases/3008.0.md
    since: 3008.0
    steps:
      - run: result both 'states | outcomes'
        expect: {json: {source: changed, quiet: unchanged, drain: changed, code: changed}, exact: true}
