title: A minion's options decide what it does as it starts, and how it runs jobs
doc: ref/configuration/minion.rst
defaults: package
nodes:
  master:
    master: {}
    files:
      /srv/salt/top.sls: "base: {'*': [usual]}"
      /srv/salt/other-top.sls: "base: {'*': [two]}"
      /srv/salt/usual.sls: "/work/usual: file.touch"
      /srv/salt/one.sls: "/work/one: file.touch"
      /srv/salt/two.sls: "/work/two: file.touch"
  listed:
    prepare: [mkdir /work /srv/modules]
    minion:
      startup_states: sls
      sls_list: [one, two]
      cache_jobs: true
      multiprocessing: false
      module_dirs: [/srv/modules]
  topped:
    prepare: [mkdir /work]
    minion:
      startup_states: top
      top_file: other-top.sls
setup:
  - run: salt -t 60 '*' cmd.run 'echo $PPID' python_shell=True --out=json --static >/tmp/parents.json
    timeout: 120
    expect: {exit: any}
checks:
  startup_sls:
    title: With startup_states sls, the minion applies its sls_list
    steps:
      - {run: ls /work | xargs, node: listed, within: 30, expect: {stdout: one two}}
  startup_top:
    title: With startup_states top, the minion applies its top_file
    steps:
      - {run: ls /work, node: topped, within: 30, expect: {stdout: two}}
  cache_jobs:
    title: Only a minion with cache_jobs keeps the returns of its jobs
    steps:
      - {run: "grep -rl 'echo .PPID' /var/cache/salt/minion/minion_jobs | wc -l", node: listed, within: 10, expect: {stdout: "1"}}
      - {run: test ! -e /var/cache/salt/minion/minion_jobs, node: topped}
  multiprocessing:
    title: A job runs in a process of its own, or with multiprocessing off in the minion's own
    steps:
      - {run: jq -e .listed /tmp/parents.json | tr -d '"', save: LISTED}
      - {run: jq -e .topped /tmp/parents.json | tr -d '"', save: TOPPED}
      - {run: "test $LISTED = $(cat /var/run/salt-minion.pid)", node: listed}
      - {run: "test $TOPPED -ne $(cat /var/run/salt-minion.pid)", node: topped}
  job_ends:
    title: A job's process ends once its return has reached the master
    doc: topics/jobs/index.rst
    steps:
      - run: salt -t 30 topped cmd.run 'echo $PPID' python_shell=True --out=json | jq -er .topped
        save: PID
      - run: grep -qs . /proc/$PID/cmdline && echo still running || echo ended
        node: topped
        within: 10
        expect: {stdout: ended}
  refresh_modules:
    title: saltutil.refresh_modules makes a running minion read a changed module again
    doc: ref/modules/all/salt.modules.saltutil.rst
    steps:
      - {run: "echo 'def version(): return 1' >/srv/modules/own.py", node: listed}
      - {run: salt -t 30 listed own.version --out=json, expect: {json: {listed: 1}}}
      - {run: "echo 'def version(): return 22' >/srv/modules/own.py", node: listed}
      - {run: salt -t 30 listed saltutil.refresh_modules --out=json, expect: {json: {listed: true}}}
      - {run: salt -t 30 listed own.version --out=json, within: 20, expect: {json: {listed: 22}}}
