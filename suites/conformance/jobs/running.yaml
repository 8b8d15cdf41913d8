title: A running job can be found and ended
doc: topics/jobs/index.rst
defaults: package
nodes:
  master:
    master: {timeout: 30}
    minion: {id: web}
    files:
      # This job runs until it is ended, and notes which signal it could catch.
      /opt/work:
        mode: '0755'
        content: |
          #!/bin/bash
          for signal in TERM USR2; do trap "echo $signal >/tmp/$1.signal; exit" $signal; done
          mkfifo /tmp/$1.pipe
          echo $$ >/tmp/$1.pid
          while :; do read -t 1 <>/tmp/$1.pipe; done
      /usr/local/bin/start-job:
        mode: '0755'
        content: |
          #!/bin/bash
          salt --async web cmd.run "/opt/work $1" python_shell=False | grep -oE '[0-9]{20}'
          timeout 40 bash -c "until test -s /tmp/$1.pid; do sleep 0.1; done"
      /usr/local/bin/job-state:
        mode: '0755'
        content: |
          #!/bin/bash
          if ps -o stat= -p $(cat /tmp/$1.pid) | grep -qv Z; then echo running; else echo ended $(cat /tmp/$1.signal 2>/dev/null); fi
checks:
  find_and_term:
    title: running, find_job and jobs.active show a job; term_job and kill_job end only the job that they name
    steps:
      - run: start-job one
        save: ONE
      - run: start-job two
        save: TWO
      - run: salt web saltutil.running,saltutil.find_job , $TWO --out=json | jq '.web | .["saltutil.running"] |= (map(select(.fun == "cmd.run").jid) | sort)'
        expect:
          json:
            saltutil.running: ["${{ ONE }}", "${{ TWO }}"]
            saltutil.find_job: {jid: "${{ TWO }}", fun: cmd.run, tgt: web, user: root}
      - run: salt-run jobs.active --out=json | jq '.[env.ONE] | .Running |= map(keys[0])'
        expect: {json: {Function: cmd.run, Target: web, Running: [web], Returned: []}}
      - run: salt web saltutil.term_job $ONE
        expect: {contains: "Signal 15 sent to job ${{ ONE }}"}
      - run: job-state one; job-state two
        within: 20
        expect: {stdout: "ended TERM\nrunning"}
      - run: salt web saltutil.kill_job $TWO
        expect: {contains: "Signal 9 sent to job ${{ TWO }}"}
      - run: job-state two
        within: 20
        expect: {stdout: ended}
  signal_job:
    title: signal_job sends the signal that it is given
    steps:
      - run: salt web saltutil.signal_job $(start-job signalled) 12
        expect: {contains: Signal 12 sent}
      - run: job-state signalled
        within: 20
        expect: {stdout: ended USR2}
  term_all_jobs:
    title: term_all_jobs sends SIGTERM to the running jobs
    doc: ref/modules/all/salt.modules.saltutil.rst
    steps:
      - run: start-job termed && salt web saltutil.term_all_jobs
      - run: job-state termed
        within: 20
        expect: {stdout: ended TERM}
  kill_all_jobs:
    title: kill_all_jobs sends SIGKILL to the running jobs
    doc: ref/modules/all/salt.modules.saltutil.rst
    steps:
      - run: start-job killed && salt web saltutil.kill_all_jobs
      - run: job-state killed
        within: 20
        expect: {stdout: ended}
