title: onlyif, unless, creates, check_cmd and retry decide whether a state runs and how it ends
doc: ref/states/requisites.rst
defaults: package
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /etc/salt/conditions.conf: |
        global_state_conditions: {test: ['G@kernel:Windows'], file: ['G@kernel:Linux']}
      /etc/salt/all.conf: |
        global_state_conditions: {'*': ['G@kernel:Windows']}
      /srv/calls.sls: |
        dry: {{ salt['state.apply']('dry', test=True) | tojson }}
        real: {{ salt['state.apply']('guards,retry') | tojson }}
        by_module: {{ salt['state.apply']('global', localconfig='/etc/salt/conditions.conf') | tojson }}
        all_modules: {{ salt['state.apply']('global', localconfig='/etc/salt/all.conf') | tojson }}
      /srv/salt/guards.sls: |
        {% for guard in ['onlyif', 'unless'] %}
        {% for case, condition in {
          'command/pass': 'true', 'command/fail': 'exit 3', 'command/shell': 'echo a | grep -q b || test -d /et?',
          'list/all': ['true', 'true'], 'list/first': ['true', 'false'], 'list/last': ['false', 'true'], 'list/none': ['false', 'false'],
          'function/pass': [{'fun': 'file.file_exists', 'path': '/etc/passwd'}],
          'function/fail': [{'fun': 'file.file_exists', 'path': '/etc/missing'}],
          'function/args': [{'fun': 'file.search', 'args': ['/etc/passwd', 'root']}],
          'function/then_command': [{'fun': 'test.true'}, 'false'],
          'function/false_first': [{'fun': 'test.false'}, {'fun': 'test.true'}],
          'function/slot': [{'fun': 'file.file_exists', 'args': ['__slot__:salt:test.echo(/etc/passwd)']}],
          'function/key_pass': [{'fun': 'test.arg', 'flag': True, 'get_return': 'kwargs:flag'}],
          'function/key_fail': [{'fun': 'test.arg', 'flag': False, 'get_return': 'kwargs:flag'}],
        }.items() %}
        {{ guard }}/{{ case }}:
          test.succeed_with_changes: [{{ guard }}: {{ condition | tojson }}]
        {% endfor %}
        {% endfor %}

        creates/present: {test.succeed_with_changes: [creates: /etc/passwd]}
        creates/absent: {test.succeed_with_changes: [creates: /etc/missing]}
        creates/all: {test.succeed_with_changes: [creates: [/etc/passwd, /etc]]}
        creates/some: {test.succeed_with_changes: [creates: [/etc/passwd, /etc/missing]]}

        together/all_allow: {test.succeed_with_changes: [onlyif: 'true', unless: 'false', creates: /etc/missing]}
        together/onlyif_forbids: {test.succeed_with_changes: [onlyif: 'false', unless: 'false', creates: /etc/missing]}
        together/unless_forbids: {test.succeed_with_changes: [onlyif: 'true', unless: 'true', creates: /etc/missing]}
        together/creates_forbids: {test.succeed_with_changes: [onlyif: 'true', unless: 'false', creates: /etc/passwd]}

        each_name:
          cmd.run:
            - names: [echo first >>/work/names, echo second >>/work/names]
            - unless: test -e /work/names

        passed/cwd: {test.succeed_with_changes: [cwd: /work, onlyif: test $PWD = /work]}
        passed/env: {test.succeed_with_changes: [env: {COLOUR: red}, onlyif: test "$COLOUR" = red]}
        passed/runas: {test.succeed_with_changes: [runas: ann, onlyif: test $(id -un) = ann]}
        passed/prepend_path: {test.succeed_with_changes: [prepend_path: /opt/first, onlyif: 'echo $PATH | grep ^/opt/first:']}
        passed/success_retcodes: {test.succeed_with_changes: [success_retcodes: [3], onlyif: exit 3]}
        passed/timeout: {test.succeed_with_changes: [timeout: 1, unless: exec sleep 20]}
        passed/shell: {test.succeed_with_changes: [shell: /bin/false, unless: 'true']}
        excluded/shell: {test.succeed_with_changes: [shell: /bin/false, cmd_opts_exclude: [shell], onlyif: 'true']}
        excluded/cwd: {test.succeed_with_changes: [cwd: /work, cmd_opts_exclude: [cwd], onlyif: test $PWD != /work]}

        check/passes: {test.succeed_with_changes: [check_cmd: ['true', '! false']]}
        check/fails: {test.succeed_with_changes: [check_cmd: ['false']]}
        check/first_fails: {test.succeed_with_changes: [check_cmd: ['false', 'true']]}
        check/last_fails: {test.succeed_with_changes: [check_cmd: ['true', 'false']]}
        check/rescues: {test.fail_without_changes: [check_cmd: ['true']]}
        check/afterwards: {cmd.run: [name: touch /work/checked, check_cmd: [test -e /work/checked]]}
      # Each attempt adds a line to a file. The command succeeds from the given attempt on.
      /srv/salt/retry.sls: |
        {% for id, works_from, retry in [
          ('succeeds', 3, '{attempts: 5, interval: 0}'), ('gives_up', 9, '{attempts: 3, interval: 0}'),
          ('at_once', 1, '{attempts: 3, interval: 0}'), ('default', 9, '{interval: 0}'), ('invalid', 9, '{attempts: many, interval: 0}'),
          ('until_false', 1, '{attempts: 3, interval: 0, until: false}'), ('interval', 2, '{interval: 2}'), ('off', 9, 'false'),
          ('parallel', 3, '{attempts: 5, interval: 0}, parallel: true'),
        ] %}
        retry/{{ id }}:
          cmd.run: [name: 'date +%s%3N >>/work/{{ id }}; test $(wc -l </work/{{ id }}) -ge {{ works_from }}', retry: {{ retry }}]
        {% endfor %}
      /srv/salt/dry.sls: |
        allowed: {test.succeed_with_changes: [onlyif: 'true']}
        forbidden: {test.succeed_with_changes: [unless: 'true']}
        defaults: {test.fail_without_changes: [retry: true]}
        given: {test.fail_without_changes: [retry: {attempts: 4, interval: 7, splay: 3, until: false}]}
      /srv/salt/global.sls: |
        test: test.succeed_with_changes
        file: {file.exists: [name: /etc/passwd]}
        cmd: {cmd.run: [name: echo ran >>/work/global]}
    prepare: [mkdir /work]
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  onlyif:
    title: onlyif runs a state if its shell command succeeds, and else skips it with success
    steps:
      - run: result real 'states("onlyif/command/") | outcomes'
        expect: {json: {pass: changed, fail: unchanged, shell: changed}}
  onlyif_list:
    title: Every command in an onlyif list must succeed
    steps:
      - run: result real 'states("onlyif/list/") | outcomes'
        expect: {json: {all: changed, first: unchanged, last: unchanged, none: unchanged}}
  onlyif_function:
    title: onlyif takes execution functions, with args, keywords and get_return
    steps:
      - run: result real 'states("onlyif/function/") | outcomes'
        expect:
          json: {pass: changed, fail: unchanged, args: changed, then_command: unchanged, false_first: unchanged,
                 slot: changed, key_pass: changed, key_fail: unchanged}
  unless:
    title: unless runs a state if its shell command fails, and else skips it with success
    steps:
      - run: result real 'states("unless/command/") | outcomes'
        expect: {json: {pass: unchanged, fail: changed, shell: unchanged}}
  unless_list:
    title: One failing command in an unless list makes the state run
    steps:
      - run: result real 'states("unless/list/") | outcomes'
        expect: {json: {all: unchanged, first: changed, last: changed, none: changed}}
  unless_function:
    title: unless takes execution functions, with args, keywords and get_return
    steps:
      - run: result real 'states("unless/function/") | outcomes'
        expect:
          json: {pass: unchanged, fail: changed, args: unchanged, then_command: changed, false_first: changed,
                 slot: unchanged, key_pass: unchanged, key_fail: changed}
  creates:
    title: creates runs a state only if one of its paths is missing
    steps:
      - run: result real 'states("creates/") | outcomes'
        expect: {json: {present: unchanged, absent: changed, all: unchanged, some: changed}}
  together:
    title: Each of onlyif, unless and creates can hold a state back alone
    steps:
      - run: result real 'states("together/") | outcomes'
        expect: {json: {all_allow: changed, onlyif_forbids: unchanged, unless_forbids: unchanged, creates_forbids: unchanged}}
  each_name:
    title: A condition is tested afresh for each of a state's names
    steps:
      - run: cat /work/names
        expect: {stdout: first}
  command_options:
    title: A condition's command gets the state's cwd, env, runas, shell and the like
    steps:
      - run: result real 'states("passed/") | outcomes'
        expect:
          json: {cwd: changed, env: changed, runas: changed, prepend_path: changed, success_retcodes: changed, timeout: changed, shell: changed}
  cmd_opts_exclude:
    title: cmd_opts_exclude keeps an option from the condition's command
    steps:
      - run: result real 'states("excluded/") | outcomes'
        expect: {json: {shell: changed, cwd: changed}}
  dry_run:
    title: A dry run tests conditions too
    steps:
      - run: result dry 'states | outcomes'
        expect: {json: {allowed: pending, forbidden: unchanged}}
  check_cmd:
    title: check_cmd runs after the state, which succeeds only if all its commands do
    steps:
      - run: result real 'states("check/") | outcomes'
        expect: {json: {passes: changed, fails: failed, first_fails: failed, last_fails: failed, rescues: unchanged, afterwards: changed}}
  retry:
    title: retry repeats a state until it succeeds or its attempts are used up, and reports the last result
    steps:
      - run: cd /work; grep -c . succeeds gives_up at_once off
        expect: {stdout: "succeeds:3\ngives_up:3\nat_once:1\noff:1"}
      - run: result real 'states("retry/") | map_values(.result)'
        expect: {json: {succeeds: true, gives_up: false, at_once: true, 'off': false}}
  retry_comment:
    title: The comment of a retried state tells of each earlier attempt
    steps:
      - run: result real 'states["retry/succeeds"].comment'
        expect: {contains: ['Attempt 1: Returned a result of "False"', 'Attempt 2: Returned a result of "False"'], lacks: Attempt 3}
  retry_until:
    title: until names the result that ends the attempts
    steps:
      - run: wc -l </work/until_false
        expect: {stdout: '3'}
  retry_interval:
    title: Attempts are interval seconds apart, and the duration includes the wait
    steps:
      - run: echo $(( $(tail -1 /work/interval) - $(head -1 /work/interval) ))
        expect: {at_least: 2000, at_most: 25000}
      - run: result real 'states["retry/interval"].duration'
        expect: {at_least: 2000}
  retry_defaults:
    title: retry makes two attempts, 30 seconds apart, unless it is given valid other values
    steps:
      - run: cd /work; grep -c . default invalid
        expect: {stdout: "default:2\ninvalid:2"}
      - run: result dry states.defaults.comment
        expect: {contains: every 30 seconds (with a splay of up to 0 seconds) a maximum of 2 times or until a result of True}
      - run: result dry states.given.comment
        expect: {contains: every 7 seconds (with a splay of up to 3 seconds) a maximum of 4 times or until a result of False, lacks: Attempt}
  retry_parallel:
    title: A parallel state is retried too
    steps:
      - run: wc -l </work/parallel; result real 'states["retry/parallel"].result'
        expect: {stdout: "3\ntrue"}
  global_state_conditions:
    title: global_state_conditions keeps the states of a module, or of all modules, from a minion that does not match
    doc: ref/configuration/minion.rst
    steps:
      - run: result by_module 'states | outcomes'
        expect: {json: {test: pending, file: unchanged, cmd: changed}}
      - run: result all_modules 'states | outcomes'
        expect: {json: {test: pending, file: pending, cmd: pending}}
      - run: cat /work/global
        expect: {stdout: ran}
