title: salt.state and salt.function pass their arguments to the right minions and judge the answers
doc: ref/states/all/salt.states.saltmod.rst
defaults: package
nodes:
  master:
    master:
      timeout: 30
      gather_job_timeout: 5
      file_roots: {base: [/srv/salt], dev: [/srv/dev]}
      pillar_roots: {base: [/srv/pillar], dev: [/srv/pillar-dev]}
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /srv/salt/states.sls: |
        {% for id, arguments in {
          'list': 'tgt: "role:front", tgt_type: grain, sls: [b, a, c], exclude: c',
          'highstate': 'tgt: web1, highstate: true, sls: b',
          'top': 'tgt: web1, top: other.sls, sls: b',
          'environments': 'tgt: web1, sls: from_dev, saltenv: dev, pillarenv: base',
          'some_change': 'tgt: "web*", sls: uneven',
          'test': 'tgt: web1, sls: touch, test: true',
          'subset': 'tgt: "web*", sls: a, subset: 1',
          'batch': 'tgt: "web*", sls: timed, batch: 1',
          'returner': 'tgt: web1, sls: quiet, ret: rawfile_json, ret_kwargs: {filename: /tmp/state-return}',
          'one_fails': 'tgt: "web*", sls: web2_fails',
          'allow_fail': 'tgt: "web*", sls: web2_fails, allow_fail: 1',
          'too_many': 'tgt: "web*", sls: absent, allow_fail: 1',
          'fail_minions': 'tgt: web2, sls: web2_fails, fail_minions: [web2]',
          'fail_minions_text': 'tgt: "web*", sls: absent, fail_minions: "other, web2"',
          'batch_fails': 'tgt: web2, sls: web2_fails, batch: 1',
          'nobody': 'tgt: nobody, sls: a',
          'silent': 'tgt: [web1, gone], tgt_type: list, sls: quiet, timeout: 5',
          'silent_allowed': 'tgt: [web1, gone], tgt_type: list, sls: quiet, timeout: 5, expect_minions: false',
          'nothing_to_run': 'tgt: web1',
          'bad_allow_fail': 'tgt: web1, sls: touch, allow_fail: some',
          'bad_concurrent': 'tgt: web1, sls: touch, concurrent: maybe',
        }.items() %}
        state/{{ id }}:
          salt.state: [{{ arguments }}]
        {% endfor %}
      /srv/salt/functions.sls: |
        {% for id, arguments in {
          'arguments': 'name: test.arg_clean, tgt: web1, arg: [two words, 2], kwarg: {colour: red}',
          'tgt_type': 'name: grains.get, tgt: "G@role:back", tgt_type: compound, arg: [role]',
          'all': 'name: grains.get, tgt: "web*", arg: [role]',
          'subset': 'name: test.ping, tgt: "web*", subset: 1',
          'batch': 'name: cmd.shell, tgt: "web*", arg: ["date +%s%3N; sleep 1; date +%s%3N"], batch: 1',
          'returner': 'name: test.echo, tgt: web1, arg: [returned], ret: rawfile_json, ret_kwargs: {filename: /tmp/function-return}',
          'retcode': 'name: cmd.run, tgt: "web*", arg: [test -e /etc/sound]',
          'false': 'name: file.file_exists, tgt: "web*", arg: [/etc/sound]',
          'unknown': 'name: nothing.here, tgt: web1',
          'judged_good': 'name: grains.get, tgt: web1, arg: [role], fail_function: judge.is_front',
          'judged_bad': 'name: grains.get, tgt: "web*", arg: [role], fail_function: judge.is_front',
          'fail_minions': 'name: grains.get, tgt: "web*", arg: [role], fail_function: judge.is_front, fail_minions: [web2]',
          'nobody': 'name: test.ping, tgt: nobody',
          'silent': 'name: test.ping, tgt: [web1, gone], tgt_type: list, timeout: 5',
          'silent_expected': 'name: test.ping, tgt: [web1, gone], tgt_type: list, timeout: 5, expect_minions: true',
        }.items() %}
        function/{{ id }}:
          salt.function: [{{ arguments }}]
        {% endfor %}
      /srv/salt/dry.sls: |
        state: {salt.state: [tgt: web1, sls: touch]}
        forced: {salt.state: [tgt: web2, sls: touch, test: false]}
        function: {salt.function: [name: file.touch, tgt: web1, arg: [/tmp/touched]]}
      /srv/salt/top.sls: "base: {'*': [a, c]}"
      /srv/salt/other.sls: "base: {'*': [c]}"
      /srv/salt/a.sls: &changes '{{ sls }}: test.succeed_with_changes'
      /srv/salt/b.sls: *changes
      /srv/salt/c.sls: *changes
      /srv/salt/quiet.sls: 'quiet: test.nop'
      /srv/salt/touch.sls: '/tmp/touched: file.touch'
      /srv/salt/uneven.sls: "uneven: test.{{ 'succeed_with_changes' if grains.id == 'web2' else 'nop' }}"
      /srv/salt/web2_fails.sls: '/etc/sound: file.exists'
      /srv/salt/timed.sls: 'timed: {cmd.run: [name: date +%s%3N; sleep 2; date +%s%3N]}'
      /srv/dev/from_dev.sls: '{{ saltenv }}-{{ pillar.origin }}: test.succeed_with_changes'
      /srv/pillar/top.sls: "base: {'*': [origin]}"
      /srv/pillar/origin.sls: 'origin: base'
      /srv/pillar-dev/top.sls: "dev: {'*': [origin]}"
      /srv/pillar-dev/origin.sls: 'origin: dev'
      /srv/salt/_modules/judge.py: 'def is_front(answer): return answer == "front"'
  web1:
    minion: {grains: {role: front}}
    files: {/etc/sound: ''}
  web2:
    minion: {grains: {role: back}}
  gone:
    minion: {}
    manual: [minion]
setup:
  - run: |
      salt-run saltutil.sync_modules
      salt-run state.orchestrate states,functions --out=json | sed -n '/^{/,$p' >/tmp/run.json
      salt-run state.orchestrate dry test=True --out=json >/tmp/dry.json
    timeout: 600
    expect: {exit: any}
checks:
  sls_list:
    title: salt.state applies a list of files, less those excluded, to the minions that tgt and tgt_type pick
    steps:
      - run: result run '.["state/list"] | .result, minions[], applied("web1")'
        expect: {stdout: "true\nweb1\nb a"}
  highstate_and_top:
    title: highstate and top apply a top file, and sls is then ignored
    steps:
      - run: result run '.["state/highstate", "state/top"] | applied("web1")'
        expect: {stdout: "a c\nc"}
  environments:
    title: saltenv and pillarenv reach the minion
    steps:
      - run: result run '.["state/environments"] | applied("web1")'
        expect: {stdout: dev-base}
  changes:
    title: The changes of a step are those of the minions that changed, and there are none if no minion did
    steps:
      - run: result run '.["state/some_change"] | minions[], .comment'
        expect: {stdout: "web2\nStates ran successfully. Updating web2. No changes made to web1."}
      - run: result run '.["state/returner"] | {result, changes}'
        expect: {json: {result: true, changes: {}}, exact: true}
  test:
    title: With test, in the step or on the command line, minions only announce their changes
    steps:
      - run: result run '.["state/test"] | [.result, .changes.ret.web1[].result]'
        expect: {json: [null, null]}
      - run: result dry '[.state.result, .state.changes.ret.web1[].result, .function.result]'
        expect: {json: [null, null, null]}
      - run: test ! -e /tmp/touched
        node: web1
  test_false:
    title: A step with test set to false acts even in a dry orchestration
    steps:
      - run: test -e /tmp/touched
        node: web2
  subset:
    title: subset runs a step on that many of the minions
    steps:
      - run: result run '[.["state/subset", "function/subset"] | .result, (minions | length)]'
        expect: {json: [true, 1, true, 1]}
  batch:
    title: With a batch of 1, the second minion starts after the first has finished
    steps:
      - run: result run '[.["state/batch"].changes.ret[][].changes.stdout | split("\n")] | sort | length, .[0][1] <= .[1][0]'
        expect: {stdout: "2\ntrue"}
      - run: result run '[.["function/batch"].changes.ret[] | split("\n")] | sort | length, .[0][1] <= .[1][0]'
        expect: {stdout: "2\ntrue"}
  returner:
    title: ret and ret_kwargs send the minion's result to a returner
    steps:
      - run: jq -r .fun /tmp/state-return /tmp/function-return
        node: web1
        within: 10
        expect: {stdout: "state.sls\ntest.echo"}
  one_failure:
    title: One failing minion fails the step, in a batch too, and its results are among the changes
    steps:
      - run: result run '.["state/one_fails"] | [.result, .comment, .changes.ret.web2[].result]'
        expect: {json: [false, 'Run failed on minions: web2', false]}
      - run: result run '.["state/batch_fails"].result'
        expect: {stdout: 'false'}
  allow_fail:
    title: allow_fail lets that many minions fail, and no more
    steps:
      - run: result run '[.["state/allow_fail", "state/too_many"].result]'
        expect: {json: [true, false]}
  compile_error:
    title: A minion that cannot compile its states has failed, and its message is kept
    steps:
      - run: result run '.["state/too_many"].changes.ret.web1[]'
        expect: {stdout: "No matching sls found for 'absent' in env 'base'"}
  fail_minions:
    title: fail_minions excuses the minions that it lists, and no others
    steps:
      - run: result run '[.["state/fail_minions", "function/fail_minions", "state/fail_minions_text"].result]'
        expect: {json: [true, true, false]}
      - run: result run '.["state/fail_minions_text"].comment'
        expect: {matches: '^Run failed on minions: web1$'}
  nobody:
    title: A step fails if its target matches no minion
    steps:
      - run: result run '[.["state/nobody", "function/nobody"].result]'
        expect: {json: [false, false]}
  state_expects_minions:
    title: salt.state fails if a minion does not answer, unless expect_minions is false
    steps:
      - run: result run '[.["state/silent", "state/silent_allowed"].result]'
        expect: {json: [false, true]}
      - run: result run '.["state/silent"].comment'
        expect: {matches: '^Run failed on minions: gone$'}
  function_expects_minions:
    title: salt.function fails for a minion that does not answer only with expect_minions
    steps:
      - run: result run '[.["function/silent", "function/silent_expected"].result]'
        expect: {json: [true, false]}
  bad_arguments:
    title: salt.state fails with nothing to run, or with an allow_fail or concurrent of the wrong type
    steps:
      - run: result run '[.["state/nothing_to_run", "state/bad_allow_fail", "state/bad_concurrent"] | .result, .changes]'
        expect: {json: [false, {}, false, {}, false, {}], exact: true}
  function_arguments:
    title: salt.function passes arg and kwarg
    steps:
      - run: result run '.["function/arguments"].changes.ret'
        expect: {json: {web1: {args: [two words, 2], kwargs: {colour: red}}}, exact: true}
  function_targets:
    title: salt.function gives the answer of each minion that tgt and tgt_type pick
    steps:
      - run: result run '[.["function/all", "function/tgt_type"] | .result, .changes.ret]'
        expect: {json: [true, {web1: front, web2: back}, true, {web2: back}], exact: true}
  function_failures:
    title: salt.function fails for a minion whose function sets a return code, returns False or does not exist
    steps:
      - run: result run '.["function/retcode", "function/false", "function/unknown"] | "\(.result) \(.comment)"'
        expect:
          matches:
            - '^false Running function cmd.run failed on minions: web2 '
            - '^false Running function file.file_exists failed on minions: web2 '
            - '^false Running function nothing.here failed on minions: web1 '
  fail_function:
    title: A fail_function on the master judges each minion's answer
    doc: topics/orchestrate/orchestrate_runner.rst
    steps:
      - run: result run '.["function/judged_good", "function/judged_bad"] | "\(.result) \(.comment)"'
        expect: {matches: ['^true Function ran successfully', '^false Running function grains.get failed on minions: web2 ']}
