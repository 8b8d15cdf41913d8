title: State runs on a minion send events, wait for each other and heed the master's options
doc: ref/modules/all/salt.modules.state.rst
defaults: package
nodes:
  master:
    master:
      failhard: true
      state_top: site.sls
    files:
      /srv/salt/site.sls: "base: {'*': [started]}"
      /srv/salt/started.sls: 'started: {probe.touched: [name: /tmp/started]}'
      /srv/salt/_states/probe.py: |
        def touched(name):
            return {"name": name, "result": __salt__["file.touch"](name), "changes": {}, "comment": ""}
      /srv/salt/events.sls: |
        default_tag: {test.succeed_with_changes: [name: nano, fire_event: true]}
        own_tag: {test.nop: [fire_event: my/own/tag]}
        silent: test.nop
      /srv/salt/plain.sls: '{one: test.nop, two: test.nop}'
      /srv/salt/failing.sls: '{fatal: test.fail_without_changes, later: test.nop}'
      # This run stays in its first state until a check makes the file "open" in its folder.
      /srv/salt/gate.sls: |
        wait:
          cmd.run:
            - name: mkdir {{ pillar.dir }}; cd {{ pillar.dir }}; until test -e open; do sleep 0.1; done; echo wait >>log
            - timeout: 200
        second: {cmd.run: [name: echo second >>{{ pillar.dir }}/log]}
        third: {cmd.run: [name: echo third >>{{ pillar.dir }}/log]}
    minion:
      id: web
      startup_states: highstate
setup:
  # No other state run can start until the one at startup has returned.
  - run: salt -t 60 web state.single test.nop settled queue=5
    timeout: 120
    expect: {exit: any}
checks:
  startup_states:
    title: A minion with startup_states applies the master's state_top, with its custom modules, when it starts
    doc: ref/states/startup.rst
    steps:
      - run: test -e /tmp/started
        within: 30
  fire_event:
    title: fire_event sends a state's result to the master, under the state's name or a given tag
    doc: ref/states/requisites.rst
    steps:
      - run: salt -t 30 web state.apply events
      - event: salt/state_result/2*/web/nano
        data: {data: {ret: {__id__: default_tag, result: true}}}
      - event: salt/state_result/2*/web/my/own/tag
        data: {data: {ret: {__id__: own_tag}}}
      - event: salt/state_result/*
        count: 2
        within: 0
      - event: salt/job/*/prog/*
        absent: true
        within: 0
  state_events:
    title: state_events sends a progress event after each state
    steps:
      - run: salt -t 30 web state.apply plain state_events=True
      - event: salt/job/2*/prog/web/0
        data: {data: {len: 2, ret: {__id__: one}}}
      - event: salt/job/2*/prog/web/1
        data: {data: {len: 2, ret: {__id__: two}}}
  master_failhard:
    title: The master's failhard holds on its minions, and salt exits with a failure
    doc: ref/states/failhard.rst
    steps:
      - run: set -o pipefail; salt -t 30 web state.apply failing --out=json | jq '[.web[].__id__]'
        expect: {exit: nonzero, json: [fatal]}
  one_run_at_a_time:
    title: A second run is refused while one is going, unless it is concurrent or queued
    steps:
      - run: "salt --async web state.apply gate pillar='{dir: /tmp/busy}' | grep -oE '[0-9]{20}'"
        save: JID
      - run: test -d /tmp/busy
        within: 60
      - run: salt -t 30 web state.apply plain
        expect: {exit: nonzero, contains: ['The function "state.apply" is running', 'with jid ${{ JID }}'], lacks: Succeeded}
      - run: salt -t 30 web state.apply plain concurrent=True --out=json
        expect: {json_at: {'web:*:result': true}}
      - run: salt --async web state.single cmd.run 'echo queued >>/tmp/busy/log' queue=True | grep -oE '[0-9]{20}'
        save: QUEUED
      - run: salt -t 30 web state.running
        expect: {exit: any, contains: 'with jid ${{ JID }}'}
      - run: touch /tmp/busy/open
      - event: salt/job/$QUEUED/ret/web
        within: 60
      - run: xargs </tmp/busy/log
        expect: {stdout: wait second third queued}
  soft_kill:
    title: state.soft_kill ends a run before the given state
    steps:
      - run: "salt --async web state.apply gate pillar='{dir: /tmp/killed}' | grep -oE '[0-9]{20}'"
        save: JID
      - run: test -d /tmp/killed
        within: 60
      - run: salt -t 30 web state.soft_kill $JID third && touch /tmp/killed/open
      - event: salt/job/$JID/ret/web
        within: 60
      - run: xargs </tmp/killed/log
        expect: {stdout: wait second}
  pause:
    title: state.pause holds a run before the given state, until state.resume
    steps:
      - run: "salt --async web state.apply gate pillar='{dir: /tmp/paused}' | grep -oE '[0-9]{20}'"
        save: JID
      - run: test -d /tmp/paused
        within: 60
      - run: salt -t 30 web state.pause $JID third && touch /tmp/paused/open
      - run: grep second /tmp/paused/log
        within: 60
      - run: salt -t 30 web state.get_pauses --out=json | jq -r '.web[] | keys[]'; xargs </tmp/paused/log
        expect: {stdout: "third\nwait second"}
      - run: salt -t 30 web state.resume $JID third
      - event: salt/job/$JID/ret/web
        within: 60
      - run: xargs </tmp/paused/log
        expect: {stdout: wait second third}
