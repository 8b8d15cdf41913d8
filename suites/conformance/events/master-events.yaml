title: The master's bus tells of keys, starts, presence and states, and carries what minions send
doc: topics/event/master_events.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      presence_events: true
      loop_interval: 3
      event_return: rawfile_json
      rawfile_json.filename: /tmp/events
      event_return_blacklist: [send/secret/*]
    files:
      /usr/local/bin/events:
        mode: 0755
        content: |
          #!/bin/sh
          # events REGEX prints, as a list, the data of the recorded events that have such a tag.
          jq -s --arg tag "^$1\$" 'map(select(.tag | test($tag)) | .data)' /tmp/events
      /srv/pillar/top.sls: "base: {web: [data]}"
      /srv/pillar/data.sls: "{port: 80, count: 3}"
      /srv/salt/orch.sls: |
        greet:
          salt.function: [name: test.echo, tgt: web, tgt_type: list, arg: [hi]]
      /srv/salt/events.sls: |
        state/sent:
          event.send: [data: {n: 1}, with_grains: [role], with_env: [PATH], with_pillar: [port], extra: 2]
        state/quiet:
          event.send: [show_changed: false]
        changed: test.succeed_with_changes
        unchanged: test.succeed_without_changes
        state/watched:
          event.wait: [data: {n: 3}, watch: [test: changed]]
        state/waiting:
          event.wait: [watch: [test: unchanged]]
      /srv/salt/dry.sls: "state/dry: event.send"
      /srv/salt/send.sls: |
        {% set send = salt['event.send'] %}
        {% do send('send/plain', {'n': 1}) %}
        {% do send('send/override', {'a': 'data'}, a='keyword', b='keyword') %}
        {% do send('send/some', with_grains=['role'], with_pillar=['port'], with_env=['PATH']) %}
        {% do send('send/all', with_grains=True, with_pillar=True, with_env=True) %}
        {% do send('send/opts', with_env_opts=True) %}
        {% do send('send/secret/one') %}
        {% do salt['event.fire']({'n': 1}, 'send/local') %}
        {% do salt['event.fire_master']({'n': 2}, 'send/master') %}
        dry: {{ salt['state.apply']('dry', test=True).values() | list | tojson }}
  web:
    key: pending
    manual: [minion]
    minion:
      acceptance_wait_time: 1
      start_event_grains: [role]
      enable_legacy_startup_events: false
      saltenv: base
      pillarenv: base
      grains: {role: front}
setup:
  - start: web/minion
  - run: |
      cd /etc/salt/pki/master
      cp -p minions_pre/web minions_pre/stranger
      salt-key -ya web; salt-key -yr stranger; salt-key -yd stranger
    timeout: 200
    expect: {exit: any}
  - run: events salt/minion/web/start | grep web
    within: 60
  - run: |
      salt -t 60 web slsutil.renderer salt://send.sls --out=json >/tmp/send.json
      salt -t 60 web state.apply events state_events=True --out=json | jq '.web | map({(.__id__): .}) | add' >/tmp/states.json
      salt-run state.orchestrate orch
    timeout: 300
    expect: {exit: any}
checks:
  auth:
    title: salt/auth tells that a key is pending, and later that it is accepted
    steps:
      - run: events salt/auth | jq '[first, last]'
        expect: {json: [{id: web, act: pend}, {id: web, act: accept}]}
      - run: diff -B <(events salt/auth | jq -r first.pub) <(cat /etc/salt/pki/master/minions/web; echo)
  key:
    title: salt/key tells of each key that salt-key accepts, rejects or deletes
    steps:
      - run: events salt/key
        expect: {json: [{id: web, act: accept}, {id: stranger, act: reject}, {id: stranger, act: delete}]}
  start:
    title: A minion fires one start event, with the grains of start_event_grains and no others
    steps:
      - run: events salt/minion/web/start | jq 'map({id, grains})'
        expect: {json: [{id: web, grains: {role: front}}], exact: true}
  legacy_start:
    title: With enable_legacy_startup_events off, there is no minion_start event
    doc: ref/configuration/minion.rst
    steps:
      - run: events '(minion_start|salt/minion/.*)' | jq 'map(.tag)'
        expect: {json: [salt/minion/web/start]}
  presence:
    title: With presence_events, the master tells who is connected and who is new
    steps:
      - run: events salt/presence/present | jq last
        within: 30
        expect: {json: {present: [web]}}
      - run: events salt/presence/change
        within: 10
        expect: {json: [{new: [web], lost: []}]}
  data_cache:
    title: The master tells when it stores a minion's grains and pillar
    doc: ref/configuration/master.rst
    steps:
      - run: events minion/refresh/web | jq first
        expect: {json: {Minion data cache refresh: web}}
  progress:
    title: With state_events, each state's result comes as a numbered event
    steps:
      - run: events 'salt/job/[0-9]+/prog/web/[0-9]+' | jq 'sort_by(.tag) | map(.data.ret.name)'
        expect: {json: [state/sent, state/quiet, changed, unchanged, state/watched, state/waiting]}
      - run: events 'salt/job/[0-9]+/prog/web/2'
        expect: {json: [{id: web, data: {len: 6, ret: {name: changed, result: true}}}]}
  orchestration_args:
    title: An orchestration tells of each step's type, target and arguments
    steps:
      - run: events 'salt/run/[0-9]+/args'
        within: 10
        expect: {json: [{type: function, tgt: web, args: {tgt_type: list, arg: [hi]}}]}
  job_start:
    title: A minion tells that it begins a job only if --start-event asks for it
    since: 3008.0
    steps:
      - run: salt --async --start-event web test.echo hi | grep -oE '[0-9]{20}'
        save: JID
      - run: events 'salt/job/[0-9]+/start/web' | jq 'map(.data)'
        within: 30
        expect: {json: [{id: web, jid: "${{ JID }}", fun: test.echo, tgt: web, tgt_type: glob, user: root}]}
  blacklist:
    title: event_return leaves out the tags of event_return_blacklist
    doc: ref/configuration/master.rst
    steps:
      - run: events 'send/(secret/one|master)' | jq 'map(.tag)'
        expect: {json: [send/master]}
  send_plain:
    title: event.send adds no grains, pillar or environment unless asked
    doc: &module ref/modules/all/salt.modules.event.rst
    steps:
      - run: events send/plain | jq 'map({id, data})'
        expect: {json: [{id: web, data: {n: 1}}], exact: true}
  send_keywords:
    title: Keyword arguments of event.send join the data, which wins over them
    doc: *module
    steps:
      - run: events send/override | jq first.data
        expect: {json: {a: data, b: keyword}, exact: true}
  send_some:
    title: Lists for with_grains, with_pillar and with_env send only those keys
    doc: *module
    steps:
      - run: events send/some | jq 'first.data | .environ |= keys'
        expect: {json: {grains: {role: front}, pillar: {port: 80}, environ: [PATH]}, exact: true}
  send_all:
    title: True for with_grains, with_pillar and with_env sends every key
    doc: *module
    steps:
      - run: events send/all | jq 'first.data | .environ |= has("PATH")'
        expect: {json: {grains: {role: front, kernel: Linux}, pillar: {port: 80, count: 3}, environ: true}}
  send_env_opts:
    title: with_env_opts sends the minion's saltenv and pillarenv
    doc: *module
    steps:
      - run: events send/opts | jq first.data
        expect: {json: {saltenv: base, pillarenv: base}, exact: true}
  fire:
    title: event.fire_master reaches the master, and event.fire stays on the minion
    doc: *module
    steps:
      - run: events 'send/(local|master)'
        expect: {json: [{tag: send/master, id: web, data: {n: 2}}]}
  state_send:
    title: The state event.send sends its data and what it is told to add, and reports a change
    doc: &state ref/states/all/salt.states.event.rst
    steps:
      - run: events state/sent | jq 'map(.data | {n, extra, grains, pillar, environ:(.environ | keys)})'
        expect: {json: [{n: 1, extra: 2, grains: {role: front}, pillar: {port: 80}, environ: [PATH]}], exact: true}
      - run: jq '."state/sent"' /tmp/states.json
        expect: {json: {result: true, changes: {tag: state/sent, data: {n: 1}}}}
  state_show_changed:
    title: With show_changed off, the event is sent and no change is reported
    doc: *state
    steps:
      - run: events state/quiet
        expect: {json: [{id: web}]}
      - run: jq '."state/quiet"' /tmp/states.json
        expect: {json_at: {result: true, changes: {}}, exact: true}
  state_wait:
    title: event.wait sends only when a watched state changes
    doc: *state
    steps:
      - run: events 'state/(watched|waiting)'
        expect: {json: [{tag: state/watched, data: {n: 3}}]}
      - run: jq '."state/waiting"' /tmp/states.json
        expect: {json_at: {result: true, changes: {}}, exact: true}
  state_dry_run:
    title: A dry run of the state sends nothing
    doc: *state
    steps:
      - run: jq .web.dry /tmp/send.json
        expect: {json: [{result: null}]}
      - run: events state/dry
        expect: {json: []}
