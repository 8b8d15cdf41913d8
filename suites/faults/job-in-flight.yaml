title: A job that ends during a partition reaches the job cache within 90 s of the link's return
nodes:
  master:
    master: {}
  web:
    minion: {}
    files:
      /srv/job.sh: |
        touch /tmp/began
        until [ -e /tmp/may-end ]; do sleep 0.2; done
        touch /tmp/ended
        echo finished
setup:
  - run: salt --async web cmd.run 'sh /srv/job.sh' | grep -oE '[0-9]{20}'
    save: JID
  - {node: web, run: test -e /tmp/began, within: 30}
  - cut: [master, web]
  - {node: web, run: touch /tmp/may-end; test -e /tmp/ended, within: 30}
  - event: salt/job/$JID/ret/web
    absent: true
    within: 8
steps:
  - heal: [master, web]  # recovery
  - event: salt/job/$JID/ret/web
    within: 90
  - run: salt-run jobs.lookup_jid $JID --out=json
    within: 10
    expect:
      json: {web: finished}
