title: Saved jobs outlive a restart, results go to returners, and the master has a schedule of its own
doc: topics/jobs/index.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      schedule:
        note: {function: salt.cmd, args: [file.touch, /tmp/by-the-master], hours: 1, run_on_start: true}
  web:
    minion:
      rawfile_json.filename: /tmp/returned
      other.rawfile_json.filename: /tmp/returned-config
    files:
      /srv/add.sls: |
        {% set s = salt.schedule %}
        {% set hourly = {'hours': 1, 'run_on_start': True} %}
        {% do s.add('saved', function='file.touch', job_args=['/tmp/saved'], **hourly) %}
        {% do s.add('disabled', function='test.ping', hours=1, run_on_start=False) %}
        {% do s.disable_job('disabled') %}
        {% do s.add('deleted', function='test.ping', hours=1, run_on_start=False) %}
        {% do s.delete('deleted') %}
        {% do s.add('returner', function='test.echo', job_args=['a'], returner='rawfile_json', persist=False, **hourly) %}
        {% do s.add('config', function='test.echo', job_args=['b'], returner='rawfile_json', return_config='other', persist=False, **hourly) %}
        {% do s.add('kwargs', function='test.echo', job_args=['c'], returner='rawfile_json', return_kwargs={'filename': '/tmp/returned-kwargs'}, persist=False, **hourly) %}
setup:
  - run: |
      salt-call --local slsutil.renderer /srv/add.sls
      timeout 30 sh -c 'until ls /tmp/saved /tmp/returned /tmp/returned-config /tmp/returned-kwargs; do sleep 0.5; done'
      rm /tmp/saved
    node: web
    timeout: 200
    expect: {exit: any}
  - restart: web/minion
checks:
  saved:
    title: After a restart, the minion has the saved jobs as they were left, and no others
    doc: ref/modules/all/salt.modules.schedule.rst
    steps:
      - run: salt -t 30 web schedule.list return_yaml=False --out=json | jq '.web | map_values(.enabled)'
        expect: {json: {saved: true, disabled: false}, exact: true}
  run_on_start:
    title: A saved job with run_on_start runs again when the minion starts
    steps:
      - {run: test -e /tmp/saved, node: web, within: 20}
  returner:
    title: A job's result goes to its returner
    steps:
      - {run: cat /tmp/returned, node: web, expect: {json: {id: web, schedule: returner, fun: test.echo, return: a}}}
  return_config:
    title: return_config picks another config for the returner
    doc: ref/states/all/salt.states.schedule.rst
    steps:
      - {run: cat /tmp/returned-config, node: web, expect: {json: {return: b}}}
  return_kwargs:
    title: return_kwargs overrides the returner's options
    doc: ref/states/all/salt.states.schedule.rst
    steps:
      - {run: cat /tmp/returned-kwargs, node: web, expect: {json: {return: c}}}
  master:
    title: The master's schedule runs a runner
    steps:
      - {run: stat -c %U /tmp/by-the-master, within: 70, expect: {stdout: salt}}
