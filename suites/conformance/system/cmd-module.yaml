title: The functions of the cmd module run commands as their arguments say
doc: ref/modules/all/salt.modules.cmdmod.rst
defaults: package
nodes:
  box:
    users: [{name: ann, groups: [ops]}]
    files:
      /opt/probe: &probe
        mode: 0755
        content: |
          #!/bin/sh
          # Writes down the surroundings in which it runs.
          echo "{\"user\": \"$(id -un)\", \"group\": \"$(id -gn)\", \"cwd\": \"$PWD\", \"umask\": \"$(umask)\",
            \"color\": \"$COLOR\", \"outer\": \"$OUTER\", \"path\": \"${PATH%%:*}\", \"locale\": \"$LC_TIME\",
            \"stdin\": \"$(cat)\"}" >/work/$1
      /srv/salt/probe: *probe
      /srv/salt/run.sh: |
        #!/bin/sh
        eval "$1"
      /srv/salt/sum.sh: |
        #!/bin/sh
        exit {{ 2 + 3 }}
      /srv/other/run.sh: |
        #!/bin/sh
        exit 9
      /etc/salt/minion: |
        file_roots: {base: [/srv/salt], other: [/srv/other]}
        log_level_logfile: info
      /etc/guarded/minion: |
        cmd_whitelist_glob: ['echo *']
        cmd_blacklist_glob: ['echo forbidden*']
      /srv/calls.sls: |
        {% set given = {'runas': 'ann', 'group': 'ops', 'cwd': '/work', 'umask': '027', 'stdin': 'fed in',
            'env': {'COLOR': 'red'}, 'prepend_path': '/opt/first'} %}
        {% set clean = {'clean_env': true, 'env': {'COLOR': 'red', 'PATH': '/bin'}, 'reset_system_locale': false} %}
        {% for f in ['run', 'shell', 'run_stdout', 'run_stderr', 'run_all', 'retcode', 'run_bg', 'script', 'script_retcode'] %}
        {% for name, arguments in {'plain': {}, 'given': given, 'clean': clean}.items() %}
        {% if f.startswith('script') %}
        {% do salt['cmd.' ~ f]('salt://probe', name ~ '.' ~ f, **arguments) %}
        {% elif f == 'run_bg' %}
        {% do salt['cmd.run_bg']('/opt/probe ' ~ name ~ '.run_bg', **dict(arguments.items() | rejectattr(0, 'eq', 'stdin'))) %}
        {% else %}
        {% do salt['cmd.' ~ f]('/opt/probe ' ~ name ~ '.' ~ f, **arguments) %}
        {% endif %}
        {% endfor %}
        {% endfor %}

        {% macro each(command, functions=['run', 'shell', 'run_stdout', 'run_stderr', 'run_all', 'retcode']) %}
        {%- for f in functions %}
          {{ f }}: {{ salt['cmd.' ~ f](command, python_shell=true, **kwargs) | json }}
        {%- endfor %}
        {% endmacro %}
        {% set noisy = 'echo out; echo err >&2; exit 3' %}
        {% set texts = ['run', 'shell', 'run_stdout', 'run_stderr', 'run_all'] %}
        streams: {{ each(noisy) }}
        hidden: {{ each(noisy, texts, hide_output=true) }}
        unstripped: {{ each('echo "out "; echo "err " >&2', texts, rstrip=false) }}
        template: {{ each('echo {{ 2 + 3 }}; echo {{ grains.kernel }} >&2; exit {{ 3 + 4 }}', template='jinja') }}
        other_shell: {{ each('echo $0; echo $0 >&2; test $0 = /bin/dash', shell='/bin/dash') }}
        encoded: {{ each("printf '\\351'; printf '\\350' >&2", texts, output_encoding='latin-1') }}
        timeout: {{ each('sleep 5 >/dev/null 2>&1; touch /work/late', timeout=0.1) }}
        by_retcode: {{ each(noisy, ['run_all', 'retcode'], success_retcodes=[3]) }}
        by_stdout: {{ each(noisy, ['run_all', 'retcode'], success_stdout=['out']) }}
        by_stderr: {{ each(noisy, ['run_all'], success_stderr=['err']) }}
        redirected: {{ each(noisy, ['run_all'], redirect_stderr=true) }}
        not_redirected: {{ each(noisy, ['run'], redirect_stderr=false) }}
        no_shell:
          run: {{ salt['cmd.run']('echo "a  b" | wc', python_shell=false) | json }}
          run_stdout: {{ salt['cmd.run_stdout']('echo "a  b" | wc') | json }}
          run_all: {{ salt['cmd.run_all']('echo "a  b" | wc').stdout | json }}
          list: {{ salt['cmd.run_stdout'](['echo', 'a  b', '|', 'wc']) | json }}
        shell_by_default: {{ salt['cmd.shell']('echo a | tr a b') | json }}
        newlines:
          converted: {{ salt['cmd.run']('cat', stdin='a\\nb') | json }}
          raw: {{ salt['cmd.run']('cat', stdin='a\\nb', stdin_raw_newlines=true) | json }}
        script:
          all: {{ salt['cmd.script']('salt://run.sh', [noisy]) | json }}
          retcode: {{ salt['cmd.script_retcode']('salt://run.sh', [noisy]) }}
          by_retcode: {{ salt['cmd.script_retcode']('salt://run.sh', [noisy], success_retcodes=[3]) }}
          by_stdout: {{ salt['cmd.script_retcode']('salt://run.sh', [noisy], success_stdout=['out']) }}
          by_stderr: {{ salt['cmd.script_retcode']('salt://run.sh', [noisy], success_stderr=['err']) }}
          timeout: {{ salt['cmd.script_retcode']('salt://run.sh', ['exec sleep 5'], timeout=0.1) }}
          template: {{ salt['cmd.script_retcode']('salt://sum.sh', template='jinja') }}
          saltenv: {{ salt['cmd.script_retcode']('salt://run.sh', saltenv='other') }}
          missing: {{ salt['cmd.script_retcode']('salt://missing.sh') }}
        code:
          text: {{ salt['cmd.exec_code']('sh', 'echo $PWD $1 $2 $A', '/work', ['x', 'y'], env={'A': 'z'}) | json }}
          all: {{ salt['cmd.exec_code_all']('sh', 'echo $1; echo err >&2; exit 3', args='x y') | json }}
        lookup:
          which: {{ salt['cmd.which']('jq') | json }}
          which_missing: {{ salt['cmd.which']('no-such-tool') | json }}
          which_bin: {{ salt['cmd.which_bin'](['no-such-tool', 'jq', 'openssl']) | json }}
          has_exec: {{ [salt['cmd.has_exec']('jq'), salt['cmd.has_exec']('no-such-tool')] | json }}
        shells: {{ salt['cmd.shells']() | json }}
        background: {{ salt['cmd.run_bg']('exec sleep 3000 >/dev/null 2>&1', python_shell=true) | json }}

        {% for f in ['run', 'shell', 'run_stdout', 'run_stderr', 'run_all', 'retcode'] %}
        {% set call = salt['cmd.' ~ f] %}
        {% do call('printf %s.%s default ' ~ f) %}
        {% do call('printf %s.%s raised ' ~ f, output_loglevel='info') %}
        {% do call('sh -c "printf %s.%s failed ' ~ f ~ '; exit 1"') %}
        {% do call('sh -c "printf %s.%s ignored ' ~ f ~ '; exit 1"', ignore_retcode=true) %}
        {% do call('sh -c "printf %s.%s quiet ' ~ f ~ '; exit 1"', output_loglevel='quiet') %}
        {% endfor %}
    prepare:
      - mkdir -m 777 /work
      - printf '# a comment\n/bin/sh\n\n/bin/bash\n/bin/dash\n' >/etc/shells
setup:
  - run: |
      OUTER=inherited salt-call --local slsutil.renderer /srv/calls.sls --out=json </dev/null | jq .local >/tmp/calls.json
      cp /var/log/salt/minion /tmp/calls.log
    timeout: 300
    expect: {exit: any}
x-calls: &calls cat /tmp/calls.json
checks:
  defaults:
    title: A command runs as root in root's home, with Salt's environment and the C locale
    steps:
      - run: jq -n '[inputs | {(input_filename):.}] | add' /work/plain.{run,shell,run_{stdout,stderr,all,bg},retcode,script,script_retcode}
        within: 10
        expect: {json_at: {'*': {user: root, group: root, cwd: /root, umask: "0022", color: "", outer: inherited, locale: C}}}
  surroundings:
    title: Each function takes runas, group, cwd, umask and env
    steps:
      - run: jq -n '[inputs | {(input_filename):.}] | add' /work/given.{run,shell,run_{stdout,stderr,all,bg},retcode,script,script_retcode}
        within: 10
        expect: {json_at: {'*': {user: ann, group: ops, cwd: /work, umask: "0027", color: red}}}
  stdin_and_path:
    title: Each function that waits takes stdin and prepend_path
    steps:
      - run: jq -n '[inputs | {(input_filename):.}] | add' /work/given.{run,shell,run_{stdout,stderr,all},retcode,script,script_retcode}
        expect: {json_at: {'*': {stdin: fed in, path: /opt/first}}}
  clean_env:
    title: With clean_env and without reset_system_locale, a command has only the variables in env
    steps:
      - run: jq -n '[inputs | {(input_filename):.}] | add' /work/clean.{run,shell,run_{stdout,stderr,all,bg},retcode,script,script_retcode}
        within: 10
        expect: {json_at: {'*': {color: red, outer: "", locale: "", path: /bin}}}
  streams:
    title: Each function returns its own part of the output, stripped
    steps:
      - run: *calls
        expect:
          json:
            streams:
              {run: "out\nerr", shell: "out\nerr", run_stdout: out, run_stderr: err, retcode: 3, run_all: {stdout: out, stderr: err, retcode: 3}}
  redirect_stderr:
    title: redirect_stderr decides whether stderr joins stdout
    steps:
      - run: *calls
        expect: {json: {redirected: {run_all: {stdout: "out\nerr", stderr: ""}}, not_redirected: {run: out}}}
  hide_output:
    title: hide_output empties the output and keeps the status
    steps:
      - run: *calls
        expect: {json: {hidden: {run: "", shell: "", run_stdout: "", run_stderr: "", run_all: {stdout: "", stderr: "", retcode: 3}}}}
  rstrip:
    title: Without rstrip, white space at the end stays
    steps:
      - run: *calls
        expect:
          json:
            unstripped:
              {run: "out \nerr \n", shell: "out \nerr \n", run_stdout: "out \n", run_stderr: "err \n", run_all: {stdout: "out \n", stderr: "err \n"}}
  template:
    title: template renders the command first
    steps:
      - run: *calls
        expect:
          json: {template: {run: "5\nLinux", shell: "5\nLinux", run_stdout: "5", run_stderr: Linux, retcode: 7, run_all: {retcode: 7}}}
  shell:
    title: shell picks the shell
    steps:
      - run: *calls
        expect:
          json:
            other_shell:
              {run: &twice "/bin/dash\n/bin/dash", shell: *twice, run_stdout: /bin/dash, run_stderr: /bin/dash, retcode: 0, run_all: {retcode: 0}}
  python_shell:
    title: Called from other code, only cmd.shell gives a pipe sign its meaning
    steps:
      - run: *calls
        expect: {json_at: {'no_shell:*': a  b | wc, shell_by_default: b}}
  output_encoding:
    title: output_encoding decodes both streams
    steps:
      - run: *calls
        expect: {json: {encoded: {run: éè, shell: éè, run_stdout: é, run_stderr: è, run_all: {stdout: é, stderr: è}}}}
  timeout:
    title: A command that outlasts its timeout is ended, with status 1
    steps:
      - run: test ! -e /work/late && cat /tmp/calls.json
        expect: {json: {timeout: {retcode: 1, run_all: {retcode: 1}}, script: {timeout: 1}}, contains: Timed out after 0.1 seconds}
  success_lists:
    title: A listed status or text turns the status into 0
    steps:
      - run: *calls
        expect: {json_at: {'by_*:run_all:retcode': 0, 'by_retcode:retcode': 0, 'by_stdout:retcode': 0, 'script:by_*': 0}}
  stdin_newlines:
    title: A backslash and an n in stdin become a newline, unless stdin_raw_newlines is set
    steps:
      - run: *calls
        expect: {json: {newlines: {converted: "a\nb", raw: 'a\nb'}}}
  script:
    title: A script comes from the given saltenv, may be a template, and gives its output and status
    steps:
      - run: *calls
        expect: {json: {script: {all: {stdout: out, stderr: err, retcode: 3}, retcode: 3, template: 5, saltenv: 9, missing: 1}}}
  exec_code:
    title: exec_code hands code and arguments to an interpreter
    steps:
      - run: *calls
        expect: {json: {code: {text: /work x y z, all: {stdout: x y, stderr: err, retcode: 3}}}}
  lookup:
    title: which, which_bin and has_exec search PATH, and shells reads /etc/shells
    steps:
      - run: *calls
        expect:
          json:
            lookup: {which: /usr/bin/jq, which_missing: null, which_bin: /usr/bin/jq, has_exec: [true, false]}
            shells: [/bin/sh, /bin/bash, /bin/dash]
  background:
    title: run_bg returns the id of a process that goes on
    steps:
      - run: ps -o args= -p $(jq .background.pid /tmp/calls.json)
        expect: {stdout: sleep 3000}
  logged_output:
    title: Output reaches a log at level info only with output_loglevel, or after a failure that is not ignored
    steps:
      - run: grep -oE '\b(default|raised|failed|ignored|quiet)\.[a-z_]+$' /tmp/calls.log | LC_ALL=C sort -u | xargs
        expect:
          stdout: >-
            failed.retcode failed.run failed.run_all failed.run_stderr failed.run_stdout failed.shell
            raised.retcode raised.run raised.run_all raised.run_stderr raised.run_stdout raised.shell
  command_line:
    title: From the command line, cmd.run has a shell, takes env as a mapping, and fails with its command
    steps:
      - run: |
          salt-call --local --retcode-passthrough cmd.run cmd='echo a=$A | tr = :; exit 3' env='{"A": "b"}' --out=json
        expect: {exit: 3, json: {local: "a:b"}}
  raise_err:
    title: raise_err turns a failure into an error
    steps:
      - run: salt-call --local cmd.run 'echo went wrong; exit 3' raise_err=True -l quiet
        expect: {exit: 1, contains: "Error running 'cmd.run': went wrong"}
  whitelist_and_blacklist:
    title: A command must match cmd_whitelist_glob and must not match cmd_blacklist_glob
    doc: ref/configuration/minion.rst
    steps:
      - run: salt-call -c /etc/guarded --local cmd.run 'echo allowed' --out=json
        expect: {json: {local: allowed}}
      - run: salt-call -c /etc/guarded --local cmd.run 'echo forbidden'
        expect: {exit: 1, contains: The shell command "echo forbidden" is not permitted}
      - run: salt-call -c /etc/guarded --local cmd.run pwd
        expect: {exit: 1, contains: The shell command "pwd" is not permitted}
