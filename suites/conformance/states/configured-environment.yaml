title: The cp functions take their environment from the minion's config, and the config module reads that config
doc: ref/modules/all/salt.modules.cp.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /etc/salt/minion: |
        file_roots: {base: [/srv/salt], dev: [/srv/dev]}
        saltenv: dev
        backup_mode: minion
        app.port: 80
        apple.kind: red
        series: [config]
        tree: {a: config}
        text: config
      /srv/pillar/top.sls: "base: {'*': [data]}"
      /srv/pillar/data.sls: |
        word: usual
        series: [pillar]
        tree: {a: pillar, b: pillar, c: pillar}
        text: pillar
        master: {app.port: 1, app.host: there, apple.size: 2, series: [master], tree: {a: master, b: master}, text: master}
      /srv/salt/motd: from base
      /srv/salt/in_base/one.sls: ''
      /srv/dev/motd: from dev
      /srv/dev/page: '{{ saltenv }} {{ pillar.word }}'
      /srv/dev/in_dev/one.sls: '# dev'
      /srv/dev/single: single
      /srv/dev/listed: listed
      /srv/calls.yaml: |
        get_file: [cp.get_file, salt://motd, /work/file]
        get_url: [cp.get_url, salt://motd, /work/url]
        get_file_str: [cp.get_file_str, salt://motd]
        overridden: [cp.get_file_str, salt://motd, saltenv: base]
        get_template: [cp.get_template, salt://page, /work/page]
        get_dir: [cp.get_dir, salt://in_dev, /work]
        cache_file: [cp.cache_file, salt://single]
        cache_files: [cp.cache_files, salt://listed]
        cache_dir: [cp.cache_dir, salt://in_dev]
        cache_dest: [cp.cache_dest, salt://never]
        is_cached: [cp.is_cached, salt://single]
        cache_master: [cp.cache_master]
        list_minion: [cp.list_minion]
        list_states: [cp.list_states]
        list_master: [cp.list_master]
        list_master_dirs: [cp.list_master_dirs]
        list_master_symlinks: [cp.list_master_symlinks]
        hash_file: [cp.hash_file, salt://motd]
        stat_file: [cp.stat_file, salt://single]
        named: [cp.get_file, "salt://{{ salt['test.echo']('motd') }}", '/work/{{ pillar.word }}-{{ opts.id }}-{{ saltenv }}', template: jinja]
        bad_engine: [cp.get_file, salt://motd, /work/never, template: nothing]
        bad_name: [cp.get_file, salt://motd, '/work/never{{ unknown.name }}', template: jinja]
        backup: [config.backup_mode]
        backup_given: [config.backup_mode, master]
        mode_number: [config.manage_mode, 644]
        mode_text: [config.manage_mode, '0644']
        proto_salt: [config.valid_fileproto, 'salt://a/b']
        proto_https: [config.valid_fileproto, 'https://box/b']
        proto_other: [config.valid_fileproto, 'gopher://box/b']
        dot_vals: [config.dot_vals, app]
        merge_list: [config.merge, series]
        merge_no_opts: [config.merge, series, omit_opts: true]
        merge_no_master: [config.merge, series, omit_master: true]
        merge_no_pillar: [config.merge, series, omit_pillar: true]
        merge_text: [config.merge, text]
        merge_default: [config.merge, nothing, fallback]
        merge_tree: [config.merge, tree]
        option_master: [config.option, app.host]
        option_no_master: [config.option, app.host, fallback, omit_master: true]
        option_omit_all: [config.option, text, fallback, omit_all: true]
        option_sane: [config.option, 'hosts.f*', {omit_all: true, wildcard: true}]
        option_none: [config.option, 'nothing*', wildcard: true]
        option_empty: [config.option, nothing]
    prepare:
      - mkdir -p /work /var/cache/salt/minion/localfiles
      - chmod 640 /srv/dev/single
      - ln -s motd /srv/dev/link
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
checks:
  get:
    title: cp.get_file, cp.get_url and cp.get_file_str read the configured environment, unless they are given another
    steps:
      - run: cat /work/file; echo; cat /work/url; echo; result get_file_str; result overridden
        expect: {stdout: "from dev\nfrom dev\nfrom dev\nfrom base"}
  get_template:
    title: cp.get_template reads the configured environment
    steps:
      - run: cat /work/page
        expect: {stdout: dev usual}
  get_dir:
    title: cp.get_dir reads the configured environment
    steps:
      - run: cat /work/in_dev/one.sls
        expect: {stdout: "# dev"}
  cache:
    title: cp.cache_file, cp.cache_files and cp.cache_dir read the configured environment
    steps:
      - run: (result cache_file; result cache_files '.[]'; result cache_dir '.[]') | sed s,.*/files/,, | xargs
        expect: {stdout: dev/single dev/listed dev/in_dev/one.sls}
  cache_paths:
    title: cp.cache_dest and cp.is_cached look below the configured environment
    steps:
      - run: result cache_dest; result is_cached
        expect: {stdout: "/var/cache/salt/minion/files/dev/never\n/var/cache/salt/minion/files/dev/single"}
  whole_environment:
    title: cp.cache_master caches the configured environment, and cp.list_minion lists it
    steps:
      - run: result cache_master
        expect: {contains: files/dev/in_dev/one.sls, lacks: files/base}
      - run: result list_minion
        expect: {contains: files/dev/in_dev/one.sls, lacks: files/base}
  lists:
    title: The lists of states, files, folders and links are those of the configured environment
    steps:
      - run: result list_states
        expect: {json: [in_dev.one]}
      - run: result list_master
        expect: {contains: in_dev, lacks: in_base}
      - run: result list_master_dirs
        expect: {contains: in_dev, lacks: in_base}
      - run: result list_master_symlinks keys
        expect: {json: [link]}
  hash_and_mode:
    title: cp.hash_file and cp.stat_file read the configured environment
    steps:
      - run: echo "$(result hash_file .hsum)  /srv/dev/motd" | sha256sum -c
      - run: result stat_file
        expect: {stdout: "0640"}
  rendered_names:
    title: The names that cp.get_file renders have salt, pillar, opts and saltenv
    steps:
      - run: cat /work/usual-box-dev
        expect: {stdout: from dev}
  unrendered_names:
    title: An unknown engine, or a name that does not render, is an error and nothing is copied
    steps:
      - run: result bad_engine .raised
        expect: {contains: nothing}
      - run: result bad_name .raised
        expect: {contains: unknown}
      - run: ls /work
        expect: {lacks: never}
  backup_mode:
    title: config.backup_mode gives the configured mode, or the one that it is given
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: result backup; result backup_given
        expect: {stdout: "minion\nmaster"}
  manage_mode:
    title: config.manage_mode gives the same text for a mode as a number and as text
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: result mode_number '[.]'
        expect: {json: ['0644']}
      - run: result mode_text '[.]'
        expect: {json: ['0644']}
  valid_fileproto:
    title: config.valid_fileproto knows the protocols of remote files from others
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: for kind in salt https other; do result proto_$kind; done | xargs
        expect: {stdout: true true false}
  dot_vals:
    title: config.dot_vals gives a module's options, with the minion's over the master's
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: result dot_vals
        expect: {json: {app.port: 80, app.host: there}, exact: true}
  merge_lists:
    title: config.merge joins the lists of the sources that it is not told to omit
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: result merge_list sort
        expect: {json: [config, master, pillar]}
      - run: result merge_no_opts sort
        expect: {json: [master, pillar]}
      - run: result merge_no_master sort
        expect: {json: [config, pillar]}
      - run: result merge_no_pillar sort
        expect: {json: [config, master]}
  merge_others:
    title: config.merge prefers the config's text and the config's keys, and falls back on default
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: result merge_text; result merge_default
        expect: {stdout: "config\nfallback"}
      - run: result merge_tree
        expect: {json: {a: config, c: pillar}}
  option_omitted:
    title: config.option reads the master's options unless omit_master is set, and with omit_all only its own defaults
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: result option_master; result option_no_master; result option_omit_all
        expect: {stdout: "there\nfallback\nfallback"}
      - run: result option_sane
        expect: {json: {hosts.file: /etc/hosts}, exact: true}
  option_fallback:
    title: With no match config.option gives an empty text, or with wildcard an empty mapping
    doc: ref/modules/all/salt.modules.config.rst
    steps:
      - run: result option_empty '[.]'
        expect: {json: ['']}
      - run: result option_none
        expect: {json: {}, exact: true}
