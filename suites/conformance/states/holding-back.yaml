title: Dry runs, mock runs, requests and disabled states change nothing
doc: ref/modules/all/salt.modules.state.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /etc/salt/dry/minion: 'test: true'
      /etc/salt/broken/minion: 'pillar_roots: {base: [/srv/broken]}'
      /etc/salt/switch/minion: 'id: switch'
      /srv/broken/top.sls: "base: {'*': [missing]}"
      /srv/calls.sls: |
        highstate: {{ salt['state.apply'](test=True) | tojson }}
        test: {{ salt['state.test']('write', test=False) | tojson }}
        top: {{ salt['state.top']('top.sls', test=True) | tojson }}
        sls_id: {{ salt['state.sls_id']('write', 'write', test=True) | tojson }}
        single: {{ salt['state.single']('file.touch', '/work/write', test=True) | tojson }}
        high: {{ salt['state.high']({'/work/write': {'file': ['touch']}}, test=True) | tojson }}
        failhard: {{ salt['state.apply']('fatal,write', test=True) | tojson }}
        mock_sls: {{ salt['state.apply']('fatal,write', mock=True) | tojson }}
        mock_highstate: {{ salt['state.apply'](mock=True) | tojson }}
        request: {{ salt['state.request']('write', pillar={'file': 'requested'}) | tojson }}
        before_approval: {{ salt['file.file_exists']('/work/requested') | tojson }}
        check_request: {{ salt['state.check_request']() | tojson }}
        run_request: {{ salt['state.run_request']() | tojson }}
        after_run: {{ salt['state.check_request']() | tojson }}
        second_request: {{ salt['state.request']('write', pillar={'file': 'withdrawn'}) | tojson }}
        clear_request: {{ salt['state.clear_request']() | tojson }}
        after_clear: {{ salt['state.run_request']() | tojson }}
      /srv/dry.sls: |
        default: {{ salt['state.apply']('write', pillar={'file': 'by-default'}) | tojson }}
        forced: {{ salt['state.apply']('write', pillar={'file': 'forced'}, test=False) | tojson }}
      /srv/disabled.sls: |
        listed: {{ salt['state.list_disabled']() | tojson }}
        highstate: {{ salt['state.apply'](pillar={'file': 'disabled'}) | tojson }}
        sls: {{ salt['state.apply']('write', pillar={'file': 'disabled'}) | tojson }}
        function: {{ salt['state.apply']('mixed') | tojson }}
        enable: {{ salt['state.enable']('highstate,write') | tojson }}
        still_listed: {{ salt['state.list_disabled']() | tojson }}
        enabled: {{ salt['state.apply'](pillar={'file': 'enabled'}) | tojson }}
      /srv/salt/top.sls: "base: {'*': [write]}"
      /srv/salt/write.sls: "write: {file.touch: [name: /work/{{ pillar.get('file', 'write') }}]}"
      /srv/salt/fatal.sls: 'fatal: {test.fail_without_changes: [failhard: true]}'
      /srv/salt/mixed.sls: '{command: {cmd.run: [name: touch /work/disabled]}, other: test.nop}'
    prepare: [mkdir /work]
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  dry_runs:
    title: Each function that applies states takes test=True, and state.test forces it
    doc: ref/states/testing.rst
    steps:
      - run: for call in highstate test top sls_id single high; do result $call 'outcomes[]'; done | xargs
        expect: {stdout: pending pending pending pending pending pending}
      - run: test ! -e /work/write
  dry_run_ignores_failhard:
    title: A dry run goes on after a failure with failhard, to show all that would change
    doc: ref/states/testing.rst
    steps:
      - run: result failhard 'states | outcomes'
        expect: {json: {fatal: failed, write: pending}}
  test_option:
    title: With the minion option test, runs are dry unless they say test=False
    doc: ref/states/testing.rst
    steps:
      - run: salt-call --local -c /etc/salt/dry slsutil.renderer /srv/dry.sls --out=json
        expect: {json_at: {'local:default:*:result': null, 'local:forced:*:result': true}}
      - run: test ! -e /work/by-default && test -e /work/forced
  mock:
    title: mock=True goes through the states and calls none
    steps:
      - run: for call in mock_sls mock_highstate; do result $call '.[].comment'; done
        expect: {stdout: "Not called, mocked\nNot called, mocked\nNot called, mocked"}
      - run: test ! -e /work/write
  request:
    title: state.request makes a dry run, and state.run_request carries it out once
    steps:
      - run: result request 'outcomes[]'; result before_approval; result check_request .default.mods
        expect: {stdout: "pending\nfalse\nwrite"}
      - run: result run_request 'outcomes[]'; ls /work/requested; result after_run
        expect: {stdout: "changed\n/work/requested\n{}"}
  clear_request:
    title: state.clear_request drops a request
    steps:
      - run: result second_request 'outcomes[]'; result clear_request; result after_clear; test ! -e /work/withdrawn
        expect: {stdout: "pending\ntrue\n{}"}
  disable:
    title: state.disable stops highstates, files and functions, until state.enable
    steps:
      - run: salt-call --local -c /etc/salt/switch state.disable 'highstate,write,cmd.*'
      - run: salt-call --local -c /etc/salt/switch slsutil.renderer /srv/disabled.sls --out=json
        expect:
          json_at:
            local: {listed: [highstate, write, cmd.*], highstate: {comment: Disabled}, still_listed: [cmd.*]}
            local:function:test_*:result: true
            local:enabled:*:result: true
          contains: 'The state file \"write\" is currently disabled'
      - run: test ! -e /work/disabled && test -e /work/enabled
  broken_pillar:
    title: No state runs if the pillar has errors, and the status is 5
    steps:
      - run: salt-call --local -c /etc/salt/broken --retcode-passthrough state.apply write
        expect: {exit: 5, contains: Pillar failed to render}
      - run: salt-call --local -c /etc/salt/broken --retcode-passthrough state.apply
        expect: {exit: 5, contains: Pillar failed to render}
      - run: test ! -e /work/write
  failure_status:
    title: A run in which a state fails has the status 2
    doc: topics/return_codes/index.rst
    steps:
      - run: salt-call --local --retcode-passthrough state.apply fatal
        expect: {exit: 2, matches: 'Failed: +1'}
