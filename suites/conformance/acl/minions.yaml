title: Minions publish only what peer allows, and run nothing that is disabled
doc: ref/peer.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 3
      peer:
        w.b:
          - test\.(echo|arg_clean)
          - publish\..*
          - G@role:db: [grains\.get]
        other: [.*]
      peer_run:
        w.b: [test\.arg]
        other: [.*]
    files:
      /srv/pillar/top.sls: "base: {db: [blackout]}"
      /srv/pillar/blackout.sls: |
        minion_blackout: {{ salt['file.file_exists']('/tmp/blackout') }}
        minion_blackout_whitelist: [test.echo]
  web:
    minion: {grains: {role: web}}
    files:
      /opt/few/minion: "{file_client: local, whitelist_modules: [cmdmod, test, config]}"
      /opt/calls.jinja: |
        {% set publish = salt['publish.publish'] %}
        {{ {
          'all': publish('*', 'test.echo', 'hi', timeout=30),
          'list': publish('db', 'test.arg_clean', ['one', 'k=2'], timeout=30),
          'grain': publish('role:db', 'test.echo', 'hi', tgt_type='grain', timeout=30),
          'compound': publish('* and not G@role:db', 'test.echo', 'hi', tgt_type='compound', timeout=30),
          'full': salt['publish.full_data']('db', 'test.echo', 'hi', timeout=30),
          'returner': publish('db', 'test.echo', 'stored', returner='rawfile_json', timeout=30),
          'unlisted': publish('db', 'file.touch', '/tmp/unlisted'),
          'recursive': publish('db', 'publish.publish', ['web', 'test.echo']),
          'listed_target': publish('db', 'grains.get', 'role', timeout=30),
          'other_target': publish('web', 'grains.get', 'role'),
          'runner': salt['publish.runner']('test.arg', ['one', 'k=2']),
          'unlisted_runner': salt['publish.runner']('test.metasyntactic'),
        } | json }}
  db:
    minion: {grains: {role: db}, disable_modules: [disk], disable_returners: [local]}
setup:
  - run: salt-call slsutil.renderer /opt/calls.jinja default_renderer='jinja|json' --out=json | jq .local >/tmp/results.json
    node: web
    timeout: 300
    expect: {exit: any}
checks:
  publish:
    title: A minion publishes a listed function with its arguments, and gets each return
    steps:
      - run: jq '{all, list}' /tmp/results.json
        node: web
        expect: {json: {all: {web: hi, db: hi}, list: {db: {args: [one], kwargs: {k: 2}}}}, exact: true}
  tgt_type:
    title: tgt_type chooses the matcher
    steps:
      - run: jq '{grain, compound}' /tmp/results.json
        node: web
        expect: {json: {grain: {db: hi}, compound: {web: hi}}, exact: true}
  full_data:
    title: full_data gives each return under ret
    doc: ref/modules/all/salt.modules.publish.rst
    steps:
      - {run: jq .full /tmp/results.json, node: web, expect: {json: {db: {ret: hi}}}}
  returner:
    title: The target hands its return to the returner that the publisher names
    doc: ref/modules/all/salt.modules.publish.rst
    steps:
      - {run: cat /var/log/salt/events, node: db, within: 60, expect: {json: {return: stored}}}
  unlisted_function:
    title: A function that only another minion may publish is not run, and neither is publish itself
    steps:
      - run: jq '{unlisted, recursive}' /tmp/results.json
        node: web
        expect: {json: {unlisted: {}, recursive: {}}, exact: true}
      - {run: test ! -e /tmp/unlisted, node: db}
  limited_target:
    title: A function that is listed under a target may be sent only there
    steps:
      - run: jq '{listed_target, other_target}' /tmp/results.json
        node: web
        expect: {json: {listed_target: {db: db}, other_target: {}}, exact: true}
  peer_run:
    title: A minion runs the runners that peer_run lists for it, and no others
    steps:
      - run: jq '{runner, unlisted_runner}' /tmp/results.json
        node: web
        expect: {json: {runner: {args: [one], kwargs: {k: 2}}, unlisted_runner: {}}, exact: true}
  disable_modules:
    title: A module in disable_modules is not available on that minion
    doc: ref/configuration/minion.rst
    steps:
      - run: salt -t 30 '*' disk.percent / --out=txt
        expect: {exit: 1, matches: ['^web: \d+%$', "^db: 'disk[^%]*$"]}
  disable_returners:
    title: A returner in disable_returners is not loaded on that minion
    doc: ref/configuration/minion.rst
    steps:
      - run: salt -t 30 '*' sys.list_returners local --out=json | jq -s add
        expect: {json: {web: [local], db: []}}
  whitelist_modules:
    title: With whitelist_modules only the listed modules are available
    doc: ref/configuration/minion.rst
    steps:
      - {run: salt-call -c /opt/few test.ping --out=json, node: web, expect: {json: {local: true}}}
      - {run: salt-call -c /opt/few disk.percent /, node: web, expect: {exit: nonzero, lacks: '%'}}
  blackout:
    title: In a blackout a minion runs only its whitelist and refresh_pillar, which can end it
    doc: topics/blackout/index.rst
    steps:
      - run: touch /tmp/blackout && salt -t 30 db saltutil.refresh_pillar wait=True
      - run: salt -t 30 db file.touch,test.echo /tmp/in-blackout , allowed --out=json
        expect: {exit: any, contains: Minion in blackout mode, json: {db: {test.echo: allowed}}}
      - {run: test ! -e /tmp/in-blackout, node: db}
      - run: rm /tmp/blackout && salt -t 30 db saltutil.refresh_pillar wait=True
      - run: salt -t 30 db test.ping --out=json
        expect: {json: {db: true}}
