title: The resources that a minion manages are targeted like minions
doc: topics/resources/targeting.rst
since: 3008.0
defaults: package
nodes:
  master:
    master: {worker_threads: 1}
    files:
      /srv/pillar/top.sls: "base: {web: [resources]}"
      /srv/pillar/resources.sls: "resources: {dummy: {resource_ids: [lamp, fan]}}"
  web: {minion: {}}
setup:
  - run: salt-run resource.list_grains --out=json | tee /tmp/registered.json | grep dummy:fan
    within: 30
checks:
  registered:
    title: The master lists each resource with the names of its grains
    doc: topics/resources/operations.rst
    steps:
      - run: jq 'map_values(.grain_count)' /tmp/registered.json
        expect: {json: {"dummy:lamp": 4, "dummy:fan": 4}, exact: true}
  glob:
    title: A wildcard reaches the minion and its resources
    steps:
      - {run: "salt -t 30 '*' test.ping --out=json --static", expect: {json: {web: true, lamp: true, fan: true}, exact: true}}
  minion_id:
    title: A minion's id reaches the minion alone
    steps:
      - {run: salt -t 30 web test.ping --out=json --static, expect: {json: {web: true}, exact: true}}
      - {event: salt/job/*/ret/lamp, absent: true, within: 1}
  resource_id:
    title: A resource's id reaches it alone, with its own grains
    steps:
      - run: salt -t 30 fan grains.items --out=json --static
        expect: {json: {fan: {dummy_grain_1: one, dummy_grain_2: two, dummy_grain_3: three, resource_id: fan}}, exact: true}
  type:
    title: T@TYPE reaches every resource of that type, and not their minion
    steps:
      - {run: salt -t 30 -C T@dummy test.ping --out=json --static, expect: {json: {lamp: true, fan: true}, exact: true}}
  type_and_id:
    title: T@TYPE:ID reaches one resource
    steps:
      - {run: "salt -t 30 -C T@dummy:lamp test.ping --out=json --static", expect: {json: {lamp: true}, exact: true}}
  grain:
    title: A grain picks the resources that have it
    steps:
      - {run: "salt -t 30 -G resource_id:fan test.ping --out=json --static", expect: {json: {fan: true}, exact: true}}
  compound:
    title: A compound target is worked out for each resource
    steps:
      - run: salt -t 30 -C 'T@dummy and not G@resource_id:fan' test.ping --out=json --static
        expect: {json: {lamp: true}, exact: true}
  list:
    title: A list may name resources and minions
    steps:
      - {run: "salt -t 30 -L lamp,web test.ping --out=json --static", expect: {json: {lamp: true, web: true}, exact: true}}
  salt_call:
    title: salt-call with -r runs on the minion and its resources
    doc: topics/resources/operations.rst
    steps:
      - {run: salt-call -r test.ping --out=json, node: web, expect: {json: {local: {web: true, lamp: true, fan: true}}, exact: true}}
