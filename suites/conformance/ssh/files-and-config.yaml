title: The cp, cmd and config functions work over salt-ssh as on a minion
doc: ref/modules/all/salt.modules.cp.rst
defaults: package
nodes:
  admin:
    salt_ssh:
      roster_file: /srv/roster
      module_dirs: [/srv/modules]
      file_roots: {base: [/srv/salt], dev: [/srv/dev]}
    folders: {/srv/modules/wrapper/batch.py: tools/batch.py}
    files:
      /srv/roster: |
        web:
          host: target
          user: root
          thin_dir: /var/tmp/thin
          minion_opts: {at.4: opts, tree: {a: opts, sub: {x: 1}}, series: [1]}
          grains: {role: frontend, at.4: grains, at.3: grains, tree: {b: grains, sub: {y: 2}}}
      /srv/pillar/top.sls: "base: {web: [site]}"
      # The master's options reach a minion as the pillar key `master`.
      /srv/pillar/site.sls: |
        {color: red, at.4: pillar, at.3: pillar, at.2: pillar, tree: {a: pillar, c: pillar}, series: [3],
         master: {at.4: master, at.3: master, at.2: master, at.1: master, tree: {a: master, d: master}, series: [2]}}
      /srv/salt/plain.txt: base
      /srv/salt/frontend.txt: for the role
      /srv/salt/red.txt: red
      /srv/salt/blue.txt: blue
      /srv/salt/motd.jinja: "{{ pillar.color }} {{ grains.role }} {{ opts.id }} {{ salt['pillar.get']('color') }} {{ word }}"
      /srv/salt/tree/a.txt: a
      /srv/salt/tree/b.conf: b
      /srv/salt/tree/sub/c.txt: c
      /srv/salt/map.jinja: "{% set word = 'imported' %}"
      /srv/salt/importing.jinja: "{% from 'map.jinja' import word %}{{ word }}"
      /srv/salt/importing.sls: |
        {% do salt['cp.cache_file']('salt://map.jinja') %}
        /work/imported: {file.managed: [source: salt://importing.jinja, template: jinja]}
      /srv/salt/rendered.sh: "#!/bin/sh\necho {{ pillar.color }} {{ pillar.size }}\n"
      /srv/dev/report.sh: |
        #!/bin/sh
        echo "$2 $1 $(id -un) $PWD $WORD $(umask) $(cat) {{ as is }}"
        echo oops >&2
        exit 3
      /srv/dev/plain.txt: dev
      /srv/dev/only.sls: "{}"
      /srv/calls.yaml: |
        option-4: [config.option, at.4]
        option-3: [config.option, at.3]
        option-2: [config.option, at.2]
        option-1: [config.option, at.1]
        option-0: [config.option, at.0]
        option-default: [config.option, at.0, fallback]
        option-omit-1: [config.option, at.4, {omit_opts: true}]
        option-omit-2: [config.option, at.3, {omit_grains: true}]
        option-omit-3: [config.option, at.2, {omit_pillar: true}]
        option-omit-4: [config.option, at.1, {omit_master: true}]
        option-omit-all: [config.option, at.4, {omit_all: true}]
        option-sane: [config.option, hosts.file, {omit_all: true}]
        wildcard: [config.option, 'at.*', {wildcard: true}]
        wildcard-omit: [config.option, 'at.*', {wildcard: true, omit_opts: true, omit_pillar: true}]
        wildcard-none: [config.option, 'none.*', {wildcard: true}]
        wildcard-sane: [config.option, 'hosts.f*', {wildcard: true, omit_all: true}]
        get-4: [config.get, at.4]
        get-3: [config.get, at.3]
        get-2: [config.get, at.2]
        get-1: [config.get, at.1]
        get-0: [config.get, at.0]
        get-omit-1: [config.get, at.4, {omit_opts: true}]
        get-omit-2: [config.get, at.3, {omit_grains: true}]
        get-omit-3: [config.get, at.2, {omit_pillar: true}]
        get-omit-4: [config.get, at.1, {omit_master: true}]
        delimiter-1: [config.get, tree/a, {delimiter: /}]
        delimiter-2: [config.get, tree/b, {delimiter: /}]
        delimiter-3: [config.get, tree/c, {delimiter: /}]
        delimiter-4: [config.get, tree/d, {delimiter: /}]
        recurse: [config.get, tree, {merge: recurse}]
        merge-dict: [config.merge, tree]
        merge-list: [config.merge, series]
        merge-omit: [config.merge, series, {omit_master: true}]
        merge-text: [config.merge, at.4]
        merge-none: [config.merge, at.0, fallback]
        dot-vals: [config.dot_vals, at]
        envs: [cp.envs]
        states: [cp.list_states, dev]
        get-env: [cp.get_file, 'salt://plain.txt', /work/env, dev]
        get-query: [cp.get_file, 'salt://plain.txt?saltenv=dev', /work/query]
        get-makedirs: [cp.get_file, 'salt://plain.txt', /work/new/deep/file, {makedirs: true}]
        get-no-makedirs: [cp.get_file, 'salt://plain.txt', /work/none/file]
        get-absent: [cp.get_file, 'salt://absent', /work/absent]
        get-names: [cp.get_file, 'salt://{{ grains.role }}.txt', '/work/{{ pillar.color }}', {template: jinja}]
        get-override: [cp.get_file, 'salt://{{ pillar.color }}.txt', /work/override, {template: jinja, pillar: {color: blue}}]
        get-engine: [cp.get_file, 'salt://plain.txt', /work/engine, {template: unknown}]
        template: [cp.get_template, 'salt://motd.jinja', /work/etc/motd, {makedirs: true, word: given}]
        dir: [cp.get_dir, 'salt://tree', /work/copy]
        url: [cp.get_url, 'salt://plain.txt', /work/urls/file, {saltenv: dev, makedirs: true}]
        url-text: [cp.get_url, 'salt://red.txt', null]
        url-absent: [cp.get_url, 'salt://absent', /work/absent]
        cached-before: [cp.is_cached, 'salt://blue.txt', dev]
        cache: [cp.cache_file, 'salt://frontend.txt']
        cached-after: [cp.is_cached, 'salt://frontend.txt']
        cache-absent: [cp.cache_file, 'salt://absent']
        cache-files: [cp.cache_files, 'salt://plain.txt,salt://only.sls', dev]
        cache-dir: [cp.cache_dir, 'salt://tree', {include_pat: '*.txt', exclude_pat: 'E@sub/'}]
        hash: [cp.hash_file, 'salt://plain.txt?saltenv=dev']
        hash-local: [cp.hash_file, /work/local]
        script: [cmd.script, 'salt://report.sh', one two, {saltenv: dev, runas: ann, cwd: /home/ann, env: {WORD: env}, umask: '027', stdin: fed, success_retcodes: [3]}]
        script-template: [cmd.script, 'salt://rendered.sh', {template: jinja, pillar: {size: big}}]
        script-absent: [cmd.script_retcode, 'salt://absent.sh']
        importing: [state.apply, importing]
      /usr/local/bin/values:
        mode: 0755
        content: |
          #!/bin/sh
          cd /tmp/results && jq -s 'map(if has("error") then . else .value end)' "$@"
  target:
    ssh: true
    users: [ann]
    files: {/work/local: dev}
setup:
  - run: salt-ssh web batch.run /srv/calls.yaml
    timeout: 900
    expect: {exit: any}
checks:
  config_order:
    title: config.option and config.get look in the minion's options, the grains, the pillar and the master's options, in that order
    doc: &config ref/modules/all/salt.modules.config.rst
    steps:
      - run: values option-{4,3,2,1,0,default} get-{4,3,2,1,0}
        expect: {json: [opts, grains, pillar, master, '', fallback, opts, grains, pillar, master, '']}
  config_omit:
    title: Each omit argument skips one of those sources, and omit_all leaves only the built-in defaults
    doc: *config
    steps:
      - run: values option-omit-{1,2,3,4,all} option-sane get-omit-{1,2,3,4}
        expect: {json: [grains, pillar, master, '', '', /etc/hosts, grains, pillar, master, '']}
  config_wildcard:
    title: With wildcard, config.option gives each matching key with its first value
    doc: *config
    steps:
      - run: values wildcard wildcard-{omit,none,sane}
        expect:
          exact: true
          json:
            - {at.4: opts, at.3: grains, at.2: pillar, at.1: master}
            - {at.4: grains, at.3: grains, at.2: master, at.1: master}
            - {}
            - {hosts.file: /etc/hosts}
  config_delimiter:
    title: The delimiter of config.get applies in each source
    doc: *config
    steps:
      - run: values delimiter-{1,2,3,4}
        expect: {json: [opts, grains, pillar, master]}
  config_recurse:
    title: With merge=recurse, config.get merges the four sources at each level
    doc: *config
    steps:
      - run: values recurse
        expect: {json: [{a: opts, b: grains, c: pillar, d: master, sub: {x: 1, y: 2}}], exact: true}
  config_merge:
    title: config.merge joins the mappings or lists that it finds, and takes the first text
    doc: *config
    steps:
      - run: values merge-dict
        expect: {json: [{a: opts, c: pillar, d: master}]}
      - run: values merge-{list,omit} | jq 'map(sort)'
        expect: {json: [[1, 2, 3], [1, 3]]}
      - run: values merge-{text,none}
        expect: {json: [opts, fallback]}
  config_dot_vals:
    title: config.dot_vals gives the options whose names begin with a word and a dot
    doc: *config
    steps:
      - run: values dot-vals
        expect: {json: [{at.4: opts, at.3: master, at.2: master, at.1: master}], exact: true}
  environments:
    title: cp.envs lists the environments, and cp.list_states the SLS files of one
    since: 3007.0
    steps:
      - run: values envs states | jq 'map(sort)'
        expect: {json: [[base, dev], [only]]}
  get_file_environment:
    title: cp.get_file takes the environment as an argument or in the URL
    steps:
      - run: cd /work; grep '' env query
        node: target
        expect: {stdout: "env:dev\nquery:dev"}
  get_file_makedirs:
    title: cp.get_file makes missing folders only with makedirs
    steps:
      - run: values get-no-makedirs
        expect: {json: [false]}
      - run: test ! -e /work/none && cat /work/new/deep/file
        node: target
        expect: {stdout: base}
  get_file_names:
    title: With template, cp.get_file renders both paths
    steps:
      - run: cat /work/red
        node: target
        expect: {stdout: for the role}
  get_file_pillar:
    title: A pillar override reaches the templates in the paths
    since: 3007.0
    steps:
      - run: cat /work/override
        node: target
        expect: {stdout: blue}
  get_file_engine:
    title: cp.get_file refuses a template engine that does not exist
    steps:
      - run: jq -r .error /tmp/results/get-engine
        expect: {contains: unavailable engine unknown}
      - run: test ! -e /work/engine
        node: target
  absent_file:
    title: A file that the master lacks gives an empty or false result, and no file
    since: 3007.0
    steps:
      - run: values {get,url,cache}-absent
        expect: {json: ['', false, false]}
      - run: test ! -e /work/absent
        node: target
  get_template:
    title: cp.get_template renders with the target's data and with further keywords
    since: 3007.0
    steps:
      - run: values template
        expect: {json: [/work/etc/motd]}
      - run: cat /work/etc/motd
        node: target
        expect: {stdout: red frontend web red given}
  get_dir:
    title: cp.get_dir copies a folder with all below it, and lists the copies
    since: 3007.0
    steps:
      - run: values dir | jq '.[0] | sort'
        expect: {json: [/work/copy/tree/a.txt, /work/copy/tree/b.conf, /work/copy/tree/sub/c.txt]}
      - run: cd /work/copy; grep -r '' . | sort
        node: target
        expect: {stdout: "./tree/a.txt:a\n./tree/b.conf:b\n./tree/sub/c.txt:c"}
  get_url:
    title: cp.get_url writes a file, or gives its text if the destination is None
    since: 3007.0
    steps:
      - run: values url url-text
        expect: {json: [/work/urls/file, red]}
      - run: cat /work/urls/file
        node: target
        expect: {stdout: dev}
  cache_file:
    title: cp.cache_file gives the path of a copy on the target, and cp.is_cached knows of it
    since: 3007.0
    steps:
      - run: values cache | jq -r '.[0]'
        save: COPY
        expect: {matches: '^/var/tmp/thin/.*/files/base/frontend.txt$'}
      - run: cat "$COPY"
        node: target
        expect: {stdout: for the role}
      - run: values cached-{before,after}
        expect: {json: ['', '${{ COPY }}']}
  cache_files:
    title: cp.cache_files caches each file of a list from the given environment
    since: 3007.0
    steps:
      - run: values cache-files | jq -r '.[0][]'
        save: COPIES
      - run: cat $COPIES
        node: target
        expect: {stdout: "dev{}"}
  cache_dir:
    title: cp.cache_dir caches what include_pat matches and exclude_pat does not
    since: 3007.0
    steps:
      - run: values cache-dir | jq -r '.[0][]'
        save: COPIES
      - run: cat $COPIES; echo; ls "${COPIES%/*}"
        node: target
        expect: {stdout: "a\na.txt"}
  hash_file:
    title: cp.hash_file hashes a file of the master or one of the target
    since: 3007.0
    steps:
      - run: printf dev | sha256sum | cut -d' ' -f1
        save: SUM
      - run: values hash hash-local
        expect: {json: [&sum {hsum: '${{ SUM }}', hash_type: sha256}, *sum], exact: true}
  cached_import:
    title: A file that an SLS caches travels with the states, so a template on the target can import it
    since: 3007.0
    steps:
      - run: cat /work/imported
        node: target
        expect: {stdout: imported}
  script:
    title: cmd.script runs a script of the master with its arguments, user, folder, variables, umask and input, and removes it
    doc: &cmd ref/modules/all/salt.modules.cmdmod.rst
    since: 3007.0
    steps:
      - run: values script
        expect: {json: [{stdout: "two one ann /home/ann env 0027 fed {{ as is }}", stderr: oops, retcode: 0}]}
      - run: test -z "$(find /home/ann -name '*.sh')"
        node: target
  script_template:
    title: cmd.script renders the script with a pillar override
    doc: *cmd
    since: 3007.0
    steps:
      - run: values script-template
        expect: {json: [{retcode: 0, stdout: red big}]}
  script_absent:
    title: cmd.script_retcode gives 1 for a script that the master lacks
    doc: *cmd
    since: 3007.0
    steps:
      - run: values script-absent
        expect: {json: [1]}
