title: Jobs and minions fire events on the master's bus, and the reactor answers them
doc: topics/event/master_events.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      reactor:
        - shop/*/deployed: [/srv/reactor/note.sls]
    files:
      /srv/reactor/note.sls: |
        note:
          local.file.write:
            - tgt: {{ data['id'] }}
            - arg: [/tmp/note, "{{ tag }} {{ data['data']['version'] }}"]
  web:
    minion:
      grains: {role: front}
checks:
  job_new:
    title: A job is announced with its target, function, arguments, user and expected minions
    steps:
      - run: salt --async -G role:front test.echo hello | grep -oE '[0-9]{20}'
        save: JID
      - event: salt/job/$JID/new
        data: {jid: "${{ JID }}", tgt: "role:front", tgt_type: grain, fun: test.echo, arg: [hello], minions: [web], user: root}
      - event: salt/job/$JID/ret/web
        data: {jid: "${{ JID }}", id: web, fun: test.echo, return: hello, retcode: 0, success: true}
  job_failed:
    title: The return event of a failed job has its return code
    steps:
      - run: salt --async web test.retcode 42 | grep -oE '[0-9]{20}'
        save: JID
      - event: salt/job/$JID/ret/web
        data: {id: web, fun: test.retcode, retcode: 42, success: false}
  send:
    title: event.send from salt-call reaches the master once, with the minion's id and the data
    doc: ref/modules/all/salt.modules.event.rst
    steps:
      - run: "salt-call event.send shop/hello '{items: [1, 2]}' colour=red --out=json"
        node: web
        expect: {json: {local: true}}
      - event: shop/hello
        data: {id: web, data: {items: [1, 2], colour: red}}
        count: 1
        within: 2
  runner:
    title: A runner fires an event as it begins and as it returns, and event.send adds its own
    steps:
      - run: "salt-run event.send shop/opened '{door: 2}'"
      - event: shop/opened
        data: {door: 2}
      - event: salt/run/*/new
        data: {fun: runner.event.send, fun_args: [shop/opened, {door: 2}]}
      - event: salt/run/*/ret
        data: {fun: runner.event.send, fun_args: [shop/opened, {door: 2}], return: true, success: true}
  reaction:
    title: The reactor runs a function on the minion that sent a matching event, with the event's tag and data
    doc: topics/reactor/index.rst
    steps:
      - run: salt --async web event.send shop/cart/deployed version=v7
      - run: cat /tmp/note
        node: web
        within: 40
        expect: {stdout: shop/cart/deployed v7}
