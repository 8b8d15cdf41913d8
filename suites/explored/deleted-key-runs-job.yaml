title: "A minion runs no job that is published after its key is deleted (faults)"
doc: topics/highavailability/index.rst
nodes:
  master:
    # With the default loop_interval, the master now and then changes its key between the first two steps.
    master: {transport: zeromq, gather_job_timeout: 3, loop_interval: 600, worker_threads: 2}
    files:
      /srv/pillar/top.sls: |
        base: {web: [web], db: [db]}
      /srv/pillar/web.sls: |
        of-web: 0
      /srv/pillar/db.sls: |
        of-db: 0
  web:
    minion: {master: master, transport: zeromq, master_tries: -1, auth_timeout: 5, request_channel_timeout: 5}
    prepare: [touch /tmp/ran]
  db:
    minion: {master: master, transport: zeromq, master_tries: -1, auth_timeout: 5, request_channel_timeout: 5}
    prepare: [touch /tmp/ran]
steps:
  - run: salt-key -y -d db
    node: master
    expect: {exit: any}
  - run: |
      salt -t 3 --show-jid --out=txt '*' cmd.run \
        'echo job1 {{ pillar | join(" ") }} >>/tmp/ran; echo job1' template=jinja | tee /tmp/job1.txt
    node: master
    expect: {exit: any}
  - processes: web/minion
    within: 5
  - run: salt -t 5 -L web test.ping --static --out=json
    node: master
    within: 120
    expect: {json: {web: true}}
  - run: cat /tmp/ran
    node: db
    expect: {lacks: [job1]}
