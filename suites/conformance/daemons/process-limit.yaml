title: A minion runs no more jobs at once than it is allowed
doc: ref/configuration/minion.rst
defaults: package
nodes:
  master:
    master: {}
    minion: {id: web, process_count_max: 1}
checks:
  process_count_max:
    title: With process_count_max, a job waits for the one before it, and is not lost
    # On 3007.17 each job holds its place 30 s too long, which `minion-options::job_ends` shows.
    steps:
      - run: salt --async web cmd.run 'echo first >>/tmp/order; until test -e /tmp/go; do sleep 0.2; done; echo first-ends >>/tmp/order'
      - {run: cat /tmp/order, within: 180, expect: {stdout: first}}
      - run: salt --async web cmd.run 'echo second >>/tmp/order'
      - run: timeout 3 sh -c 'until grep second /tmp/order; do sleep 0.2; done'; touch /tmp/go
      - {run: xargs </tmp/order, within: 90, expect: {stdout: first first-ends second}}
