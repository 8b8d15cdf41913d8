title: A job runs once, and the master keeps its return
doc: topics/jobs/index.rst
defaults: package
nodes:
  master: {master: {}}
  web: {minion: {}}
setup:
  - run: salt -t 30 --show-jid web cmd.run 'echo ran | tee -a /tmp/runs' | grep -oE '[0-9]{20}'
    save: JID
    expect: {exit: any}
checks:
  runs_once:
    title: A job runs once on its minion
    steps:
      - run: cat /tmp/runs
        node: web
        expect: {stdout: ran}
  lookup_jid:
    title: jobs.lookup_jid prints what the minion returned
    steps:
      - run: salt-run jobs.lookup_jid $JID --out=json
        expect: {json: {web: ran}, exact: true}
  list_jobs:
    title: jobs.list_jobs says who ran what on which target
    steps:
      - run: salt-run jobs.list_jobs --out=json | jq '.[env.JID]'
        expect:
          json: {Function: cmd.run, Arguments: [echo ran | tee -a /tmp/runs], Target: web, Target-type: glob, User: root}
  events:
    title: A job gives one event when it is sent, and one for its return
    doc: topics/event/master_events.rst
    steps:
      - run: salt -t 30 web test.echo once
      - event: salt/job/*/new
        data: {fun: test.echo, arg: [once], tgt: web, minions: [web], user: root}
        count: 1
        within: 1
      - event: salt/job/*/ret/web
        data: {fun: test.echo, return: once, retcode: 0, success: true}
        count: 1
        within: 0
  finished_job_is_not_running:
    title: saltutil.find_job finds nothing once the job has ended
    steps:
      - run: salt -t 30 web saltutil.find_job $JID --out=json
        within: 20
        expect: {json: {web: {}}, exact: true}
  return:
    title: --return hands the return to that returner as well as to the master
    doc: ref/returners/index.rst
    steps:
      - run: salt -t 30 web test.echo both --return rawfile_json --out=json
        expect: {json: {web: both}}
      - run: cat /var/log/salt/events
        node: web
        within: 60
        expect: {json: {id: web, fun: test.echo, fun_args: [both], return: both}}
