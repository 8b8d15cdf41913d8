title: The master sends each kind of request to the pool of workers that owns it
doc: topics/performance/worker_pools.rst
since: 3008.0
defaults: package
nodes:
  master:
    master:
      worker_pools:
        pillar: {worker_count: 1, commands: [_pillar]}
        publish: {worker_count: 2, commands: [publish]}
        rest: {worker_count: 1, commands: ['*']}
    files:
      /srv/pillar/top.sls: "base: {web: [worker]}"
      /srv/pillar/worker.sls: |
        #!py
        import os, time

        def run():
            while os.path.exists("/tmp/hold"):
                open("/tmp/held", "w").close()
                time.sleep(0.2)
            with open("/proc/self/cmdline") as title, open("/tmp/rendered-by", "w") as note:
                note.write(title.read().replace("\0", " "))
            return {"port": 80}
      /conf/bad/master: |
        root_dir: /conf/bad
        interface: 127.0.0.1
        publish_port: 14505
        ret_port: 14506
        worker_pools:
          none: {worker_count: 0, commands: [_auth]}
          again: {worker_count: 1, commands: [_auth]}
          idle: {worker_count: 1, commands: []}
          a/b: {worker_count: 1, commands: [_return]}
  web: {minion: {}}
checks:
  workers:
    title: Each pool has as many workers as it asks for, named after it
    steps:
      - run: ps -eo args ww | grep -oE 'MWorker-[a-z]+-[0-9]+' | sort | xargs
        expect: {stdout: MWorker-pillar-0 MWorker-publish-0 MWorker-publish-1 MWorker-rest-0}
  routing:
    title: A minion's request goes to the pool that names it
    steps:
      - {run: cat /tmp/rendered-by, expect: {contains: MWorker-pillar-0}}
  isolation:
    title: Jobs are published by their own pool while another pool is busy
    steps:
      - run: touch /tmp/hold
      - run: salt-call test.ping --out=json >/tmp/ping.json 2>/dev/null &
        node: web
      - {run: test -e /tmp/held, within: 40}
      - run: salt --async web file.touch /tmp/published
      - {run: test -e /tmp/published, node: web, within: 30}
      - run: rm /tmp/hold
      - {run: cat /tmp/ping.json, node: web, within: 40, expect: {json: {local: true}}}
  invalid:
    title: A master with invalid pools does not start, and lists every fault
    steps:
      - run: timeout 40 salt-master -c /conf/bad; status=$?; test $status -ne 0 -a $status -ne 124
        expect: {matches: ["'none'.*worker_count", "_auth.*multiple pools", "'idle'.*empty", "'a/b'.*invalid", No catchall]}
