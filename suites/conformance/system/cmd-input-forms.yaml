title: The cmd functions take each documented form of input, and refuse the rest
doc: ref/modules/all/salt.modules.cmdmod.rst
defaults: package
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /etc/salt/minion: "{pillar_roots: {base: [/srv/pillar], dev: [/srv/pillar-dev]}, pillarenv: base}"
      /srv/pillar/top.sls: "base: {'*': [word]}"
      /srv/pillar/word.sls: '{word: usual, other: kept}'
      /srv/pillar-dev/top.sls: "dev: {'*': [word]}"
      /srv/pillar-dev/word.sls: '{word: trial, other: new}'
      /srv/salt/word.sh: "#!/bin/sh\necho {{ pillar.word }} {{ pillar.other }}\n"
      /srv/salt/args.sh: "#!/bin/sh\nprintf '<%s>' \"$@\"\n"
      /srv/salt/who.sh: "#!/bin/sh\nid -un\n"
      /srv/calls.yaml: |
        vt: [cmd.run_all, 'test -t 1 && echo terminal; echo aside >&2; exit 3', {use_vt: true, python_shell: true}]
        no_vt: [cmd.run, 'test -t 1 || echo pipe', python_shell: true]
        vt_place: [cmd.run_all, 'echo $(id -un) $PWD $WORD', {use_vt: true, python_shell: true, runas: ann, cwd: /srv, env: {WORD: set}}]
        vt_code: [cmd.run_all, 'exit 3', {use_vt: true, python_shell: true, success_retcodes: [3]}]
        vt_text: [cmd.run_all, 'echo fine; exit 3', {use_vt: true, python_shell: true, success_stdout: [fine]}]
        vt_timeout: [cmd.run_all, 'sleep 30; touch /work/ran', {use_vt: true, python_shell: true, timeout: 1}]
        listed: [cmd.run, [printf, '<%s>', a b, $HOME], python_shell: false]
        env_values: [cmd.run, 'echo "$NUMBER $FLAG [${EMPTY-unset}]"', {python_shell: true, env: {NUMBER: 7, FLAG: true, EMPTY: null}}]
        bytes: [cmd.run_all, 'printf "a\377b"; printf "c\377d" >&2', {python_shell: true, output_encoding: utf-8}]
        bad_shell: [cmd.run, touch /work/ran, {shell: /bin/nothing, python_shell: true}]
        plain_shell: [cmd.run, touch /work/ran, {shell: /etc/passwd, python_shell: true}]
        relative_cwd: [cmd.run, touch /work/ran, cwd: .]
        absent_cwd: [cmd.run, touch /work/ran, cwd: /nothing]
        bad_umask: [cmd.run, touch /work/ran, umask: '089']
        bad_user: [cmd.run, touch /work/ran, runas: nobody-here]
        bad_group: [cmd.run, touch /work/ran, group: nobody-here]
        bad_codes: [cmd.run, touch /work/ran, success_retcodes: [one]]
        bad_template: [cmd.run, touch /work/ran, template: nothing]
        absent_program: [cmd.run, /bin/nothing, {python_shell: false, env: {WORD: swordfish}, stdin: herring}]
        run_pillar: [cmd.run, 'echo {{ pillar.word }} {{ pillar.other }}', {template: jinja, pillar: {word: given}}]
        run_pillarenv: [cmd.run, 'echo {{ pillar.word }} {{ pillar.other }}', {template: jinja, pillarenv: dev}]
        script_pillar: [cmd.script, salt://word.sh, {template: jinja, saltenv: base, pillar: {word: given}}]
        script_pillarenv: [cmd.script, salt://word.sh, {template: jinja, saltenv: base, pillarenv: dev}]
        script_list: [cmd.script, salt://args.sh, {saltenv: base, args: [a b, c]}]
        code_runas: [cmd.exec_code_all, sh, id -un, runas: ann]
        tty_bad: [cmd.tty, nothing, text]
        tty_absent: [cmd.tty, pts999, text]
        state_vt: [state.single, cmd.run, 'test -t 1 && echo terminal', use_vt: true]
    prepare: [mkdir -p /work, chmod 777 /work]
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
checks:
  vt:
    title: With use_vt a command writes to a terminal, and its streams and status are kept
    steps:
      - run: result vt
        expect: {json: {retcode: 3}, matches: ['"stdout": "terminal', '"stderr": "aside']}
      - run: result no_vt
        expect: {stdout: pipe}
  vt_surroundings:
    title: runas, cwd and env hold with use_vt
    steps:
      - run: result vt_place .stdout
        expect: {stdout: ann /srv set}
  vt_success:
    title: success_retcodes and success_stdout hold with use_vt
    steps:
      - run: result vt_code .retcode; result vt_text .retcode
        expect: {stdout: "0\n0"}
  vt_timeout:
    title: With use_vt a command that outlasts its timeout does not succeed
    steps:
      - run: result vt_timeout '.retcode != 0, .stderr'
        expect: {matches: ['^true$', Timeout]}
  vt_state:
    title: The state cmd.run takes use_vt
    doc: ref/states/all/salt.states.cmd.rst
    steps:
      - run: result state_vt '.[] | .changes.stdout'
        expect: {stdout: terminal}
  list_command:
    title: A command that is a list keeps each word as it is
    steps:
      - run: result listed
        expect: {stdout: '<a b><$HOME>'}
  env_values:
    title: Values in env become text, and one that is None is empty
    steps:
      - run: result env_values
        expect: {stdout: '7 True []'}
  undecodable:
    title: Bytes that cannot be decoded are replaced, and the rest of each stream is kept
    steps:
      - run: result bytes '[.stdout, .stderr, .retcode]'
        expect: {json: ["a\uFFFDb", "c\uFFFDd", 0], exact: true}
  bad_shell:
    title: A shell that is missing or not executable is refused
    steps:
      - run: result bad_shell .raised; result plain_shell .raised; test ! -e /work/ran
        expect: {matches: ['/bin/nothing.*not available', '/etc/passwd.*not available']}
  bad_cwd:
    title: A cwd that is relative or missing is refused
    steps:
      - run: result relative_cwd .raised; result absent_cwd .raised; test ! -e /work/ran
        expect: {matches: ['cwd .\.. .*not absolute', '/nothing.*does not exist']}
  bad_account:
    title: A user or a group that does not exist is refused
    steps:
      - run: result bad_user .raised; result bad_group .raised; test ! -e /work/ran
        expect: {matches: ['User .*not available', 'Group .*not available']}
  bad_numbers:
    title: A umask that is not octal, and success_retcodes that are no numbers, are refused
    steps:
      - run: result bad_umask .raised; result bad_codes .raised; test ! -e /work/ran
        expect: {contains: [Invalid umask, list of integers]}
  bad_template:
    title: A template engine that does not exist is refused
    steps:
      - run: result bad_template .raised; test ! -e /work/ran
        expect: {contains: unavailable engine nothing}
  absent_program:
    title: The error for a program that cannot start shows neither env nor stdin
    doc: topics/releases/3006.26.md
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: result absent_program .raised
        expect: {contains: [Unable to run command, No such file], lacks: [swordfish, herring]}
  command_pillar:
    title: A command's template sees a pillar argument over the pillar, or the given pillarenv
    steps:
      - run: result run_pillar; result run_pillarenv
        expect: {stdout: "given kept\ntrial new"}
  script_pillar:
    title: A script's template sees a pillar argument over the pillar, or the given pillarenv
    steps:
      - run: result script_pillar .stdout; result script_pillarenv .stdout
        expect: {stdout: "given kept\ntrial new"}
  script_list:
    title: A script's args may be a list
    since: [3006.15, 3007.7]
    steps:
      - run: result script_list .stdout
        expect: {stdout: '<a b><c>'}
  code_runas:
    title: exec_code_all runs its code as runas
    steps:
      - run: result code_runas '[.stdout, .retcode]'
        expect: {json: [ann, 0], exact: true}
  tty_errors:
    title: cmd.tty reports a device that is no terminal, or is not there
    steps:
      - run: result tty_bad .Error; result tty_absent .Error
        expect: {contains: [not a valid TTY, /dev/pts/999]}
