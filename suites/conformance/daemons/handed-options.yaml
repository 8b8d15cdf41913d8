title: A master's options for states hold on its minions, and both heed their rarer options
doc: ref/configuration/master.rst
defaults: package
x-blocks: &blocks "a\n  {% if true %}\nb\n  {% endif %}\nc\n"
nodes:
  one:
    master:
      renderer: jinja|jinja|yaml
      jinja_env: {trim_blocks: true, lstrip_blocks: true}
      jinja_sls_env: {variable_start_string: '<<', variable_end_string: '>>'}
      state_auto_order: false
      state_events: true
      state_aggregate: true
      nodegroups: {mine: 'L@one', others: 'L@nobody'}
      top_file_merging_strategy: same
      default_top: dev
      file_roots: {base: [/srv/salt], dev: [/srv/dev], qa: [/srv/qa]}
    minion:
      master: one
      grains_refresh_pre_exec: true
      mine_return_job: true
      state_queue: true
    files:
      /srv/salt/top.sls: "{base: {mine: [match: nodegroup, site], others: [match: nodegroup, wrong]}, dev: {'*': [wrong]}}"
      /srv/dev/top.sls: "{dev: {'*': [in_dev]}, qa: {'*': [in_qa]}}"
      /srv/qa/in_qa.sls: ''
      /srv/salt/blocks.txt: *blocks
      /srv/salt/_states/basket.py: |
        def mod_aggregate(low, chunks, running):
            return {**low, "gathered": True}

        def filled(name, gathered=False, **kwargs):
            return {"name": name, "result": True, "changes": {}, "comment": f"gathered: {gathered}"}
      /srv/salt/site.sls: |
        zebra: {test.nop: [name: zebra]}
        ant: {test.nop: [name: ant]}
        basket: basket.filled
        second_basket: basket.filled
        /tmp/rendered: {file.managed: [contents: '{% raw %}{% if true %}twice{% endif %}{% endraw %}']}
        /tmp/marks: {file.managed: [contents: 'x<< 1 + 1 >> {{ 1 }}']}
        /tmp/blocks: {file.managed: [source: salt://blocks.txt, template: jinja]}
  two:
    master:
      jinja_trim_blocks: true
      jinja_lstrip_blocks: true
      state_top_saltenv: dev
      file_roots: {base: [/srv/salt], dev: [/srv/dev]}
      cli_summary: true
      reactor_niceness: 9
      reactor: [never/sent: [/srv/none.sls]]
      ret_port: 4606
    minion:
      master: 127.0.0.1
      master_port: 4606
      source_address: 127.0.0.2
      source_publish_port: 24018
    files:
      /srv/salt/top.sls: "base: {'*': [wrong]}"
      /srv/salt/wrong.sls: '/tmp/wrong: file.touch'
      /srv/dev/top.sls: "dev: {'*': [site]}"
      /srv/dev/site.sls: '/tmp/blocks: {file.managed: [source: salt://blocks.txt, template: jinja]}'
      /srv/dev/blocks.txt: *blocks
setup:
  - run: |
      salt -t 60 one saltutil.sync_states
      salt -t 60 one state.apply site --out=json >/tmp/site.json
      salt -t 60 one state.show_top --out=json >/tmp/top.json
    timeout: 200
    expect: {exit: any}
  - run: salt -t 60 two state.apply >/tmp/out.txt
    node: two
    timeout: 100
    expect: {exit: any}
checks:
  renderer:
    title: A minion renders states with the master's renderer
    steps:
      - run: cat /tmp/rendered
        expect: {stdout: twice}
  jinja_env:
    title: A minion renders files with the master's jinja_env
    steps:
      - run: cat /tmp/blocks
        expect: {stdout: "a\nb\nc"}
  jinja_sls_env:
    title: A minion renders SLS files with the master's jinja_sls_env
    steps:
      - run: cat /tmp/marks
        expect: {stdout: "x2 {{ 1 }}"}
  state_auto_order:
    title: With the master's state_auto_order off, a minion runs states by name and not as they are written
    steps:
      - run: jq '[.one[] | select(.name == "ant" or .name == "zebra")] | sort_by(.__run_num__) | map(.name)' /tmp/site.json
        expect: {json: [ant, zebra]}
  state_aggregate:
    title: A minion aggregates states by the master's state_aggregate
    steps:
      - run: jq -r '.one[] | select(.name == "basket").comment' /tmp/site.json
        expect: {stdout: "gathered: True"}
  state_events:
    title: A minion sends progress events by the master's state_events
    steps:
      - run: salt -t 60 one state.apply site
      - event: salt/job/*/prog/one/0
  nodegroups:
    title: A top file matches by the master's nodegroups
    steps:
      - run: jq .one.base /tmp/top.json
        expect: {json: [site]}
  merging:
    title: A minion merges top files by the master's top_file_merging_strategy and default_top
    steps:
      - run: jq '.one | [.dev, .qa]' /tmp/top.json
        expect: {json: [[in_dev], [in_qa]]}
  grains_refresh_pre_exec:
    title: With grains_refresh_pre_exec, a job sees a grain that was written just before it
    doc: ref/configuration/minion.rst
    steps:
      - run: |
          echo 'fresh: new' >/etc/salt/grains; salt -t 60 one grains.get fresh --out=json
        expect: {json: {one: new}}
  mine_return_job:
    title: With mine_return_job, the mine's scheduled update returns a job
    doc: ref/configuration/minion.rst
    steps:
      - run: salt -t 60 one config.get schedule:__mine_interval --out=json
        expect: {json: {one: {function: mine.update, return_job: true}}}
  shell_from_master:
    title: In a job from the master, a pipe sign has its meaning in each cmd function
    doc: ref/modules/all/salt.modules.cmdmod.rst
    steps:
      - run: |
          salt -t 60 one cmd.run_stdout,cmd.run_stderr,cmd.run_all,cmd.retcode --out=json \
            'echo a | tr a b' , 'echo a | tr a c >&2' , 'echo a | tr a d' , 'false | true'
        expect: {json: {one: {cmd.run_stdout: b, cmd.run_stderr: c, cmd.run_all: {stdout: d}, cmd.retcode: 0}}}
  state_queue:
    title: With state_queue, a second state run waits for the first
    doc: ref/configuration/minion.rst
    steps:
      - run: salt --async one state.single cmd.run 'touch /tmp/begun; until test -e /tmp/open; do sleep 0.2; done; echo first >>/tmp/order'
      - run: test -e /tmp/begun
        within: 60
      - run: salt --async one state.single cmd.run 'echo second >>/tmp/order'
      - run: salt -t 60 one test.ping && touch /tmp/open
      - run: xargs </tmp/order
        within: 60
        expect: {stdout: first second}
  older_jinja_options:
    title: A minion renders with the master's jinja_trim_blocks and jinja_lstrip_blocks
    steps:
      - run: cat /tmp/blocks
        node: two
        expect: {stdout: "a\nb\nc"}
  state_top_saltenv:
    title: A minion reads only the top file of the master's state_top_saltenv
    steps:
      - run: ls /tmp
        node: two
        expect: {contains: blocks, lacks: wrong}
  cli_summary:
    title: With cli_summary, salt counts the minions that were targeted and that returned
    steps:
      - run: cat /tmp/out.txt
        node: two
        expect: {matches: ['minions targeted: 1$', 'minions returned: 1$', 'did not return: 0$']}
  niceness:
    title: reactor_niceness sets the priority of a part of the master
    steps:
      - run: ps -eo ni= | sort -nu | xargs
        within: 20
        node: two
        expect: {stdout: 0 9}
  source:
    title: A minion connects to the publisher from source_address and source_publish_port
    doc: ref/configuration/minion.rst
    steps:
      - run: ss -Htn state established '( dport = :4505 )'
        node: two
        expect: {contains: '127.0.0.2:24018'}
