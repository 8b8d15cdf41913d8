title: cmd.script with bg keeps the script until its interpreter has read it
issue: 50273
nodes:
  box:
    files:
      # The bug is a race. This interpreter always loses it: it opens the script only after Salt has exited.
      /usr/local/bin/late-sh:
        mode: 0755
        content: |
          #!/bin/sh
          until [ -e /tmp/go ]; do sleep 0.2; done
          sh "$1" >/tmp/output 2>&1
          touch /tmp/done
      /srv/salt/job.sh: |
        #!/usr/local/bin/late-sh
        echo the job ran
setup:
  - run: salt-call --local cmd.script salt://job.sh bg=True python_shell=False >/tmp/call.log 2>&1
  - run: touch /tmp/go
  - run: test -e /tmp/done
    within: 30
steps:
  - run: cat /tmp/output
    expect:
      stdout: the job ran
