title: Each requisite runs, skips or refuses a state according to how its targets ended
doc: ref/states/requisites.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /srv/calls.sls: |
        dry: {{ salt['state.apply']('table,prereq', test=True) | tojson }}
        dry_left: {{ salt['file.find']('/work', type='f') | tojson }}
        real: {{ salt['state.apply']('table,prereq,listen') | tojson }}
        again: {{ salt['state.apply']('prereq') | tojson }}
      # The state REQUISITE/A+B has the targets A and B. It reports a change if it runs, or for a watcher if mod_watch runs.
      /srv/salt/table.sls: |
        {% set functions = {'watch': 'nop', 'watch_any': 'nop', 'listen': 'nop'} %}
        {% set targets = {'change': 'succeed_with_changes', 'noop': 'nop', 'failure': 'fail_without_changes'} %}

        {% for requisite in 'require require_any watch watch_any onchanges onchanges_any onfail onfail_any onfail_all'.split() %}
        {% for case in 'change noop failure change+noop change+failure noop+failure noop+noop2 failure+failure2'.split() %}
        {{ requisite }}/{{ case }}:
          test.{{ functions.get(requisite, 'succeed_with_changes') }}:
            - {{ requisite }}: [{% for target in case.split('+') %}test: {{ target }}, {% endfor %}]
        {% endfor %}
        {% endfor %}

        {% for target, function in targets.items() %}
        {{ target }}: test.{{ function }}
        {{ target }}2: test.{{ function }}
        {% for requisite in 'require watch onchanges onfail listen'.split() %}
        {{ requisite }}_in/{{ target }}: test.{{ functions.get(requisite, 'succeed_with_changes') }}
        source/{{ requisite }}/{{ target }}:
          test.{{ function }}: [{{ requisite }}_in: [test: {{ requisite }}_in/{{ target }}]]
        {% endfor %}
        {% endfor %}

        half_done: test.fail_with_changes
        half/require: {test.succeed_with_changes: [require: [half_done]]}
        half/watch: {test.nop: [watch: [half_done]]}
        half/onchanges: {test.succeed_with_changes: [onchanges: [half_done]]}
        half/onfail: {test.succeed_with_changes: [onfail: [half_done]]}

        chain/require: {test.succeed_with_changes: [require: [require/failure]]}
        chain/watch: {test.nop: [watch: [require/failure]]}
        chain/onchanges: {test.succeed_with_changes: [onchanges: [onchanges/noop]]}
        chain/onfail: {test.succeed_with_changes: [onfail: [onchanges/noop]]}

        both/met: {test.succeed_with_changes: [require: [noop], onchanges: [change]]}
        both/no_change: {test.succeed_with_changes: [require: [change], onchanges: [noop]]}
        both/require_failed: {test.succeed_with_changes: [require: [failure], onchanges: [change]]}
        both/onfail_met: {test.succeed_with_changes: [require: [noop], onfail: [failure]]}
        both/onfail_unmet: {test.succeed_with_changes: [require: [noop], onfail: [change]]}

        watcher/changes_itself: {test.succeed_with_changes: [comment: own, watch: [change]]}
        watcher/runs_anyway: {test.succeed_with_changes: [comment: own, watch: [noop]]}
        watcher/guarded: {test.nop: [watch: [change], onlyif: 'false']}
        watcher/unless: {test.nop: [watch: [change], unless: 'true']}
        watcher/creates: {test.nop: [watch: [change], creates: /etc/passwd]}
        plain/change: {file.exists: [name: /etc/passwd, watch: [change]]}
        plain/failure: {file.exists: [name: /etc/passwd, watch: [failure]]}
        plain/any: {file.exists: [name: /etc/passwd, watch_any: [failure, change]]}
      /srv/salt/prereq.sls: |
        prereq/code: {file.managed: [name: /work/code, contents: new]}
        prereq/drain: {cmd.run: [name: test ! -e /work/code, prereq: [file: prereq/code]]}

        prereq_in/code: {file.managed: [name: /work/in, contents: new, prereq_in: [cmd: prereq_in/drain]]}
        prereq_in/drain: {cmd.run: [name: test ! -e /work/in]}

        blocked/code: {file.managed: [name: /work/blocked, contents: new]}
        blocked/drain: {cmd.run: [name: 'false', prereq: [file: blocked/code]]}

        several/settled: test.nop
        several/changing: test.succeed_with_changes
        several/drain: {test.succeed_with_changes: [prereq: [test: several/settled, test: several/changing]]}

        nested/a: {test.succeed_with_changes: [prereq: [test: nested/b]]}
        nested/b: {test.succeed_with_changes: [prereq: [file: nested/c]]}
        nested/c: {file.managed: [name: /work/nested, contents: new]}
      /srv/salt/listen.sls: |
        listen/change: {test.nop: [listen: [test: change]]}
        listen/noop: {test.nop: [listen: [test: noop]]}
        listen/failure: {test.nop: [listen: [test: failure]]}
        listen/bare_id: {test.nop: [listen: [change]]}
        listen/by_name: {test.nop: [listen: [file: /work/heard]]}
        late/service: {cmd.wait: [name: cat /work/heard /work/last, listen: [file: late/config]]}
        late/config: {file.managed: [name: /work/heard, contents: heard]}
        late/last: {file.managed: [name: /work/last, contents: last, order: last]}
    prepare: [mkdir /work]
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  require:
    title: require runs a state only if every target succeeded
    steps:
      - run: result real 'states("require/") | outcomes'
        expect:
          json: {change: changed, noop: changed, failure: failed, change+noop: changed, change+failure: failed,
                 noop+failure: failed, noop+noop2: changed, failure+failure2: failed}
  refusal:
    title: A refused state changes nothing and names the requisite that failed, and no other
    steps:
      - run: result real 'states["require/change+failure"] | {changes, comment}'
        expect: {json: {changes: {}, comment: 'One or more requisite failed: table.failure'}, exact: true}
  require_any:
    title: require_any runs a state if one target succeeded
    steps:
      - run: result real 'states("require_any/") | outcomes'
        expect:
          json: {change: changed, noop: changed, failure: failed, change+noop: changed, change+failure: changed,
                 noop+failure: changed, noop+noop2: changed, failure+failure2: failed}
  watch:
    title: watch calls mod_watch if a target changed, and refuses the state if one failed
    steps:
      - run: result real 'states("watch/") | outcomes'
        expect:
          json: {change: changed, noop: unchanged, failure: failed, change+noop: changed, change+failure: failed,
                 noop+failure: failed, noop+noop2: unchanged, failure+failure2: failed}
      - run: result real 'states["watch/change+noop"].changes'
        expect: {json: {Requisites with changes: ['test: change']}}
  watch_any:
    title: watch_any needs only one target to succeed
    steps:
      - run: result real 'states("watch_any/") | outcomes'
        expect:
          json: {change: changed, noop: unchanged, failure: failed, change+noop: changed, change+failure: changed,
                 noop+failure: unchanged, noop+noop2: unchanged, failure+failure2: failed}
  watcher_with_changes:
    title: A watching state runs as usual, and mod_watch is left out if the state itself changes something
    steps:
      - run: result real 'states("watcher/") | map_values(.comment)'
        expect: {json: {changes_itself: own, runs_anyway: own}}
  guarded_watcher:
    title: onlyif, unless and creates hold back mod_watch too
    steps:
      - run: result real 'states("watcher/") | outcomes'
        expect: {json: {guarded: unchanged, unless: unchanged, creates: unchanged}}
  watch_without_mod_watch:
    title: In a module with no mod_watch, watch acts as require
    steps:
      - run: result real 'states("plain/") | outcomes'
        expect: {json: {change: unchanged, failure: failed, any: unchanged}}
  onchanges:
    title: onchanges and onchanges_any run a state if a target changed, and else skip it with success
    steps:
      - run: result real 'states("onchanges/") | outcomes'
        expect: &onchanges
          json: {change: changed, noop: unchanged, failure: unchanged, change+noop: changed, change+failure: changed,
                 noop+failure: unchanged, noop+noop2: unchanged, failure+failure2: unchanged}
      - run: result real 'states("onchanges_any/") | outcomes'
        expect: *onchanges
  onfail:
    title: onfail and onfail_any run a state if a target failed, and else skip it with success
    steps:
      - run: result real 'states("onfail/") | outcomes'
        expect: &onfail
          json: {change: unchanged, noop: unchanged, failure: changed, change+noop: unchanged, change+failure: changed,
                 noop+failure: changed, noop+noop2: unchanged, failure+failure2: changed}
      - run: result real 'states("onfail_any/") | outcomes'
        expect: *onfail
  onfail_all:
    title: onfail_all runs a state only if every target failed
    steps:
      - run: result real 'states("onfail_all/") | outcomes'
        expect:
          json: {change: unchanged, noop: unchanged, failure: changed, change+noop: unchanged, change+failure: unchanged,
                 noop+failure: unchanged, noop+noop2: unchanged, failure+failure2: changed}
  failure_with_changes:
    title: A target that fails after changing something counts as failed
    steps:
      - run: result real 'states("half/") | outcomes'
        expect: {json: {require: failed, watch: failed, onchanges: unchanged, onfail: changed}}
  chains:
    title: A refusal passes down a chain of requisites, and a skipped state triggers nothing
    steps:
      - run: result real 'states("chain/") | outcomes'
        expect: {json: {require: failed, watch: failed, onchanges: unchanged, onfail: unchanged}}
  combined:
    title: Requisites of different kinds on one state must all be met
    steps:
      - run: result real 'states("both/") | outcomes'
        expect: {json: {met: changed, no_change: unchanged, require_failed: failed, onfail_met: changed, onfail_unmet: unchanged}}
  in_forms:
    title: The _in form of a requisite acts as if the other state had declared it
    steps:
      - run: result real 'states("require_in/") | outcomes'
        expect: {json: {change: changed, noop: changed, failure: failed}}
      - run: result real 'states("watch_in/") | outcomes'
        expect: {json: {change: changed, noop: unchanged, failure: failed}}
      - run: result real 'states("onchanges_in/") | outcomes'
        expect: {json: {change: changed, noop: unchanged, failure: unchanged}}
      - run: result real 'states("onfail_in/") | outcomes'
        expect: {json: {change: unchanged, noop: unchanged, failure: changed}}
      - run: result real 'states("listener_listen_in/") | outcomes'
        expect: {json: {change: changed}, exact: true}
  listen:
    title: listen calls mod_watch only for a target that changed, and does not refuse a state
    steps:
      - run: result real 'states("listener_listen/") | outcomes'
        expect: {json: {change: changed, bare_id: changed, by_name: changed}, exact: true}
      - run: result real 'states("listen/") | outcomes'
        expect: {json: {change: unchanged, noop: unchanged, failure: unchanged}}
  listen_is_last:
    title: listen leaves the order alone and acts at the very end of the run
    steps:
      - run: result real 'states("late/") | order'
        expect: {stdout: service config last}
      - run: result real 'states["listener_late/service"].changes.stdout'
        expect: {stdout: "heard\nlast"}
  prereq:
    title: prereq and prereq_in run a state before a target that is going to change
    steps:
      - run: result real 'states | outcomes'
        expect: {json: {prereq/drain: changed, prereq/code: changed, prereq_in/drain: changed, prereq_in/code: changed}}
      - run: cat /work/code /work/in
        expect: {stdout: "new\nnew"}
  prereq_settled:
    title: prereq skips a state whose target has nothing to change
    steps:
      - run: result again 'states | outcomes'
        expect: {json: {prereq/drain: unchanged, prereq/code: unchanged, prereq_in/drain: unchanged, prereq_in/code: unchanged}}
  prereq_fails:
    title: If the state with prereq fails, its target does not run
    steps:
      - run: result real 'states("blocked/") | outcomes'
        expect: {json: {drain: failed}}
      - run: test ! -e /work/blocked
  prereq_several:
    title: One changing target among several is enough for prereq
    steps:
      - run: result real 'states("several/") | outcomes'
        expect: {json: {drain: changed, changing: changed, settled: unchanged}}
  prereq_chain:
    title: A chain of prereqs runs from its far end, and only if the last target is going to change
    steps:
      - run: result real 'states("nested/") | order, (outcomes | [.[]] | unique[])'
        expect: {stdout: "a b c\nchanged"}
      - run: result again 'states("nested/") | outcomes'
        expect: {json: {a: unchanged, b: unchanged, c: unchanged}}
  dry_run:
    title: In a dry run, a change that is announced triggers requisites as a real one would
    doc: ref/states/testing.rst
    steps:
      - run: result dry 'states | outcomes'
        expect:
          json: {change: pending, require/change: pending, require/failure: failed, onchanges/change: pending,
                 onchanges/noop: unchanged, watch/noop: unchanged, onfail/failure: pending, onfail/noop: unchanged,
                 prereq/drain: pending, prereq/code: pending}
      - run: result dry_left
        expect: {json: []}
