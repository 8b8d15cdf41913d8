title: The module, loop, environ and test states do what their arguments say
doc: ref/states/all/salt.states.module.rst
defaults: package
nodes:
  box:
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
      /etc/salt/minion: "module_dirs: [/srv/extra]"
      /srv/extra/modules/probe.py: |
        def note(word):
            with open("/work/" + word, "a+") as file:
                file.write("x")
                return file.tell()

        def give(value):
            return value

        def reserved(name, names, fun, state, saltenv):
            return [name, names, fun, state, saltenv]

        def optional(name="unset", size=1):
            return [name, size]

        def explode():
            raise ValueError("blown up")
      /srv/pillar/top.sls: "base: {'*': [data]}"
      /srv/pillar/data.sls: "{word: text, items: [a], nested: {key: value}}"
      /srv/salt/helpers.sls: |
        new_note: {module.run: [probe.note: [new]]}
        new_arguments: {module.run: [test.arg_clean: [one, 2, color: red]]}
        new_reserved: {module.run: [probe.reserved: [name: a, names: [b], fun: c, state: d, saltenv: e]]}
        new_several:
          module.run:
            - test.true:
            - test.echo: [hi]
        old_note: {module.run: [name: probe.note, word: old]}
        test.true: module.run
        old_arguments: {module.run: [name: test.arg_clean, args: [one, 2], kwargs: {color: red}]}
        old_reserved: {module.run: [name: probe.reserved, m_name: a, m_names: [b], m_fun: c, m_state: d, m_saltenv: e]}
        old_optional: {module.run: [name: probe.optional, m_name: given]}
        old_keyword: {module.run: [name: probe.optional, size: 5]}
        {% for id, value in {'false': false, 'result': {'result': false}, 'retcode': {'retcode': 2},
            'nested': {'inner': {'result': false} } }.items() %}
        new_bad_{{ id }}: {module.run: [probe.give: [value: {{ value | json }}]]}
        old_bad_{{ id }}: {module.run: [name: probe.give, value: {{ value | json }}]}
        {% endfor %}
        new_bad_call: {module.run: [probe.give: []]}
        old_bad_call: {module.run: [name: probe.give]}
        new_bad_exception: {module.run: [probe.explode: []]}
        old_bad_exception: {module.run: [name: probe.explode]}
        new_good: {module.run: [probe.give: [value: {result: true, retcode: 0}]]}
        old_good: {module.run: [name: probe.give, value: {result: true, retcode: 0}]}
        new_unknown: {module.run: [probe.note: [never], no.such: []]}
        old_unknown: {module.run: [name: no.such]}
        first_time: {cmd.run: [name: touch /work/first-time, creates: /work/first-time]}
        new_wait: {module.wait: [probe.note: [new-wait], watch: [first_time]]}
        old_wait: {module.wait: [name: probe.note, word: old-wait, watch: [first_time]]}
        lone_wait: {module.wait: [probe.note: [never]]}

        until_args: {loop.until: [name: probe.note, m_args: [until-args], condition: m_ret >= 3, period: 0.01]}
        until_kwargs: {loop.until: [name: probe.note, m_kwargs: {word: until-kwargs}, condition: m_ret >= 3, period: 0.01]}
        until_timeout: {loop.until: [name: probe.note, m_args: [until-timeout], condition: 'False', period: 0.3, timeout: 0.2]}
        until_unknown: {loop.until: [name: no.such, condition: 'True']}
        until_no_condition: {loop.until: [name: test.true]}
        no_eval_args: {loop.until_no_eval: [name: probe.note, args: [no-eval], expected: 3, compare_operator: ge, period: 0.01]}
        no_eval_equal: {loop.until_no_eval: [name: probe.give, kwargs: {value: 3}, expected: 3, init_wait: 0.3, timeout: 0.2]}
        no_eval_function:
          loop.until_no_eval: [name: probe.give, args: [{a: {b: up}}], expected: 'a:b:up', compare_operator: data.subdict_match]
        no_eval_bad_greater: {loop.until_no_eval: [name: probe.give, args: [4], expected: 3, period: 0.05, timeout: 0.1]}
        no_eval_bad_smaller: {loop.until_no_eval: [name: probe.note, args: [no-eval-timeout], expected: 9, period: 0.3, timeout: 0.2]}
        no_eval_bad_exception: {loop.until_no_eval: [name: probe.explode, expected: 3]}
        no_eval_bad_function: {loop.until_no_eval: [name: no.such, expected: 3]}
        no_eval_bad_operator: {loop.until_no_eval: [name: test.true, expected: true, compare_operator: nonsense]}

        nop: {test.nop: [anything: goes]}
        succeed_without_changes: test.succeed_without_changes
        succeed_with_changes: test.succeed_with_changes
        fail_without_changes: test.fail_without_changes
        fail_with_changes: test.fail_with_changes
        {% for f in ['succeed_without', 'succeed_with', 'fail_without', 'fail_with'] %}
        commented_{{ f }}: {test.{{ f }}_changes: [comment: my words]}
        {% endfor %}
        configured: test.configurable_test_state
        configured_still: {test.configurable_test_state: [changes: false, warnings: [one, two]]}
        configured_failing: {test.configurable_test_state: [result: false, comment: my words, warnings: one]}
        configured_wrongly: {test.configurable_test_state: [result: perhaps]}
        {% if grains.saltversioninfo[0] >= 3007 %}
        configured_dry_failure: {test.configurable_test_state: [result: false, allow_test_mode_failure: true]}
        {% endif %}
        notification: {test.show_notification: [text: my words]}
        notification_empty: test.show_notification
        watcher: {test.succeed_without_changes: [watch: [test: succeed_with_changes, test: nop]]}
        pillar_right:
          test.check_pillar: [present: [word, 'nested:key'], string: word, listing: items, dictionary: nested]
        pillar_verbose: {test.check_pillar: [present: word, verbose: true]}
        {% for kind, key in {'present': 'missing', 'boolean': 'word', 'integer': 'word', 'string': 'items', 'listing': 'nested',
            'dictionary': 'items'}.items() %}
        pillar_wrong_{{ kind }}: {test.check_pillar: [{{ kind }}: [{{ key }}]]}
        {% endfor %}

        env_one: {environ.setenv: [name: SET_ONE, value: one]}
        env_many: {environ.setenv: [value: {SET_TWO: two, OLD_REPLACED: new}]}
        env_same: {environ.setenv: [name: OLD_SAME, value: old]}
        env_emptied: {environ.setenv: [name: OLD_EMPTIED, value: false]}
        env_unset: {environ.setenv: [name: OLD_UNSET, value: false, false_unsets: true]}
        env_number: {environ.setenv: [name: SET_NUMBER, value: 5]}
        env_seen: {module.run: [environ.item: [[SET_ONE, OLD_UNSET], default: unset]]}
        env_shown: {cmd.run: [name: "env | grep -E '^(SET|OLD)_' | sort | xargs"]}
        env_cleared: {environ.setenv: [value: {PATH: /usr/bin:/bin, SET_LAST: last}, clear_all: true, false_unsets: true]}
        env_shown_again: {cmd.run: [name: "env | grep -E '^(SET|OLD)_' | sort | xargs"]}
    prepare: [mkdir /work]
setup:
  - run: |
      export OLD_{REPLACED,SAME,EMPTIED,UNSET}=old
      record dry helpers test=True
      ls /work >/tmp/after-dry.txt
      record first helpers
      (cd /work; grep '' *) >/tmp/after-first.txt
      record second helpers
    timeout: 300
    expect: {exit: any}
x-first: &first cat /tmp/first.json
checks:
  dry_run:
    title: A dry run calls no function
    steps:
      - run: test ! -s /tmp/after-dry.txt && outcomes {new,old}_note until_args no_eval_args
        expect: {json_at: {'*_note': pending changed changed, '*_args': pending unchanged unchanged}}
  module_calls:
    title: module.run calls its function once in each run, and module.wait only after a watched change
    steps:
      - run: cd /work; test ! -e never && grep '' new old new-wait old-wait
        expect: {stdout: "new:xx\nold:xx\nnew-wait:x\nold-wait:x"}
      - run: outcomes {new,old,lone}_wait
        expect: {json: {new_wait: pending changed unchanged, old_wait: pending changed unchanged, lone_wait: unchanged unchanged unchanged}}
  module_new_style:
    title: In the new style, arguments of any name stand below each function
    steps:
      - run: *first
        expect:
          exact: true
          json_at:
            'new_arguments:changes': {test.arg_clean: {args: [one, 2], kwargs: {color: red}}}
            'new_reserved:changes': {probe.reserved: [a, [b], c, d, e]}
            'new_several:changes': {test.true: true, test.echo: hi}
  module_legacy_style:
    title: In the legacy style, the name is the function, and reserved words take the prefix m_
    steps:
      - run: *first
        expect:
          exact: true
          json_at:
            'test.true:changes:ret': true
            'old_arguments:changes:ret': {args: [one, 2], kwargs: {color: red}}
            'old_reserved:changes:ret': [a, [b], c, d, e]
            'old_optional:changes:ret': [given, 1]
            'old_keyword:changes:ret': [unset, 5]
  module_failures:
    title: A function that returns a failure, raises an error or lacks an argument fails the state
    steps:
      - run: *first
        expect: {json_at: {'new_bad_*:result': false, 'old_bad_*:result': false, '*_good:result': true}}
  module_unknown:
    title: A function that does not exist fails the state, even in a dry run
    steps:
      - run: outcomes {new,old}_unknown
        expect: {json_at: {'*': failed failed failed}}
  loop_until:
    title: A loop calls its function until the condition holds, and no further
    doc: &loop ref/states/all/salt.states.loop.rst
    steps:
      - run: cat /tmp/after-first.txt
        expect: {matches: ['^until-args:xxx$', '^until-kwargs:xxx$', '^no-eval:xxx$']}
      - run: *first
        expect: {json_at: {'until_*args:result': true, 'no_eval_equal:result': true, 'no_eval_function:result': true}}
  loop_times:
    title: A loop waits init_wait before its first try and period after each, and gives up at its timeout
    doc: *loop
    steps:
      - run: cat /tmp/after-first.txt
        expect: {matches: ['^until-timeout:x$', '^no-eval-timeout:x$']}
      - run: jq .no_eval_equal.duration /tmp/first.json
        expect: {at_least: 300}
  loop_failures:
    title: A loop fails on a timeout, an error, or an unknown function or operator
    doc: *loop
    steps:
      - run: *first
        expect:
          json_at: {'until_timeout:result': false, 'until_unknown:result': false, 'until_no_condition:result': false, 'no_eval_bad_*:result': false}
  test_results:
    title: Each test state gives the result and the changes that its name says
    doc: &test ref/states/all/salt.states.test.rst
    steps:
      - run: outcomes nop {succeed,fail}_{with,without}_changes
        expect:
          json:
            nop: unchanged unchanged unchanged
            succeed_without_changes: unchanged unchanged unchanged
            succeed_with_changes: pending changed changed
            fail_without_changes: failed failed failed
            fail_with_changes: pending failed failed
      - run: jq 'map_values(.changes | length)' /tmp/first.json
        expect: {json: {fail_with_changes: 1, fail_without_changes: 0}}
  test_comments:
    title: The test states report the comment, text and warnings that they are given
    doc: *test
    steps:
      - run: *first
        expect:
          json_at:
            'commented_*:comment': my words
            notification: {result: true, comment: my words}
            'notification_empty:result': false
            configured_failing: {comment: my words, warnings: [one]}
            'configured_still:warnings': [one, two]
  test_configurable:
    title: configurable_test_state succeeds with changes unless it is told otherwise
    doc: *test
    steps:
      - run: outcomes configured{,_still,_failing,_wrongly}
        expect:
          json:
            configured: pending changed changed
            configured_still: unchanged unchanged unchanged
            configured_failing: pending failed failed
            configured_wrongly: failed failed failed
  test_mode_failure:
    title: allow_test_mode_failure lets the state fail in a dry run
    doc: *test
    since: 3007.0
    steps:
      - run: outcomes configured_dry_failure
        expect: {json_at: {'*': failed failed failed}}
  test_watch:
    title: A test state that watches names the states that changed
    doc: *test
    steps:
      - run: *first
        expect: {json: {watcher: {result: true, changes: {Requisites with changes: ["test: succeed_with_changes"]}}}}
  check_pillar:
    title: check_pillar fails if a key is missing or has another type
    doc: *test
    steps:
      - run: *first
        expect:
          json_at: {pillar_right: {result: true, comment: ""}, 'pillar_wrong_*:result': false}
          contains: 'Those keys passed the check:\n- word'
  setenv:
    title: environ.setenv sets, empties and unsets variables for the states that follow
    doc: &environ ref/states/all/salt.states.environ.rst
    steps:
      - run: *first
        expect:
          exact: true
          json_at:
            'env_shown:changes:stdout': OLD_EMPTIED= OLD_REPLACED=new OLD_SAME=old SET_ONE=one SET_TWO=two
            'env_seen:changes': {environ.item: {SET_ONE: one, OLD_UNSET: unset}}
            'env_one:changes': {SET_ONE: one}
            'env_same:changes': {}
            'env_number:result': false
  setenv_clear_all:
    title: clear_all removes every variable that is not named
    doc: *environ
    steps:
      - run: *first
        expect: {json_at: {'env_shown_again:changes:stdout': SET_LAST=last}}
