title: The scheduler's defaults hold, and a job's limits hold together
doc: topics/jobs/index.rst
defaults: package
nodes:
  box:
    minion:
      master_type: disable
      file_client: local
      schedule:
        clock: {function: file.touch, args: [/tmp/clock], seconds: 4, run_on_start: false}
        by_default: {function: file.touch, args: [/tmp/by-default], hours: 1}
        ended: {function: file.touch, args: [/tmp/ran-ended], seconds: 2, until: '2001-01-01'}
        window: {function: file.touch, args: [/tmp/ran-window], seconds: 2, run_on_start: false, after: '2001-01-01', until: '2002-01-01'}
        job_args: {function: test.arg, job_args: [given], hours: 1, run_on_start: true, returner: rawfile_json}
    files:
      /srv/reload.sls: |
        {% do salt.schedule.add('saved', function='test.ping', days=1, run_on_start=False) %}
        {% do salt.schedule.delete('saved', persist=False) %}
        {% do salt.schedule.reload() %}
        reloaded: {{ 'saved' in salt.schedule.list(return_yaml=False) }}
setup:
  - {run: test -e /tmp/clock, within: 40}
checks:
  run_on_start:
    title: A job with an interval runs when the minion starts, unless told otherwise
    steps:
      - {run: ls /tmp/by-default, within: 2}
  until_at_start:
    title: A job whose until has passed does not run when the minion starts
    steps:
      - {run: "find /tmp -name ran-ended", expect: {stdout: ""}}
  after_and_until:
    title: A job with both after and until does not run once until has passed
    steps:
      - {run: "find /tmp -name ran-window", expect: {stdout: ""}}
  reload:
    title: schedule.reload brings back a saved job
    doc: ref/modules/all/salt.modules.schedule.rst
    steps:
      - {run: salt-call slsutil.renderer /srv/reload.sls --out=json, expect: {json: {local: {reloaded: true}}}}
  job_args:
    title: A job in the config gets the arguments in job_args
    since: 3008.0
    steps:
      - {run: "jq -c '{args: .return.args}' /var/log/salt/events", within: 2, expect: {json: {args: [given]}}}
