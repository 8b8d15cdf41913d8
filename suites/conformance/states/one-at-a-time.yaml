title: Each function of the state module gives way to a run that is in progress
doc: ref/modules/all/salt.modules.state.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /srv/salt/top.sls: "base: {'*': [made]}"
      /srv/salt/made.sls: "/work/{{ pillar.get('file', 'made') }}: file.touch"
      /srv/salt/gate.sls: |
        gate: {cmd.run: [name: 'touch /tmp/begun; until test -e /tmp/open; do sleep 0.2; done', timeout: 200]}
      /srv/calls.yaml: |
        highstate: [state.highstate]
        sls: [state.sls, made]
        top: [state.top, top.sls]
        sls_id: [state.sls_id, /work/made, made]
        single: [state.single, file.touch, /work/made]
        high: [state.high, data: {/work/made: {file: [touch]}}]
        low: [state.low, data: {state: file, fun: touch, name: /work/made}]
        template: [state.template, /srv/salt/made.sls]
        template_str: [state.template_str, '/work/made: file.touch']
        show_highstate: [state.show_highstate]
        show_lowstate: [state.show_lowstate]
        show_states: [state.show_states]
        show_sls: [state.show_sls, made]
        show_low_sls: [state.show_low_sls, made]
        show_top: [state.show_top]
        show_state_usage: [state.show_state_usage]
        running: [state.running]
        running_concurrent: [state.running, concurrent: true]
        full_queue: [state.sls, made, queue: 1]
        concurrent_highstate: [state.highstate, {concurrent: true, pillar: {file: highstate}}]
        concurrent_sls: [state.sls, made, {concurrent: true, pillar: {file: sls}}]
    prepare: [mkdir /work]
setup:
  - run: salt-call --local state.apply gate >/dev/null 2>&1 &
  - run: test -e /tmp/begun
    within: 90
  - run: /opt/saltstack/salt/bin/python /srv/batch.py; touch /tmp/open
    timeout: 200
    expect: {exit: any}
checks:
  trees:
    title: state.highstate, state.top, state.sls and state.sls_id fail at once, and name the other run
    steps:
      - run: result highstate '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result top '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result sls '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result sls_id '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result status
        expect: {json: {highstate: 1, top: 1, sls: 1, sls_id: 1}}
      - run: test ! -e /work/made
  data:
    title: state.single, state.high and state.low fail at once, and name the other run
    steps:
      - run: result single '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result high '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result low '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result status
        expect: {json: {single: 1, high: 1, low: 1}}
      - run: test ! -e /work/made
  templates:
    title: state.template and state.template_str fail at once, and name the other run
    steps:
      - run: result template '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result template_str '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result status
        expect: {json: {template: 1, template_str: 1}}
      - run: test ! -e /work/made
  showing:
    title: The functions that show states name the other run in place of their data
    steps:
      - run: result show_highstate '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result show_states '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result show_sls '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result show_low_sls '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result show_top '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result show_state_usage '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
  running:
    title: state.running names the run, and with concurrent none
    steps:
      - run: result running '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: result running_concurrent
        expect: {json: []}
  full_queue:
    title: A run fails when the queue already has the size that queue allows
    steps:
      - run: result full_queue '.[0]'
        expect: {matches: 'state.apply.* is running as PID'}
      - run: test ! -e /work/made
  concurrent:
    title: With concurrent, state.highstate and state.sls run beside the other
    steps:
      - run: ls /work | xargs
        expect: {stdout: highstate sls}
  show_lowstate:
    title: state.show_lowstate names the other run in place of its data
    steps:
      - run: result show_lowstate tojson
        expect: {matches: 'state.apply.* is running as PID'}
