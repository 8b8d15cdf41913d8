title: An old job leaves the job cache even after a chown of the cache
issue: 68351
nodes:
  master:
    master:
      loop_interval: 2
    minion:
      id: web
setup:
  - run: salt --async web test.echo hello | grep -oE '[0-9]{20}'
    save: JID
  - run: salt-run jobs.lookup_jid $JID --out=json
    within: 20
    expect:
      json: {web: hello}
  - run: dirname "$(grep -rlx --include=jid $JID /var/cache/salt/master/jobs)"
    save: JOB
    expect:
      contains: /var/cache/salt/master/jobs/
  # The cleaner is running: it removes a folder that holds no job.
  - run: mkdir -p /var/cache/salt/master/jobs/00/stray
  - run: test ! -e /var/cache/salt/master/jobs/00/stray
    within: 20
  # Three days pass, then a package upgrade sets the owner. The cleaner may be faster than chown.
  - run: |
      touch -d '3 days ago' "$JOB/jid" && { chown -fR root: "$JOB" || true; }
steps:
  - run: if test -e "$JOB"; then echo still cached; else echo gone; fi
    within: 12
    expect:
      stdout: gone
