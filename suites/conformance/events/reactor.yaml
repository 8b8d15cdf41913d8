title: The reactor maps events to SLS files, and runs their local, runner, wheel and caller reactions
doc: topics/reactor/index.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      event_return: rawfile_json
      rawfile_json.filename: /tmp/events
      file_roots: {base: [/srv/salt], other: [/srv/other]}
      reactor:
        - go/broken: [/srv/reactor/broken.sls, /srv/reactor/missing.sls, /srv/reactor/several/a.sls]
        - go/glob/*/end: [/srv/reactor/several/a.sls]
        - go/files: [/srv/reactor/several/*.sls]
        - go/twice: [/srv/reactor/several/a.sls]
        - go/twi*: [/srv/reactor/several/b.sls]
        - go/served: [salt://served.sls]
        - go/environment: ["salt://served.sls?saltenv=other"]
        - go/jinja: [/srv/reactor/jinja.sls]
        - go/local: [/srv/reactor/local.sls]
        - go/runner: [/srv/reactor/runner.sls]
        - go/accept: [/srv/reactor/accept.sls]
        - go/delete: [/srv/reactor/delete.sls]
        - go/orchestrate: [/srv/reactor/orchestrate.sls]
        - salt/minion/*/start: [/srv/reactor/several/a.sls]
    files:
      /usr/local/bin/events:
        mode: 0755
        content: |
          #!/bin/sh
          # events REGEX prints, as a list, the data of the recorded events that have such a tag.
          jq -s --arg tag "^$1\$" 'map(select(.tag | test($tag)) | .data)' /tmp/events
      /srv/reactor/broken.sls: "{{ no_such_name.at_all }}"
      /srv/reactor/several/a.sls: "a: {runner.event.send: [args: [tag: 'done/{{ tag }}', data: {by: a}]]}"
      /srv/reactor/several/b.sls: "b: {runner.event.send: [args: [tag: 'done/{{ tag }}', data: {by: b}]]}"
      /srv/reactor/several/c.txt: "c: {runner.event.send: [args: [tag: 'done/{{ tag }}', data: {by: c}]]}"
      /srv/salt/served.sls: "a: {runner.event.send: [args: [tag: 'done/{{ tag }}', data: {by: base}]]}"
      /srv/other/served.sls: "a: {runner.event.send: [args: [tag: 'done/{{ tag }}', data: {by: other}]]}"
      /srv/reactor/jinja.sls: |
        {% if data['data']['wanted'] %}
        jinja:
          runner.event.send:
            - args:
              - tag: done/{{ tag }}
              - data: {minion: {{ data['id'] }}, sent: {{ data['data'] | json }}, called: {{ salt['test.echo']('yes-it-was') }}}
        {% endif %}
      /srv/reactor/local.sls: |
        new:
          local.cmd.run: [tgt: web, args: [cmd: pwd >>/work/new, cwd: /srv]]
        old:
          local.cmd.run: [tgt: 'w*', arg: [pwd >>/work/old], kwarg: {cwd: /var}]
        alias:
          cmd.file.touch: [tgt: web, arg: [/work/alias]]
        other_minion:
          local.file.touch: [tgt: 'role:back', tgt_type: grain, arg: [/work/grain-back]]
        grain:
          local.file.touch: [tgt: 'role:front', tgt_type: grain, arg: [/work/grain-front]]
        returner:
          local.test.echo: [tgt: web, arg: [returned], ret: rawfile_json]
      /srv/reactor/runner.sls: |
        direct:
          runner.event.send: [tag: done/direct, data: {n: 1}]
        split:
          runner.event.send: [arg: [done/split], kwarg: {data: {n: 2}}]
      /srv/reactor/accept.sls: |
        accept:
          wheel.key.accept: [args: [match: {{ data['data']['good'] }}]]
      /srv/reactor/delete.sls: |
        delete:
          wheel.key.delete: [match: {{ data['bad'] }}]
      /srv/reactor/orchestrate.sls: |
        orchestrate:
          runner.state.orchestrate: [args: [mods: orch, pillar: {event: {{ data['data'] | json }}}]]
      /srv/salt/orch.sls: |
        /tmp/orchestrated-{{ pillar['event']['n'] }}: file.touch
      /srv/salt/fire.sls: |
        {% set send = salt['event.send'] %}
        {% for tag in ['broken', 'glob/x/other', 'glob/x/end/more', 'glob/x/end', 'files', 'twice', 'served', 'environment', 'local', 'runner'] %}
        {% do send('go/' ~ tag) %}
        {% endfor %}
        {% do send('go/jinja', {'wanted': False}) %}
        {% do send('go/jinja', {'wanted': True, 'list': [1, 'two']}) %}
        {% do send('go/accept', {'good': 'good'}) %}
        {% do salt['event.fire']({'name': 'fired'}, 'here/caller') %}
        {% do send('go/orchestrate', {'n': 7}) %}
  web:
    manual: [minion]
    prepare: [mkdir /work]
    minion:
      grains: {role: front}
      rawfile_json.filename: /work/returner
      engines: [reactor: {}]
      reactor:
        - here/*: [/srv/caller.sls]
    files:
      /srv/caller.sls: |
        new:
          caller.file.touch: [args: [name: /work/caller-new-{{ data['name'] }}]]
        old:
          caller.file.touch: [args: [/work/caller-old-{{ data['name'] }}]]
setup:
  - start: web/minion
  - run: |
      cd /etc/salt/pki/master
      for name in good bad waiting; do install -o salt minions/web minions_pre/$name; done
      salt -t 60 web slsutil.renderer salt://fire.sls
      # The orchestration is the last and slowest reaction, so the others have had their chance once it is done.
      timeout 60 sh -c 'until ls /tmp/orchestrated-*; do sleep 0.5; done'
    timeout: 200
    expect: {exit: any}
checks:
  minion_start:
    title: A reaction runs when a minion starts
    steps:
      - run: events done/salt/minion/web/start
        within: 20
        expect: {json: [{by: a}]}
  tag_glob:
    title: A glob must match the whole tag
    steps:
      - run: events 'done/go/glob.*' | jq length; events done/go/glob/x/end | jq length
        within: 20
        expect: {stdout: "1\n1"}
  file_glob:
    title: A glob in a file name runs every file that it matches, and no other
    steps:
      - run: events done/go/files | jq 'map(.by) | sort'
        within: 20
        expect: {json: [a, b]}
  several_entries:
    title: Every entry that matches a tag gets its turn
    steps:
      - run: events done/go/twice | jq 'map(.by) | sort'
        within: 20
        expect: {json: [a, b]}
  broken_file:
    title: A file that is broken or missing is logged, and the others still run
    steps:
      - run: events done/go/broken
        within: 20
        expect: {json: [{by: a}]}
      - run: grep ERROR /var/log/salt/master
        expect: {contains: [/srv/reactor/broken.sls, /srv/reactor/missing.sls]}
  file_server:
    title: A salt:// file comes from base, or from the environment in its query
    steps:
      - run: events done/go/served
        within: 20
        expect: {json: [{by: base}]}
      - run: events done/go/environment
        within: 20
        expect: {json: [{by: other}]}
  jinja:
    title: Jinja has tag, data and salt, and a file that renders to nothing does nothing
    steps:
      - run: events done/go/jinja
        within: 20
        expect: {json: [{minion: web, sent: {wanted: true, list: [1, two]}, called: yes-it-was}]}
  local_args:
    title: A local reaction takes its arguments from args
    steps:
      - {run: cat /work/new, node: web, within: 20, expect: {stdout: /srv}}
  local_arg_and_kwarg:
    title: A local reaction takes its arguments from arg and kwarg
    steps:
      - {run: cat /work/old, node: web, within: 20, expect: {stdout: /var}}
  local_as_cmd:
    title: The older name cmd stands for local
    steps:
      - {run: test -e /work/alias, node: web, within: 20}
  local_tgt_type:
    title: A local reaction runs only where its tgt and tgt_type match
    steps:
      - {run: ls /work/grain-*, node: web, within: 20, expect: {stdout: /work/grain-front}}
  local_returner:
    title: A local reaction hands its result to the returner in ret
    steps:
      - {run: cat /work/returner, node: web, within: 60, expect: {json: {fun: test.echo, return: returned}}}
  runner_older_forms:
    title: A runner reaction takes its arguments directly, or from arg and kwarg
    steps:
      - run: events 'done/(direct|split)' | jq 'map(.n) | sort'
        within: 20
        expect: {json: [1, 2]}
  orchestrate:
    title: A reaction passes an event's data to an orchestration as pillar
    steps:
      - {run: ls /tmp/orchestrated-*, expect: {stdout: /tmp/orchestrated-7}}
  wheel:
    title: Wheel reactions accept and delete the keys that they name, and no others
    steps:
      - run: cd /etc/salt/pki/master; echo minions/* minions_pre/*
        within: 20
        expect: {stdout: minions/good minions/web minions_pre/bad minions_pre/waiting}
      # This comes after the other, since on 3008 two at once may lose a key: see the findings.
      - run: "salt-run event.send go/delete '{bad: bad}'"
      - run: cd /etc/salt/pki/master; echo minions/* minions_pre/*
        within: 20
        expect: {stdout: minions/good minions/web minions_pre/waiting}
  caller:
    title: A minion's own reactor runs caller reactions, with named or positional arguments
    steps:
      - run: cd /work; echo caller-*
        node: web
        within: 30
        expect: {stdout: caller-new-fired caller-old-fired}
  add_and_delete:
    title: The reactor runner adds an entry to the running reactor, and deletes it
    doc: ref/runners/all/salt.runners.reactor.rst
    steps:
      - run: salt-run reactor.add go/added reactors=/srv/reactor/several/b.sls --out=json | jq -s last
        expect: {json: {status: true}}
      - run: salt-run event.send go/added
      - event: done/go/added
        data: {by: b}
      - run: salt-run reactor.delete go/added --out=json | jq -s last
        expect: {json: {status: true}}
      - run: salt-run reactor.list --out=json | jq -s 'last | add | [."go/twice", ."go/added"]'
        expect: {json: [[/srv/reactor/several/a.sls], null]}
