title: States run in the order, and as far, as order, names, failhard, parallel and aggregate say
doc: ref/states/ordering.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /etc/salt/lexical.conf: 'state_auto_order: false'
      /etc/salt/failhard.conf: 'failhard: true'
      /etc/salt/aggregate-all.conf: 'state_aggregate: true'
      /etc/salt/aggregate-listed.conf: 'state_aggregate: [basket]'
      /etc/salt/aggregate-other.conf: 'state_aggregate: [pkg]'
      /etc/salt/one-at-a-time.conf: 'state_max_parallel: 1'
      /srv/calls.sls: |
        order: {{ salt['state.apply']('order,parallel,baskets', sync_mods='states') | tojson }}
        lexical: {{ salt['state.apply']('order', localconfig='/etc/salt/lexical.conf') | tojson }}
        failhard: {{ salt['state.apply']('failhard') | tojson }}
        failhard_pulled: {{ salt['state.apply']('pulled') | tojson }}
        failhard_global: {{ salt['state.apply']('global', localconfig='/etc/salt/failhard.conf') | tojson }}
        keyword: {{ salt['state.apply']('baskets', pillar={'aggregate': True}) | tojson }}
        {% for name in ['all', 'listed', 'other'] %}
        aggregate_{{ name }}: {{ salt['state.apply']('baskets', localconfig='/etc/salt/aggregate-' ~ name ~ '.conf') | tojson }}
        {% endfor %}
      /srv/salt/order.sls: |
        written/zebra: test.nop
        written/apple: test.nop
        written/mango: test.nop

        flag/last: {test.nop: [order: last]}
        flag/none: test.nop
        flag/ten: {test.nop: [order: 10]}
        flag/two: {test.nop: [order: 2]}
        flag/one: {test.nop: [order: 1]}
        flag/first: {test.nop: [order: first]}

        negative/one: {test.nop: [order: -1]}
        negative/two: {test.nop: [order: -2]}
        negative/none: test.nop

        tie/c: {test.nop: [order: 5]}
        tie/a: {test.nop: [order: 5]}
        tie/b: {test.nop: [order: 5]}

        overruled/early: {test.nop: [order: 3, require: [overruled/late]]}
        overruled/late: {test.nop: [order: last]}

        names:
          test.succeed_without_changes:
            - comment: shared
            - names: [zebra, apple: [comment: own], mango, zebra]
      /srv/salt/failhard.sls: |
        succeeds: {test.nop: [failhard: true]}
        ordinary_failure: test.fail_without_changes
        fatal: {test.fail_without_changes: [failhard: true]}
        rescue: {cmd.run: [name: touch /work/after-failhard, onfail: [fatal]]}
        later: {cmd.run: [name: touch /work/after-failhard]}
      /srv/salt/pulled.sls: |
        dependent: {test.nop: [require: [fatal]]}
        later: {cmd.run: [name: touch /work/after-pulled]}
        fatal: {test.fail_without_changes: [failhard: true]}
      /srv/salt/global.sls: |
        excused: {test.fail_without_changes: [failhard: false]}
        rescue: {test.succeed_with_changes: [onfail: [excused]]}
        fatal: test.fail_without_changes
        later: test.nop
      # Left and right each wait for the other, so they succeed only if they run at the same time.
      /srv/salt/parallel.sls: |
        {% for me, other in [('left', 'right'), ('right', 'left')] %}
        parallel/{{ me }}:
          cmd.run:
            - name: touch /work/{{ me }}; until test -e /work/{{ other }}; do sleep 0.1; done; sleep 0.5; echo {{ me }} | tee /work/{{ me }}
            - timeout: 30
            - parallel: true
        {% endfor %}
        parallel/failure: {test.fail_without_changes: [parallel: true]}
        parallel/both: {cmd.run: [name: cat /work/left /work/right, parallel: true, require: [parallel/left, parallel/right]]}
        parallel/serial: {cmd.run: [name: cat /work/left, onchanges: [parallel/left]]}
        parallel/refused: {test.nop: [require: [parallel/failure]]}
      # The folder is a lock, which a second state cannot take while the first one runs.
      /srv/salt/limited.sls: |
        {% for id in 'abc' %}
        {{ id }}: {cmd.run: [name: mkdir /work/lock && sleep 1 && rmdir /work/lock, parallel: true]}
        {% endfor %}
      /srv/salt/baskets.sls: |
        basket/apple: {basket.filled: [name: apple{{ ', aggregate: true' if pillar.get('aggregate') }}]}
        basket/pear: {basket.filled: [name: pear{{ ', aggregate: true' if pillar.get('aggregate') }}]}
      /srv/salt/_states/basket.py: |
        def filled(name, others=(), **kwargs):
            return {"name": name, "result": True, "changes": {}, "comment": " ".join([name, *others])}

        def mod_aggregate(low, chunks, running):
            low["others"] = [chunk["name"] for chunk in chunks if chunk["state"] == "basket" and chunk["name"] != low["name"]]
            return low
    prepare: [mkdir /work]
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  as_written:
    title: States run in the order in which they are written
    steps:
      - run: result order 'states("written/") | order'
        expect: {stdout: zebra apple mango}
  state_auto_order:
    title: With state_auto_order off, states run in the order of their names
    steps:
      - run: result lexical 'states("written/") | order'
        expect: {stdout: apple mango zebra}
  order:
    title: States with an order number run first, lowest first, and those with last at the end
    steps:
      - run: result order 'states("flag/") | order'
        expect: {stdout: first one two ten none last}
  negative_order:
    title: A negative order counts from the end
    doc: ref/states/compiler_ordering.rst
    steps:
      - run: result order 'states("negative/") | order'
        expect: {stdout: none two one}
  ties:
    title: States with the same order run in the order of their names
    doc: ref/states/compiler_ordering.rst
    steps:
      - run: result order 'states("tie/") | order'
        expect: {stdout: a b c}
  requisite_beats_order:
    title: A requisite overrules order
    steps:
      - run: result order 'states("overruled/") | order'
        expect: {stdout: late early}
  names:
    title: names makes one state for each name, in the order of the list, and a name may override arguments
    doc: ref/states/highstate.rst
    steps:
      - run: result order 'map(select(.__id__ == "names")) | sort_by(.__run_num__) | map([.name, .comment])'
        expect: {json: [[zebra, shared], [apple, own], [mango, shared]]}
  failhard:
    title: The run ends when a state with failhard fails, and not before; even onfail states are left out
    doc: ref/states/failhard.rst
    steps:
      - run: result failhard 'states | order'
        expect: {stdout: succeeds ordinary_failure fatal}
      - run: test ! -e /work/after-failhard
  failhard_in_requisite:
    title: failhard also ends the run when the state ran early as a requisite
    doc: ref/states/failhard.rst
    steps:
      - run: result failhard_pulled 'states.fatal.result'
        expect: {stdout: 'false'}
      - run: test ! -e /work/after-pulled
  global_failhard:
    title: With the failhard option any failure ends the run, except in a state that turns it off
    doc: ref/states/failhard.rst
    steps:
      - run: result failhard_global 'states | outcomes'
        expect: {json: {excused: failed, rescue: changed, fatal: failed}, exact: true}
  parallel:
    title: Parallel states run at the same time, and the run reports how each really ended
    doc: ref/states/parallel.rst
    steps:
      - run: result order 'states("parallel/")'
        expect: {json: {left: {result: true, changes: {stdout: left}}, right: {result: true, changes: {stdout: right}}, failure: {result: false}}}
  parallel_requisites:
    title: A requisite waits for a parallel state and heeds its result
    doc: ref/states/parallel.rst
    steps:
      - run: result order 'states("parallel/")'
        expect: {json: {both: {changes: {stdout: "left\nright"}}, serial: {changes: {stdout: left}}, refused: {result: false}}}
  state_max_parallel:
    title: state_max_parallel limits how many parallel states run at once
    doc: ref/configuration/minion.rst
    since: 3008.0
    steps:
      - run: salt-call --local state.apply limited localconfig=/etc/salt/one-at-a-time.conf --out=json | jq '[.local[].changes.retcode]'
        expect: {json: [0, 0, 0]}
  no_aggregation:
    title: States are not aggregated by default, or if state_aggregate lists only other modules
    doc: ref/states/aggregate.rst
    steps:
      - run: for call in order aggregate_other; do result $call 'states["basket/apple"].comment'; done
        expect: {stdout: "apple\napple"}
  aggregate:
    title: The aggregate argument lets mod_aggregate fold later states into the first
    doc: ref/states/aggregate.rst
    steps:
      - run: result keyword 'states["basket/apple"].comment'
        expect: {stdout: apple pear}
  state_aggregate:
    title: state_aggregate turns aggregation on for all modules or for those that it lists
    doc: ref/states/aggregate.rst
    steps:
      - run: for call in aggregate_all aggregate_listed; do result $call 'states["basket/apple"].comment'; done
        expect: {stdout: "apple pear\napple pear"}
