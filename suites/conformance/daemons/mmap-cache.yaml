title: A master works with its minion data in the memory-mapped cache
doc: topics/performance/mmap_cache.rst
since: 3008.0
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      cache: mmap_cache
      mmap_cache_size: 1000
    files:
      /srv/pillar/top.sls: "base: {web: [data]}"
      /srv/pillar/data.sls: "port: 80"
      /srv/runners/batch.py: |
        import os

        def calls():
            def call(name, *args, **kwargs):
                return __salt__["cache." + name](*args, **kwargs)

            seen = {"grains": call("grains", "web")["web"]["role"]}
            call("store", "shop", "a", {"n": 1})
            call("store", "shop", "b", "x" * 100000)
            call("store", "shop", "a", {"n": [2, 3]})
            seen["fetch"] = [call("fetch", "shop", "a"), len(call("fetch", "shop", "b")), call("fetch", "shop", "none")]
            seen["list"] = sorted(call("list", "shop"))
            call("flush", "shop", "a")
            seen["flush_key"] = [call("list", "shop"), call("fetch", "shop", "a")]
            call("flush", "shop")
            seen["flush_bank"] = call("list", "shop")
            for bank in ["wanted", "unwanted"]:
                call("store", bank, "key", "kept")
            back = {"src_driver": "mmap_cache", "dst_driver": "localfs", "bank": "wanted"}
            call("migrate", dry_run=True, **back)
            seen["dry_run"] = os.path.exists("/var/cache/salt/master/wanted/key.p")
            call("migrate", **back)
            return seen
      /etc/salt/master.d/runners.conf: "runner_dirs: [/srv/runners]"
  web:
    minion:
      grains: {role: front}
setup:
  - run: salt-run batch.calls --out=json >/tmp/calls.json
    timeout: 200
    expect: {exit: any}
checks:
  minion_data:
    title: A minion's grains are in the cache, and in no file of their own
    steps:
      - {run: jq .grains /tmp/calls.json, expect: {json: front}}
      - {run: "find /var/cache/salt/master -name web.p -o -name data.p", expect: {stdout: ""}}
  targeting:
    title: The master finds minions by their cached grains and pillar
    steps:
      - {run: "salt -t 30 -C 'G@role:front and I@port:80' test.ping --out=json", expect: {json: {web: true}}}
      - event: salt/job/*/new
        data: {fun: test.ping, minions: [web]}
      - {run: "salt -G role:back test.ping", expect: {exit: nonzero, contains: No minions matched}}
  store:
    title: The cache gives back the last value stored under a key, small or large
    steps:
      - run: jq '[.fetch, .list]' /tmp/calls.json
        expect: {json: [[{n: [2, 3]}, 100000, {}], [a, b]], exact: true}
  flush:
    title: cache.flush removes one key, or a whole bank
    steps:
      - run: jq '[.flush_key, .flush_bank]' /tmp/calls.json
        expect: {json: [[[b], {}], []], exact: true}
  migrate:
    title: cache.migrate copies the bank that it is given to another driver, and nothing in a dry run
    steps:
      - {run: jq .dry_run /tmp/calls.json, expect: {json: false}}
      - {run: "cd /var/cache/salt/master; grep -l kept *wanted/*.p", expect: {stdout: wanted/key.p}}
