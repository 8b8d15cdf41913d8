title: A syndic passes the upper master's jobs down to its minions, and their returns up
doc: topics/topology/syndic.rst
defaults: package
nodes:
  top:
    master: {worker_threads: 1, syndic_wait: 2}
    files:
      /srv/salt/whose: top
  mid:
    # The manual wants the syndic and its master to run as one user.
    master: {worker_threads: 1, user: root}
    syndic: top
    files:
      /srv/salt/whose: mid
  web:
    minion:
      master: mid
      grains: {role: front}
setup:
  - run: salt web test.ping --out=json
    within: 60
    expect: {json: {web: true}}
checks:
  job:
    title: A job from the upper master runs with its arguments, and its return is in that master's job cache
    steps:
      - run: salt --async web test.arg one two=2 | grep -oE '[0-9]{20}'
        save: JID
      - event: salt/job/$JID/ret/web
        within: 40
      - run: salt-run jobs.lookup_jid $JID --out=json
        within: 20
        expect: {json: {web: {args: [one], kwargs: {two: 2}}}}
  targeting:
    title: A grain picks a minion below the syndic, and a job for another grain does not run there
    steps:
      - run: salt --async -G role:back file.touch /tmp/back
      - run: salt --async -G role:front file.touch /tmp/front
      - {run: "ls /tmp/front /tmp/back 2>/dev/null", node: web, within: 40, expect: {stdout: /tmp/front, exit: any}}
  files:
    title: A minion gets files from the syndic's master, and not from the upper one
    steps:
      - {run: "salt -t 30 web cp.get_file_str salt://whose --out=json", within: 40, expect: {json: {web: mid}}}
  failure:
    title: A failed job's return code reaches the upper master
    steps:
      - run: salt --async web test.retcode 42 | grep -oE '[0-9]{20}'
        save: JID
      - event: salt/job/$JID/ret/web
        data: {retcode: 42}
        within: 40
