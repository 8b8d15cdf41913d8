title: The waiting cmd states take the arguments of the others, cmd.call runs Python, and each command logs as it is told
doc: ref/states/all/salt.states.cmd.rst
defaults: package
nodes:
  box:
    users: [ann]
    files:
      /etc/salt/minion: |
        log_level_logfile: warning
        log_fmt_logfile: '%(levelname)s %(message)s'
        file_roots: {base: [/srv/salt], other: [/srv/other]}
      /usr/local/bin/both:
        mode: 0755
        content: |
          #!/bin/sh
          # Usage: both CASE FILTER. Runs a jq filter on the returns of cmd.wait and cmd.wait_script.
          jq --arg case "$1" "[.[\"wait_\" + \$case, \"wait_script_\" + \$case] | $2]" /tmp/states.json
      /usr/local/bin/logged:
        mode: 0755
        content: |
          #!/bin/sh
          # Usage: logged LEVEL CASE. Lists the functions whose output of that case is in the log at that level.
          sed -n "s/^$1 .*said-$2-\([a-z_.]*\).*/\1/p" /var/log/salt/minion | LC_ALL=C sort -u | xargs
      /srv/salt/run.sh: "#!/bin/sh\neval \"$CODE\"\n"
      /srv/salt/template.sh: "#!/bin/sh\necho {{ 2 + 3 }}\n"
      /srv/salt/where.sh: "#!/bin/sh\necho base\n"
      /srv/other/where.sh: "#!/bin/sh\necho other\n"
      /srv/other/elsewhere.sls: 'elsewhere: {cmd.script: [source: salt://where.sh]}'
      /srv/salt/all.sls: |
        include: [calls, other: elsewhere]
        trigger: test.succeed_with_changes
        calm: test.succeed_without_changes
        {% macro state(function, id, code, arguments) %}
        {% set what = {'source': 'salt://run.sh'} if 'script' in function else {'name': code} %}
        {% set watch = [{'watch': ['trigger']}] if 'wait' in function else [] %}
        {{ function }}_{{ id }}: {cmd.{{ function }}: {{ ([what, {'env': {'CODE': code}}] + arguments + watch) | json }} }
        {% endmacro %}

        {% load_yaml as cases %}
        place: [pwd, cwd: /work]
        runas: [id -un, runas: ann]
        failing: ['echo out; echo err >&2; exit 3']
        hidden: ['echo out; echo err >&2', hide_output: true]
        retcodes: [exit 3, success_retcodes: [3]]
        stdout: [echo fine; exit 3, success_stdout: [fine]]
        stderr: [echo fine >&2; exit 3, success_stderr: [fine]]
        vt: [test -t 1, use_vt: true]
        no_vt: [test -t 1]
        stateful: ['echo changed=yes comment=moved extra=7', stateful: true]
        {% endload %}
        {% for id, case in cases.items() %}
        {% for function in ['wait', 'wait_script'] %}{{ state(function, id, case[0], case[1:]) }}{% endfor %}
        {% endfor %}
        {{ state('script', 'vt', 'test -t 1', [{'use_vt': true}]) }}
        {{ state('script', 'no_vt', 'test -t 1', []) }}
        {{ state('wait', 'shell', 'echo $0', [{'shell': '/bin/dash'}]) }}
        template: {cmd.wait_script: [source: salt://template.sh, template: jinja, watch: [trigger]]}
        unchanged: {cmd.wait: [name: touch /work/never, watch: [calm]]}
        unchanged_script: {cmd.wait_script: [source: salt://run.sh, env: {CODE: touch /work/never}, watch: [calm]]}

        # The commands put their words together, so that only their output has them.
        {% set say = 'printf "said-%s-%s\n" ' %}
        {% for function in ['run', 'script', 'wait', 'wait_script'] %}
        {{ state(function, 'loud', say ~ 'state_loud ' ~ function, [{'output_loglevel': 'warning'}]) }}
        {{ state(function, 'usual', say ~ 'state_usual ' ~ function, []) }}
        {% endfor %}
        {% for function in ['run', 'shell', 'run_stdout', 'run_stderr', 'run_all', 'retcode', 'script', 'script_retcode'] %}
        {% for id, status, given in [('loud', 0, {'output_loglevel': 'warning'}), ('usual', 0, {}), ('failed', 3, {}),
            ('quiet', 3, {'output_loglevel': 'quiet'}), ('ignored', 3, {'ignore_retcode': true})] %}
        {% set code = say ~ id ~ ' ' ~ function ~ '; exit ' ~ status %}
        {% do salt['cmd.' ~ function]('salt://run.sh' if 'script' in function else code, python_shell=true, env={'CODE': code}, **given) %}
        {% endfor %}
        {% endfor %}
      /srv/salt/calls.sls: |
        #!py
        def give(value):
            return value

        def note(name, text="nothing"):
            with open(f"/work/{name}", "a") as file:
                file.write(text + "\n")

        def run():
            def state(function, func, *args, **more):
                return {"cmd": [function, {"func": func}, {"args": list(args)}, *({k: v} for k, v in more.items())]}

            return {
                "call_text": state("call", give, "all done"),
                "call_number": state("call", give, 7),
                "call_false": state("call", give, False),
                "call_mapping": state("call", give, {"result": True, "changes": {"a": 1}, "comment": "mine"}),
                "call_none": state("call", note, "called", kws={"text": "keyword"}),
                "wait_call": state("wait_call", note, "waited", kws={"text": "keyword"}, watch=[{"test": "trigger"}]),
                "wait_call_calm": state("wait_call", note, "never_called", watch=[{"test": "calm"}]),
            }
    prepare: [mkdir -m 777 /work]
setup:
  # use_vt copies a command's output to the console, so the returns go to a file.
  - run: |
      salt-call --local state.apply all --out=json --out-file=/tmp/out.json
      jq '.local | map({(.__id__): .}) | add' /tmp/out.json >/tmp/states.json
    timeout: 300
    expect: {exit: any}
checks:
  place:
    title: A waiting state takes cwd
    steps:
      - run: both place .changes.stdout
        expect: {json: [/work, /work]}
  failing:
    title: A waiting state fails with its command, and reports the command's streams and status
    steps:
      - run: both failing '[.result, .changes.stdout, .changes.stderr, .changes.retcode]'
        expect: {json: [[false, out, err, 3], [false, out, err, 3]]}
  hide_output:
    title: A waiting state takes hide_output
    steps:
      - run: both hidden '[.result, .changes.stdout, .changes.stderr]'
        expect: {json: [[true, '', ''], [true, '', '']]}
  success_retcodes:
    title: A waiting state takes success_retcodes
    steps:
      - run: both retcodes '[.result, .changes.retcode]'
        expect: {json: [[true, 0], [true, 0]]}
  success_stdout:
    title: A waiting state takes success_stdout
    steps:
      - run: both stdout '[.result, .changes.retcode]'
        expect: {json: [[true, 0], [true, 0]]}
  success_stderr:
    title: A waiting state takes success_stderr
    steps:
      - run: both stderr '[.result, .changes.retcode]'
        expect: {json: [[true, 0], [true, 0]]}
  use_vt:
    title: The waiting states and cmd.script give their command a terminal with use_vt, and only then
    steps:
      - run: jq '[.wait_vt, .wait_script_vt, .script_vt, .wait_no_vt, .wait_script_no_vt, .script_no_vt | .result]' /tmp/states.json
        expect: {json: [true, true, true, false, false, false]}
  stateful:
    title: A waiting state that is stateful reports its command's comment and changes
    steps:
      - run: both stateful '[.result, .comment, .changes.extra]'
        expect: {json: [[true, moved, '7'], [true, moved, '7']]}
  shell:
    title: cmd.wait takes shell
    steps:
      - run: jq -r .wait_shell.changes.stdout /tmp/states.json
        expect: {stdout: /bin/dash}
  template:
    title: cmd.wait_script takes template
    steps:
      - run: jq -r .template.changes.stdout /tmp/states.json
        expect: {stdout: "5"}
  unchanged:
    title: A waiting state succeeds and runs nothing while what it watches is unchanged
    steps:
      - run: jq '[.unchanged, .unchanged_script, .wait_call_calm | [.result, .changes]]' /tmp/states.json
        expect: {json: [[true, {}], [true, {}], [true, {}]], exact: true}
      - run: ls /work
        expect: {lacks: never}
  script_environment:
    title: cmd.script takes its file from the environment of its SLS
    steps:
      - run: jq -r .elsewhere.changes.stdout /tmp/states.json
        expect: {stdout: other}
  call_value:
    title: cmd.call reports a function's value, which is also the comment if it is text
    steps:
      - run: cat /tmp/states.json
        expect: {json: {call_text: {result: true, comment: all done, changes: {retval: all done}}, call_number: {result: true, comment: '', changes: {retval: 7}}}}
  call_result:
    title: cmd.call fails for a false value, and succeeds for None
    steps:
      - run: jq '[.call_false.result, .call_none.result]' /tmp/states.json
        expect: {json: [false, true]}
  call_mapping:
    title: A mapping from cmd.call's function is the state's return
    steps:
      - run: jq '.call_mapping | [.result, .changes, .comment]' /tmp/states.json
        expect: {json: [true, {a: 1}, mine], exact: true}
  call_arguments:
    title: cmd.call, and cmd.wait_call after a change, call their function once with args and kws
    steps:
      - run: cat /work/called /work/waited
        expect: {stdout: "keyword\nkeyword"}
  state_loglevel:
    title: Each state logs its command's output at output_loglevel, and by default below warning
    steps:
      - run: logged WARNING state_loud
        expect: {stdout: run script wait wait_script}
      - run: cat /var/log/salt/minion
        expect: {lacks: said-state_usual}
  function_loglevel:
    title: Each function logs its command's output at output_loglevel, and by default below warning
    doc: ref/modules/all/salt.modules.cmdmod.rst
    steps:
      - run: logged WARNING loud
        expect: {stdout: retcode run run_all run_stderr run_stdout script script_retcode shell}
      - run: cat /var/log/salt/minion
        expect: {lacks: said-usual}
  failure_logged:
    title: Each function logs a failed command's output as an error
    doc: ref/modules/all/salt.modules.cmdmod.rst
    steps:
      - run: logged ERROR failed
        expect: {stdout: retcode run run_all run_stderr run_stdout script script_retcode shell}
  quiet:
    title: With the level quiet, no function logs even a failed command's output
    doc: ref/modules/all/salt.modules.cmdmod.rst
    steps:
      - run: cat /var/log/salt/minion
        expect: {contains: said-failed, lacks: said-quiet}
  ignore_retcode:
    title: With ignore_retcode, no function logs a failed command's output as an error
    doc: ref/modules/all/salt.modules.cmdmod.rst
    steps:
      - run: cat /var/log/salt/minion
        expect: {contains: said-failed, lacks: said-ignored}
  wait_script_runas:
    title: cmd.wait_script runs its script as runas
    steps:
      - run: jq '.wait_script_runas.changes | [.stdout, .stderr]' /tmp/states.json
        expect: {json: [ann, '']}
