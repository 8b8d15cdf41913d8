title: saltutil syncs the custom modules of each kind from the file server
doc: ref/modules/all/salt.modules.saltutil.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        file_client: local
        file_roots: {base: [/srv/salt], dev: [/srv/dev], unused: [/srv/unused]}
      /conf/kept/minion: |
        file_client: local
        cachedir: /tmp/kept
        extension_modules: /tmp/kept/extmods
        clean_dynamic_modules: false
        extmod_whitelist: {modules: [one, two], states: []}
        extmod_blacklist: {modules: [two]}
      /conf/manual/minion: |
        file_client: local
        cachedir: /tmp/manual
        extension_modules: /tmp/manual/extmods
        autoload_dynamic_modules: false
      /tmp/kept/extmods/modules/stale.py: ""
      /srv/salt/top.sls: "{base: {'*': [fine]}, dev: {'*': [fine]}}"
      /srv/salt/fine.sls: "in_base: test.nop"
      /srv/dev/fine.sls: "in_dev: test.nop"
      /srv/salt/sync.sls: "sync: saltutil.sync_modules"
      /srv/salt/_modules/two.py: ""
      /srv/salt/_modules/notes.txt: ""
      /srv/dev/_modules/in_dev.py: ""
      /srv/unused/_modules/in_unused.py: ""
      /srv/calls.sls: |
        {% set s = salt.saltutil %}
        {# This gives what a call reports, and the execution modules that the minion then has. #}
        {% macro then(result) %}{{ [result, salt.file.find('/var/cache/salt/minion/extmods/modules', type='f', print='name', name='*.[pt][yx]*', maxdepth=1) | sort] | tojson }}{% endmacro %}
        state_dry: {{ then(salt.state.apply('sync', test=True).values() | map(attribute='result') | list) }}
        all: {{ s.sync_all('base', refresh=False) | tojson }}
        again: {{ s.sync_all('base', refresh=False).values() | select | list | tojson }}
        listed: {{ s.list_extmods() | tojson }}
        top: {{ then(s.sync_modules(refresh=False)) }}
        one_environment: {{ then(s.sync_modules('unused', refresh=False)) }}
        two_environments: {{ then(s.sync_modules('dev,unused', refresh=False)) }}
        whitelist: {{ then(s.sync_modules('base,dev', refresh=False, extmod_whitelist='two,in_dev')) }}
        blacklist: {{ then(s.sync_modules('base,dev', refresh=False, extmod_blacklist='two,in_dev')) }}
        all_lists: {{ then(s.sync_all('base,dev', refresh=False, extmod_whitelist={'modules': ['two', 'in_dev']}, extmod_blacklist={'modules': ['in_dev']}).modules) }}
    prepare:
      - mkdir -p /var/cache/salt/master/proc
      - |
        for kind in beacons clouds engines executors grains log_handlers matchers modules output pillar proxy renderers \
            returners runners sdb serializers states thorium tops utils wheel cache fileserver roster queues; do
          mkdir -p /srv/salt/_$kind; touch /srv/salt/_$kind/one.py
        done
setup:
  - run: salt-call slsutil.renderer /srv/calls.sls --out=json | jq .local >/tmp/calls.json
    timeout: 200
    expect: {exit: any}
checks:
  sync_all:
    title: sync_all syncs every kind of module that a minion uses, and names each file
    steps:
      - run: jq .all /tmp/calls.json
        expect:
          json: {beacons: [beacons.one], clouds: [clouds.one], engines: [engines.one], executors: [executors.one],
            grains: [grains.one], log_handlers: [log_handlers.one], matchers: [matchers.one], modules: [modules.one, modules.two],
            output: [output.one], pillar: [pillar.one], proxymodules: [proxy.one], renderers: [renderers.one],
            returners: [returners.one], sdb: [sdb.one], serializers: [serializers.one], states: [states.one],
            thorium: [thorium.one], utils: [utils.one]}
  sync_tops:
    title: sync_all syncs master tops on a masterless minion
    since: 3007.0
    steps:
      - {run: jq .all.tops /tmp/calls.json, expect: {json: [tops.one]}}
  again:
    title: A second sync reports nothing
    steps:
      - {run: jq .again /tmp/calls.json, expect: {json: []}}
  list_extmods:
    title: list_extmods names the modules that have been synced
    steps:
      - run: jq '.listed | [(.modules | sort), .states]' /tmp/calls.json
        expect: {json: [[one, two], [one]]}
  top_environments:
    title: With no saltenv, modules come from the environments of the top file
    steps:
      - {run: jq .top /tmp/calls.json, expect: {json: [[modules.in_dev], [in_dev.py, one.py, two.py]]}}
  saltenv:
    title: With saltenv, the minion has the modules of those environments and loses the others
    steps:
      - {run: jq .one_environment /tmp/calls.json, expect: {json: [[modules.in_unused], [in_unused.py]]}}
      - {run: jq .two_environments /tmp/calls.json, expect: {json: [[modules.in_dev], [in_dev.py, in_unused.py]]}}
  lists:
    title: The arguments extmod_whitelist and extmod_blacklist limit what is synced
    steps:
      - run: jq '[.whitelist[1], .blacklist[1], .all_lists[1]]' /tmp/calls.json
        expect: {json: [[in_dev.py, two.py], [one.py], [two.py]]}
  state_dry_run:
    title: A dry run of the state saltutil.sync_modules syncs nothing
    doc: ref/states/all/salt.states.saltutil.rst
    steps:
      - {run: jq .state_dry /tmp/calls.json, expect: {json: [[null], []]}}
  config:
    title: A highstate syncs what the config's lists allow, and with clean_dynamic_modules off removes nothing
    doc: &config ref/configuration/minion.rst
    steps:
      - run: salt-call -c /conf/kept state.apply saltenv=base
      - run: cd /tmp/kept/extmods; find modules states utils -name '*.py' | sort | xargs
        expect: {stdout: modules/one.py modules/stale.py utils/one.py}
  autoload_off:
    title: With autoload_dynamic_modules off, a highstate syncs nothing
    doc: *config
    steps:
      - {run: salt-call -c /conf/manual state.apply saltenv=base, expect: {contains: in_base}}
      - {run: "find /tmp/manual -name one.py", expect: {stdout: ""}}
  master:
    title: The runner saltutil.sync_all syncs the kinds of module that a master uses
    doc: ref/runners/all/salt.runners.saltutil.rst
    steps:
      - run: salt-run saltutil.sync_all extmod_blacklist='{"modules":["two"]}' --out=json
        expect:
          json: {runners: [runners.one], wheel: [wheel.one], pillar: [pillar.one], tops: [tops.one], cache: [cache.one],
            fileserver: [fileserver.one], queues: [queues.one], modules: [modules.one], states: [states.one], utils: [utils.one],
            engines: [engines.one], output: [output.one], renderers: [renderers.one], returners: [returners.one], sdb: [sdb.one]}
      - run: test -e /var/cache/salt/master/extmods/runners/one.py
