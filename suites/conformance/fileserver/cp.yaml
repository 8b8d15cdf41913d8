title: The cp module fetches and lists files as its arguments say
doc: ref/modules/all/salt.modules.cp.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        id: web
        file_roots: {base: [/srv/salt], dev: [/srv/dev]}
      /srv/salt/motd: from base
      /srv/dev/motd: from dev
      /srv/dev/page: '{{ grains.id }} in dev'
      /srv/salt/a b ü.txt: odd name
      /w/replaced: stale
      /w/kept: kept
      /srv/dev/app/init.sls: ''
      /srv/dev/app/conf.sls: ''
      /srv/dev/app/notes.txt: ''
      /srv/salt/web.txt: by id
      /srv/salt/greeting: '{{ grains.id }} greets {{ who }}'
      /srv/salt/script: {content: x, mode: 0755}
      /srv/salt/tree/a.conf: a
      /srv/salt/tree/sub/b.conf: b
      /srv/salt/tree/sub/c.txt: c
      /srv/salt/treetop/d.conf: d
      /srv/calls.sls: |
        {% set cp = salt.cp %}
        empty: {{ cp.get_file('salt://empty', '/w/empty') | tojson }}
        into_folder: {{ cp.get_file('salt://motd', '/w/folder') | tojson }}
        makedirs:
          - {{ cp.get_file('salt://motd', '/w/made/deep/f', makedirs=True) | tojson }}
          - {{ cp.get_file('salt://motd', '/w/unmade/f') | tojson }}
        templated_paths: {{ cp.get_file('salt://{{ grains.id }}.txt', '/w/{{ grains.id }}', template='jinja') | tojson }}
        get_template: {{ cp.get_template('salt://greeting', '/w/greeting', who='ann') | tojson }}
        get_dir: {{ cp.get_dir('salt://tree', '/w/copy') | tojson }}
        get_url:
          - {{ cp.get_url('salt://motd', '/w/url', saltenv='dev') | tojson }}
          - {{ cp.get_url('salt://motd', None) | tojson }}
        replaces: {{ cp.get_file('salt://motd', '/w/replaced') | tojson }}
        missing:
          - {{ cp.get_file('salt://none', '/w/kept') | tojson }}
          - {{ cp.get_url('salt://none', '/w/kept') | tojson }}
          - {{ cp.get_file_str('salt://none') | tojson }}
        odd_name: {{ cp.get_file_str('salt://a b ü.txt') | tojson }}
        no_template: {{ cp.get_file('salt://greeting', '/w/{{ 1 }}') | tojson }}
        get_template_arguments: {{ cp.get_template('salt://page', '/w/new/page', saltenv='dev', makedirs=True) | tojson }}
        get_dir_arguments: {{ cp.get_dir('salt://app', '/w/{{ grains.id }}.d', saltenv='dev', template='jinja', gzip=5) | tojson }}
        get_url_cache: {{ cp.get_url('salt://web.txt') | tojson }}
        get_url_makedirs: {{ cp.get_url('salt://motd', '/w/by/url', makedirs=True) | tojson }}
        get_url_local:
          - {{ cp.get_url('file:///srv/dev/motd') | tojson }}
          - {{ cp.get_url('/srv/dev/motd', None) | tojson }}
        list_dirs_arguments: {{ [cp.list_master_dirs('dev', 'app'), cp.list_master_dirs(prefix='treet')] | tojson }}
        hash_others:
          - {{ cp.hash_file('/srv/dev/motd').hsum | tojson }}
          - {{ cp.hash_file('salt://motd?saltenv=dev').hsum | tojson }}
        stat_arguments:
          - {{ cp.stat_file('salt://script', octal=False) | tojson }}
          - {{ cp.stat_file('salt://page?saltenv=dev') | tojson }}
          - {{ cp.stat_file('/srv/salt/script') | tojson }}
        list_master_dirs: {{ cp.list_master_dirs() | reject('eq', '.') | list | tojson }}
        list_states: {{ cp.list_states('dev') | tojson }}
        envs: {{ cp.envs() | sort | tojson }}
        hash_file: {{ cp.hash_file('salt://motd', 'dev') | tojson }}
        stat_file:
          - {{ cp.stat_file('salt://script') | tojson }}
          - {{ cp.stat_file('salt://motd') | tojson }}
    prepare:
      - mkdir -p /w/folder /srv/dev/app/hollow && touch /srv/salt/empty
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
checks:
  empty:
    title: An empty file arrives
    steps:
      - run: stat -c %s /w/empty
        expect: {stdout: "0"}
  into_folder:
    title: cp.get_file puts a file into a folder under its own name
    steps:
      - run: cat /w/folder/motd
        expect: {stdout: from base}
  replaces:
    title: cp.get_file replaces a file that differs
    steps:
      - run: cat /w/replaced
        expect: {stdout: from base}
  missing:
    title: A file that is not served gives nothing, and the destination is left alone
    steps:
      - run: jq .local.missing /tmp/calls.json
        expect: {json: ["", false, false]}
      - run: cat /w/kept
        expect: {stdout: kept}
  odd_name:
    title: A name may hold spaces and letters beyond ASCII
    steps:
      - run: jq .local.odd_name /tmp/calls.json
        expect: {json: odd name}
  makedirs:
    title: cp.get_file makes missing folders only with makedirs
    steps:
      - run: cat /w/made/deep/f
        expect: {stdout: from base}
      - run: test ! -e /w/unmade
  templated_paths:
    title: cp.get_file with template renders both paths
    steps:
      - run: cat /w/web
        expect: {stdout: by id}
  no_template:
    title: Without template, cp.get_file renders neither the path nor the file
    steps:
      - run: cat '/w/{{ 1 }}'
        expect: {stdout: '{{ grains.id }} greets {{ who }}'}
  get_template:
    title: cp.get_template renders the file
    steps:
      - run: cat /w/greeting
        expect: {stdout: web greets ann}
  get_template_arguments:
    title: cp.get_template takes saltenv and makedirs
    steps:
      - run: cat /w/new/page
        expect: {stdout: web in dev}
  get_dir:
    title: cp.get_dir copies a folder with all below it, and no folder whose name only begins the same
    steps:
      - run: diff -r /srv/salt/tree /w/copy/tree
      - run: ls /w/copy
        expect: {stdout: tree}
  get_dir_arguments:
    title: cp.get_dir takes saltenv, template and gzip, and copies empty folders too
    steps:
      - run: diff -r /srv/dev/app /w/web.d/app
  get_url:
    title: cp.get_url writes a salt:// file, or with no destination gives its content
    steps:
      - run: jq .local.get_url /tmp/calls.json
        expect: {json: [/w/url, from base]}
      - run: cat /w/url
        expect: {stdout: from dev}
  get_url_cache:
    title: With no dest, cp.get_url puts the file in the cache
    steps:
      - run: jq .local.get_url_cache /tmp/calls.json
        expect: {json: /var/cache/salt/minion/files/base/web.txt}
  get_url_makedirs:
    title: cp.get_url takes makedirs
    steps:
      - run: cat /w/by/url
        expect: {stdout: from base}
  get_url_local:
    title: cp.get_url gives a local file's path, or with dest None its content
    steps:
      - run: jq .local.get_url_local /tmp/calls.json
        expect: {json: [/srv/dev/motd, from dev]}
  list_master_dirs:
    title: cp.list_master_dirs lists folders
    steps:
      - run: jq .local.list_master_dirs /tmp/calls.json
        expect: {json: [tree, tree/sub, treetop]}
  list_dirs_arguments:
    title: cp.list_master_dirs takes an environment and a prefix
    steps:
      - run: jq .local.list_dirs_arguments /tmp/calls.json
        expect: {json: [[app, app/hollow], [treetop]]}
  list_states:
    title: cp.list_states gives the names of the SLS files
    steps:
      - run: jq .local.list_states /tmp/calls.json
        expect: {json: [app, app.conf]}
  envs:
    title: cp.envs lists the environments
    steps:
      - run: jq .local.envs /tmp/calls.json
        expect: {json: [base, dev]}
  hash_file:
    title: cp.hash_file gives the SHA-256 of the master's file
    steps:
      - run: jq .local.hash_file /tmp/calls.json
        expect:
          json: {hash_type: sha256, hsum: b900b47e1de0b3a09f80d5db4d0a51650ad70578b34f0132013c6b5e8f901ec1}
          exact: true
  hash_others:
    title: cp.hash_file takes a local path, or a query for the environment
    steps:
      - run: diff <(jq -r '.local.hash_others[]' /tmp/calls.json) <(sha256sum /srv/dev/motd /srv/dev/motd | cut -c-64)
  stat_file:
    title: cp.stat_file gives the mode of the master's file
    steps:
      - run: jq .local.stat_file /tmp/calls.json
        expect: {json: ["0755", "0644"]}
  stat_arguments:
    title: cp.stat_file takes octal=False, a query and a local path
    steps:
      - run: jq .local.stat_arguments /tmp/calls.json
        expect: {json: [33261, "0644", "0755"]}
