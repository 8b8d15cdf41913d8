title: The cp module keeps files in the minion's cache
doc: ref/modules/all/salt.modules.cp.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        file_roots: {base: [/srv/salt], dev: [/srv/dev], all: [/srv/all]}
      /srv/calls.sls: |
        {% set cp = salt.cp %}
        cache_file: {{ cp.cache_file('salt://one', 'dev') | tojson }}
        cache_files: {{ cp.cache_files('salt://two,salt://two?saltenv=dev') | tojson }}
        is_cached:
          - {{ cp.is_cached('salt://asked') | tojson }}
          - {{ (cp.cache_file('salt://asked') and cp.is_cached('salt://asked')) | tojson }}
        cache_dest: {{ cp.cache_dest('salt://never') | tojson }}
        cache_dir: {{ cp.cache_dir('salt://whole') | tojson }}
        include_glob: {{ cp.cache_dir('salt://glob', include_pat='*.conf') | tojson }}
        exclude_regex: {{ cp.cache_dir('salt://regex', exclude_pat='E@conf$') | tojson }}
        include_and_exclude: {{ cp.cache_dir('salt://both', include_pat='*.conf', exclude_pat='*/sub/*') | tojson }}
        cache_master: {{ cp.cache_master('all') | tojson }}
        list_minion: {{ cp.list_minion('all') | tojson }}
        cache_local_file: {{ cp.cache_local_file('/srv/local') | tojson }}
        other_environment:
          - {{ cp.is_cached('salt://one?saltenv=dev') | tojson }}
          - {{ cp.is_cached('salt://one') | tojson }}
          - {{ cp.cache_dest('salt://never', 'dev') | tojson }}
          - {{ cp.cache_files(['salt://listed'], 'dev') | tojson }}
          - {{ cp.cache_dir('salt://sub', 'all') | tojson }}
        local_missing: {{ cp.cache_local_file('/srv/none') | tojson }}
      /srv/local: a local file
    prepare:
      - |
        mkdir -p /srv/dev /srv/all/sub /srv/salt/{whole,whole2,glob,regex,both}/sub
        for path in /srv/salt/{one,two,asked,never} /srv/dev/{one,two,listed} /srv/all/{a,sub/b}; do echo $path >$path; done
        touch /srv/salt/{whole,whole2,glob,regex,both}/{a.conf,b.txt,sub/c.conf}
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
checks:
  cache_file:
    title: cp.cache_file caches a file below its environment, and gives the path
    steps:
      - run: jq .local.cache_file /tmp/calls.json
        expect: {json: /var/cache/salt/minion/files/dev/one}
      - run: cat /var/cache/salt/minion/files/dev/one
        expect: {stdout: /srv/dev/one}
  cache_files:
    title: cp.cache_files takes several files, each with its own environment
    steps:
      - run: cat /var/cache/salt/minion/files/{base,dev}/two | xargs
        expect: {stdout: /srv/salt/two /srv/dev/two}
  is_cached:
    title: cp.is_cached gives a path only once the file is cached
    steps:
      - run: jq .local.is_cached /tmp/calls.json
        expect: {json: ["", /var/cache/salt/minion/files/base/asked]}
  cache_dest:
    title: cp.cache_dest tells where a file would go, and fetches nothing
    steps:
      - run: jq .local.cache_dest /tmp/calls.json
        expect: {json: /var/cache/salt/minion/files/base/never}
      - run: test ! -e /var/cache/salt/minion/files/base/never
  cache_dir:
    title: cp.cache_dir caches all below a folder, and nothing beside it
    steps:
      - run: find /var/cache/salt/minion/files/base/whole -type f -printf '%P\n' | sort | xargs
        expect: {stdout: a.conf b.txt sub/c.conf}
      - run: test ! -e /var/cache/salt/minion/files/base/whole2
  include_glob:
    title: include_pat keeps the files that match a glob
    steps:
      - run: find /var/cache/salt/minion/files/base/glob -type f -printf '%P\n' | sort | xargs
        expect: {stdout: a.conf sub/c.conf}
  exclude_regex:
    title: exclude_pat drops the files that match a regular expression after E@
    steps:
      - run: find /var/cache/salt/minion/files/base/regex -type f -printf '%P\n' | sort | xargs
        expect: {stdout: b.txt}
  include_and_exclude:
    title: exclude_pat takes away from what include_pat keeps
    steps:
      - run: find /var/cache/salt/minion/files/base/both -type f -printf '%P\n' | sort | xargs
        expect: {stdout: a.conf}
  cache_master:
    title: cp.cache_master caches a whole environment
    steps:
      - run: find /var/cache/salt/minion/files/all -type f -printf '%P\n' | sort | xargs
        expect: {stdout: a sub/b}
  list_minion:
    title: cp.list_minion lists the files that are cached
    steps:
      - run: jq .local.list_minion /tmp/calls.json
        expect: {contains: [/minion/files/all/a, /minion/files/all/sub/b], lacks: never}
  cache_local_file:
    title: cp.cache_local_file copies a local file into the cache
    steps:
      - run: cat /var/cache/salt/minion/localfiles/srv/local
        expect: {stdout: a local file}
  other_environment:
    title: Each environment has a cache of its own
    steps:
      - run: jq .local.other_environment /tmp/calls.json | sed s,/var/cache/salt/minion/files/,,
        expect: {json: [dev/one, "", dev/never, [dev/listed], [all/sub/b]]}
  local_missing:
    title: cp.cache_local_file gives an empty text for a missing file
    steps:
      - run: jq .local.local_missing /tmp/calls.json
        expect: {json: ""}
