title: Grain modules add grains, under the control of the minion's config
doc: topics/grains/index.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: 'grains: {in_config: config}'
      /etc/salt/tuned/minion: |
        grains_deep_merge: true
        grains_blacklist: [cpu_flags, 'osrel*', 'ipv[46]', unwanted]
        grains_dirs: [/srv/more]
        grains_cache: true
        grains_cache_expiration: 86400
      /srv/more/extra_dir.py: |
        def read():
            return {"from_dir": open("/srv/value").read()}
      /srv/value: first
      /srv/salt/_grains/site.py: |
        def plain():
            return {"custom": [1, 2], "unwanted": 1, "cpu_model": "module", "in_config": "module"}

        def _private():
            return {"private": 1}

        def derived(grains):
            return {"derived": grains["kernel"] + "!"}

        def broken():
            raise RuntimeError("no such device")

        def no_mapping():
            return None

        def left():
            return {"halves": {"left": 1}}

        def right():
            return {"halves": {"right": 2}}
setup:
  - run: salt-call --local saltutil.sync_grains
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local grains.items --out=json >/tmp/items.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local -c /etc/salt/tuned grains.items --out=json >/tmp/tuned.json
    timeout: 240
    expect: {exit: any}
  - run: |
      printf second >/srv/value
      touch -d '23 hours ago' /var/cache/salt/minion/grains.cache.p
      salt-call --local -c /etc/salt/tuned grains.items --out=json >/tmp/cached.json
      touch -d '25 hours ago' /var/cache/salt/minion/grains.cache.p
      salt-call --local -c /etc/salt/tuned grains.items --out=json >/tmp/expired.json
    timeout: 240
    expect: {exit: any}
checks:
  custom:
    title: A synced module adds grains, though one of its functions fails and one returns no mapping
    steps:
      - run: jq .local.custom /tmp/items.json
        expect: {json: [1, 2]}
  private:
    title: A function whose name begins with an underscore adds no grains
    steps:
      - run: jq .local /tmp/items.json
        expect: {contains: '"custom"', lacks: '"private"'}
  sees_core:
    title: A function with an argument named grains gets the core grains
    steps:
      - run: jq .local.derived /tmp/items.json
        expect: {json: "Linux!"}
  beats_core:
    title: A module's grain wins over a core grain
    steps:
      - run: jq .local.cpu_model /tmp/items.json
        expect: {json: module}
  config_wins:
    title: The minion's config wins over a module's grain
    doc: topics/pillar/index.rst
    steps:
      - run: jq .local.in_config /tmp/items.json
        expect: {json: config}
  no_deep_merge:
    title: By default, of two functions that give one grain, only one counts
    doc: ref/configuration/minion.rst
    steps:
      - run: jq '.local.halves | length' /tmp/items.json
        expect: {json: 1}
  deep_merge:
    title: With grains_deep_merge, their mappings are merged
    doc: ref/configuration/minion.rst
    steps:
      - run: jq .local.halves /tmp/tuned.json
        expect: {json: {left: 1, right: 2}, exact: true}
  blacklist:
    title: grains_blacklist drops core and custom grains by name, glob or pattern
    doc: ref/configuration/minion.rst
    steps:
      - run: jq .local /tmp/tuned.json
        expect:
          contains: ['"os"', '"custom"']
          lacks: ['"cpu_flags"', '"osrelease"', '"ipv4"', '"unwanted"']
  grains_dirs:
    title: grains_dirs names further folders of modules
    doc: ref/configuration/minion.rst
    steps:
      - run: jq .local.from_dir /tmp/tuned.json
        expect: {json: first}
  cache:
    title: With grains_cache, a later call gets the grains that were stored
    doc: ref/configuration/minion.rst
    steps:
      - run: jq .local.from_dir /tmp/cached.json
        expect: {json: first}
  cache_expiration:
    title: A cache that is older than grains_cache_expiration is not used
    doc: ref/configuration/minion.rst
    steps:
      - run: jq .local.from_dir /tmp/expired.json
        expect: {json: second}
