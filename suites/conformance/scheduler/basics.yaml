title: A minion runs the jobs of its schedule, and returns their results to the master
doc: topics/jobs/index.rst
defaults: package
nodes:
  master:
    master: {}
    files:
      /srv/pillar/top.sls: "base: {web: [jobs]}"
      /srv/pillar/jobs.sls: |
        schedule:
          from_pillar: {function: file.touch, args: [/tmp/from-pillar], hours: 1, run_on_start: true}
  web:
    minion:
      schedule:
        greet:
          function: test.arg
          args: [one]
          kwargs: {two: 2}
          seconds: 4
          metadata: {team: ops}
        silent: {function: file.touch, args: [/tmp/silent], seconds: 4, return_job: false}
        disabled: {function: file.touch, args: [/tmp/disabled], seconds: 1, run_on_start: true, enabled: false}
checks:
  config:
    title: A job from the config runs with its arguments, and its return reaches the master with its name and metadata
    steps:
      - event: salt/job/*/ret/web
        data: {schedule: greet, fun: test.arg, return: {args: [one], kwargs: {two: 2}}, success: true, metadata: {team: ops}}
  pillar:
    title: A job from pillar runs
    steps:
      - {run: test -e /tmp/from-pillar, node: web, within: 20}
  return_job:
    title: A job with return_job off runs, and the master hears nothing of it
    steps:
      - {run: rm -f /tmp/silent, node: web}
      - {run: test -e /tmp/silent, node: web, within: 20}
      - event: salt/job/*/ret/web
        data: {schedule: silent}
        absent: true
        within: 1
  disabled:
    title: A disabled job does not run
    steps:
      - {run: test -e /tmp/silent, node: web, within: 20}
      - {run: test ! -e /tmp/disabled, node: web}
  add:
    title: A job that schedule.add makes runs, and is saved in minion.d
    doc: ref/modules/all/salt.modules.schedule.rst
    steps:
      - run: salt -t 30 web schedule.add added function=file.touch job_args='[/tmp/added]' hours=1 run_on_start=True --out=json
        expect: {json: {web: {result: true, changes: {added: added}}}}
      - run: test -e /tmp/added && cat /etc/salt/minion.d/_schedule.conf
        node: web
        within: 20
        expect: {contains: /tmp/added, lacks: from_pillar}
