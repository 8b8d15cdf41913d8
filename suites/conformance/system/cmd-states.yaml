title: The cmd states run commands and scripts as their arguments say
doc: ref/states/all/salt.states.cmd.rst
defaults: package
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/outcomes: tools/outcomes.sh
    files:
      /usr/local/bin/record:
        mode: 0755
        content: |
          #!/bin/sh
          # Usage: record RUN SLS [ARGUMENT]... Keeps the states' returns, by ID, in /tmp/RUN.json.
          run=$1; shift
          salt-call --local state.apply "$@" --out=json | jq '.local | map({(.__id__): .}) | add' >/tmp/$run.json
      /opt/tools/tool: {mode: 0755, content: "#!/bin/sh\necho from the tool\n"}
      /opt/answer.json: '{"changed": true, "comment": "it moved", "extra": 7}'
      /srv/salt/run.sh: |
        #!/bin/sh
        eval "$1"
      /srv/salt/args.sh: |
        #!/bin/sh
        printf '[%s]' "$@"
      /srv/salt/plain.sh: |
        #!/bin/sh
        echo '{{ 1 + 1 }}'
      /srv/salt/template.sh: |
        #!/bin/sh
        echo {{ color }} {{ size }} {{ grains.kernel }}
      /srv/salt/stateful.sh: |
        #!/bin/sh
        echo $1 >>/work/script-test-name
        echo "changed=yes comment=$1"
      /srv/salt/commands.sls: |
        # Each of these cases is tried with cmd.run, as run_NAME, and with cmd.script, as script_NAME.
        {% load_yaml as cases %}
        plain: ['echo out; echo err >&2']
        failing: ['echo out; exit 3']
        default_cwd: [pwd]
        cwd: [pwd, cwd: /work]
        missing_cwd: [touch /work/never, cwd: /nowhere]
        default_user: [id -un]
        runas: [id -un, runas: ann]
        env_list: ['echo $A $B', env: [A: 'yes', B: $PATH]]
        env_mapping: ['echo $A $B', env: {A: 'yes', B: $PATH}]
        env_malformed: [touch /work/never, env: 5]
        umask: [umask, umask: '027']
        stdin: [cat, stdin: fed in]
        timeout: [exec sleep 20, timeout: 0.2]
        in_time: [echo done, timeout: 60]
        hidden: ['echo out; echo err >&2', hide_output: true]
        retcode_listed: [exit 3, success_retcodes: [2, 3]]
        retcode_unlisted: [exit 4, success_retcodes: [2, 3]]
        stdout_listed: [echo is harmless; exit 1, success_stdout: [other, harmless]]
        stdout_unlisted: [echo harmless >&2; exit 1, success_stdout: [harmless]]
        stderr_listed: [echo is harmless >&2; exit 1, success_stderr: [other, harmless]]
        stderr_unlisted: [echo harmless; exit 1, success_stderr: [harmless]]
        silent: ['true', stateful: true]
        pairs: ['echo working; echo changed=yes comment=\"it moved\" extra=7', stateful: true]
        pairs_unchanged: [echo changed=no comment=fine, stateful: true]
        pairs_unsaid: [echo comment=fine, stateful: true]
        pairs_failing: [echo changed=TRUE; exit 1, stateful: true]
        json: [cat /opt/answer.json, stateful: true]
        json_list: ['echo [1]', stateful: true]
        prose: [echo just words, stateful: true]
        {% endload %}
        {% for id, case in cases.items() %}
        run_{{ id }}: {cmd.run: {{ ([{'name': case[0]}] + case[1:]) | json }} }
        script_{{ id }}: {cmd.script: {{ ([{'source': 'salt://run.sh'}, {'args': case[:1]}] + case[1:]) | json }} }
        {% endfor %}

        echo by its id >>/work/by-id: cmd.run
        runas_home: {cmd.run: [name: 'echo $PWD $HOME $USER', runas: ann]}
        runas_unknown: {cmd.run: [name: touch /work/never, runas: nobody-at-all]}
        bash: {cmd.run: [name: echo $0, shell: /bin/bash]}
        dash: {cmd.run: [name: echo $0, shell: /bin/dash]}
        prepend_path: {cmd.run: [name: 'tool; echo $PATH', prepend_path: /opt/tools, env: [PATH: /bin]]}
        ignore_timeout: {cmd.run: [name: exec sleep 20, timeout: 0.2, ignore_timeout: true]}
        ignore_timeout_only: {cmd.run: [name: exit 1, timeout: 60, ignore_timeout: true]}
        background:
          cmd.run:
            - name: exec >/dev/null 2>&1; until test -e /tmp/go; do sleep 0.5; done; touch /work/background
            - bg: true
        creates_all: {cmd.run: [name: touch /work/never, creates: [/etc/passwd, /etc/group]]}
        creates_some: {cmd.run: [name: echo ran >>/work/some, creates: [/etc/passwd, /work/some]]}
        creates_script: {cmd.script: [name: salt://args.sh, creates: /etc/passwd]}
        run_test_name:
          cmd.run:
            - name: echo real >>/work/run-test-name; echo changed=yes comment=real
            - stateful: [test_name: echo trial >>/work/run-test-name; echo changed=yes comment=trial]
        script_test_name:
          cmd.script: [name: script real, source: salt://stateful.sh, stateful: [test_name: script trial]]
        test_name_unchanged: {cmd.run: [name: echo changed=no, stateful: [test_name: echo changed=no]]}

        source_as_name: {cmd.script: [name: salt://plain.sh]}
        args_in_name: {cmd.script: [name: anything one two, source: salt://args.sh]}
        args_quoted: {cmd.script: [source: salt://args.sh, args: "one 'two words' three"]}
        missing_script: {cmd.script: [source: salt://missing.sh]}
        template:
          cmd.script: [source: salt://template.sh, template: jinja, defaults: {color: red, size: small}, context: {size: big}]
        bad_context: {cmd.script: [source: salt://plain.sh, context: text]}
        bad_defaults: {cmd.script: [source: salt://plain.sh, defaults: text]}

        first_time: {cmd.run: [name: touch /work/first-time, creates: /work/first-time]}
        wait: {cmd.wait: [name: 'echo $(id -un) $PWD $A', runas: ann, cwd: /work, env: [A: b], watch: [first_time]]}
        watch: {cmd.watch: [name: echo watched, watch: [first_time]]}
        wait_script: {cmd.wait_script: [source: salt://args.sh, args: watched, watch: [first_time]]}
        wait_alone: {cmd.wait: [name: touch /work/never]}
        wait_script_alone: {cmd.wait_script: [source: salt://run.sh, args: [touch /work/never]]}
        wait_stateful: {cmd.wait: [name: echo changed=no comment=fine, stateful: true, watch: [first_time]]}
        wait_script_stateful:
          cmd.wait_script: [source: salt://run.sh, args: [echo changed=no comment=fine], stateful: true, watch: [first_time]]
        run_watching: {cmd.run: [name: echo ran >>/work/run-watching, watch: [first_time]]}
    prepare: [mkdir -m 777 /work]
setup:
  - run: |
      record dry commands test=True
      ls /work >/tmp/after-dry.txt
      record first commands
      record second commands
    timeout: 300
    expect: {exit: any}
x-first: &first cat /tmp/first.json
checks:
  dry_run:
    title: A dry run runs nothing but the commands in test_name
    steps:
      - run: cat /tmp/after-dry.txt
        expect: {stdout: "run-test-name\nscript-test-name"}
      - run: outcomes {run,script}_plain
        expect: {json_at: {'*': pending changed changed}}
  output:
    title: The changes hold stdout, stderr and the status
    steps:
      - run: *first
        expect: {json_at: {'*_plain': {result: true, changes: {stdout: out, stderr: err, retcode: 0}}}}
  failure:
    title: A status other than 0 fails the state
    steps:
      - run: *first
        expect: {json_at: {run_failing: &three {result: false, changes: {stdout: out, retcode: 3}}, script_failing: *three}}
  id_as_command:
    title: With no name, the ID is the command
    steps:
      - run: cat /work/by-id
        expect: {stdout: "by its id\nby its id"}
  cwd:
    title: A command runs in cwd, or else in root's home
    steps:
      - run: *first
        expect:
          json_at: {'run_cwd:changes:stdout': /work, 'script_cwd:changes:stdout': /work, '*_default_cwd:changes:stdout': /root}
  runas:
    title: A command runs as runas, at home, or else as Salt's own user
    steps:
      - run: *first
        expect:
          json_at:
            '*_runas:changes:stdout': ann
            '*_default_user:changes:stdout': root
            'runas_home:changes:stdout': /home/ann /home/ann ann
  bad_arguments:
    title: A missing folder, an unknown user or a malformed argument fails the state, and nothing runs
    steps:
      - run: test ! -e /work/never && cat /tmp/first.json
        expect:
          json_at:
            '*_missing_cwd': {result: false, comment: Desired working directory "/nowhere" is not available}
            '*_env_malformed:result': false
            'runas_unknown:result': false
            'bad_*:result': false
  env:
    title: env takes a list or a mapping, and its values are not expanded
    steps:
      - run: *first
        expect: {json_at: {'*_env_list:changes:stdout': yes $PATH, '*_env_mapping:changes:stdout': yes $PATH}}
  prepend_path:
    title: prepend_path comes before the rest of PATH
    steps:
      - run: *first
        expect: {json_at: {'prepend_path:changes:stdout': "from the tool\n/opt/tools:/bin"}}
  shell:
    title: shell picks the shell
    steps:
      - run: *first
        expect: {json_at: {'bash:changes:stdout': /bin/bash, 'dash:changes:stdout': /bin/dash}}
  umask_and_stdin:
    title: umask and stdin reach the command
    steps:
      - run: *first
        expect: {json_at: {'*_umask:changes:stdout': "0027", '*_stdin:changes:stdout': fed in}}
  timeout:
    title: A command that outlasts its timeout is ended, and fails
    steps:
      - run: "! pgrep -fx 'sleep 20' && cat /tmp/second.json"
        expect:
          json_at:
            'run_timeout:result': false
            'script_timeout:result': false
            '*_in_time': {result: true, changes: {stdout: done}}
  ignore_timeout:
    title: ignore_timeout forgives a timeout and no other failure
    steps:
      - run: *first
        expect: {json_at: {ignore_timeout: {result: true, changes: {retcode: 0}}, 'ignore_timeout_only:result': false}}
  background:
    title: With bg, the state ends while its command goes on
    steps:
      - run: outcomes background
        expect: {json: {background: pending changed changed}}
      - run: touch /tmp/go; test -e /work/background
        within: 20
  hide_output:
    title: hide_output keeps both streams out of the result
    steps:
      - run: *first
        expect: {json_at: {'*_hidden': {result: true, changes: {stdout: "", stderr: "", retcode: 0}}}}
  success_lists:
    title: A status or text in success_retcodes, success_stdout or success_stderr counts as success
    steps:
      - run: *first
        expect: {json_at: {'*_listed': {result: true, changes: {retcode: 0}}}}
  outside_success_lists:
    title: Another status, or the text on the other stream, still fails
    steps:
      - run: *first
        expect: {json_at: {'*_unlisted:result': false, '*_retcode_unlisted:changes:retcode': 4}}
  creates:
    title: A command runs only while one of the files in creates is missing
    steps:
      - run: outcomes creates_{all,some,script}
        expect:
          json:
            creates_all: unchanged unchanged unchanged
            creates_script: unchanged unchanged unchanged
            creates_some: pending changed unchanged
  stateful_unchanged:
    title: A stateful command has changed nothing unless it says so
    steps:
      - run: *first
        expect:
          exact: true
          json_at:
            '*_silent:result': true
            '*_silent:changes': {}
            '*_pairs_un*:result': true
            '*_pairs_un*:changes': {}
            '*_pairs_un*:comment': fine
  stateful_pairs:
    title: A stateful command's last line gives the comment and the changes
    steps:
      - run: *first
        expect: {json_at: {'*_pairs': {result: true, comment: it moved, changes: {extra: "7", stdout: working}}}}
  stateful_json:
    title: A stateful command may answer with a JSON object
    steps:
      - run: *first
        expect: {json_at: {'*_json': {result: true, comment: it moved, changes: {extra: 7}}}}
  stateful_failures:
    title: A stateful command fails by its status, or by output that is outside the protocol
    steps:
      - run: *first
        expect:
          json_at:
            '*_pairs_failing': {result: false, changes: {changed: "TRUE"}}
            '*_json_list:result': false
            '*_prose:result': false
  test_name:
    title: test_name runs in place of the command in a dry run, and only then
    steps:
      - run: cat /work/{run,script}-test-name | xargs
        expect: {stdout: trial real real trial real real}
      - run: outcomes {run,script}_test_name test_name_unchanged
        expect: {json_at: {'*_test_name': pending changed changed, test_name_unchanged: unchanged unchanged unchanged}}
  script_arguments:
    title: A script's arguments come from args, with quoting, or from the name
    steps:
      - run: *first
        expect: {json_at: {'args_in_name:changes:stdout': '[one][two]', 'args_quoted:changes:stdout': '[one][two words][three]'}}
  script_template:
    title: A script is rendered only with template, and context wins over defaults
    steps:
      - run: *first
        expect: {json_at: {'template:changes:stdout': red big Linux, 'source_as_name:changes:stdout': '{{ 1 + 1 }}'}}
  script_missing:
    title: A script that the file server lacks fails the state
    steps:
      - run: *first
        expect: {json: {missing_script: {result: false, comment: Unable to cache script salt://missing.sh from saltenv 'base'}}}
  script_removed:
    title: The copy of a script is removed after its run
    steps:
      - run: jq .script_cwd.result /tmp/first.json; find /work /tmp -maxdepth 1 -name '*.sh'
        expect: {stdout: "true"}
  wait:
    title: The waiting states run when a watched state changes, and only then
    steps:
      - run: outcomes wait watch wait_script wait_alone wait_script_alone
        expect:
          json_at:
            wait: pending changed unchanged
            watch: pending changed unchanged
            wait_script: pending changed unchanged
            '*_alone': unchanged unchanged unchanged
      - run: *first
        expect: {json_at: {'wait:changes:stdout': ann /work b, 'wait_script:changes:stdout': '[watched]'}}
  wait_stateful:
    title: A waiting state may be stateful
    steps:
      - run: *first
        expect: {json_at: {'wait*_stateful:changes': {}, 'wait*_stateful:comment': fine}, exact: true}
  run_watching:
    title: cmd.run with watch runs once in each run, whether or not the watched state changed
    steps:
      - run: cat /work/run-watching
        expect: {stdout: "ran\nran"}
