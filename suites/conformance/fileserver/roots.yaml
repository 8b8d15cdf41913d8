title: The options of the roots backend decide which files are served
doc: ref/configuration/master.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        file_roots:
          base: [/srv/salt]
          links: [/srv/links]
          leaky: [/srv/leaky]
          repo: [/srv/repo]
          both: [/srv/envs/feature, /srv/envs/base, /srv/links/real]
          __env__: [/srv/envs/__env__]
        file_ignore_regex: ['/\.git($|/)']
        file_ignore_glob: ['*.swp', '*/old/*.bak']
        hash_type: sha512
        file_buffer_size: 3
      /etc/salt/unfollowed/minion: |
        cachedir: /var/cache/unfollowed
        file_roots: {base: [/srv/links], leaky: [/srv/leaky]}
        fileserver_followsymlinks: false
      /etc/salt/ignored/minion: |
        cachedir: /var/cache/ignored
        file_roots: {base: [/srv/salt], links: [/srv/links]}
        fileserver_ignoresymlinks: true
        saltenv: links
      /srv/salt/app/conf: ten bytes.
      /srv/salt/app/.git/config: x
      /srv/salt/app/.gitignore: x
      /srv/salt/app/conf.swp: x
      /srv/salt/app/old/conf.bak: x
      /srv/salt/app/conf.bak: x
      /srv/repo/.git/config: x
      /srv/repo/top.sls: ''
      /srv/envs/feature/motd: from feature
      /srv/envs/base/motd: from the catch-all
      /srv/links/real/file: real
      /srv/outside: outside
      /srv/calls.sls: |
        ignored_not_listed: {{ salt.cp.list_master() | tojson }}
        regex_not_served: {{ salt.cp.cache_file('salt://app/.git/config') | tojson }}
        glob_not_served:
          - {{ salt.cp.cache_file('salt://app/conf.swp') | tojson }}
          - {{ salt.cp.cache_file('salt://app/old/conf.bak') | tojson }}
        small_buffer: {{ salt.cp.get_file_str('salt://app/conf') | tojson }}
        hash_type: {{ salt.cp.hash_file('salt://app/conf') | tojson }}
        catch_all:
          - {{ salt.cp.get_file_str('salt://motd', 'feature') | tojson }}
          - {{ salt.cp.list_master('feature') | tojson }}
        named_beats_catch_all: {{ salt.cp.cache_file('salt://motd', 'base') | tojson }}
        above_the_root: {{ salt.cp.cache_file('salt://../outside') | tojson }}
        links_followed:
          - {{ salt.cp.list_master('links') | tojson }}
          - {{ salt.cp.get_file_str('salt://to_file', 'links') | tojson }}
        list_symlinks: {{ salt.cp.list_master_symlinks('links') | tojson }}
        outside_link: {{ salt.cp.get_file_str('salt://out', 'leaky') | tojson }}
        overlay: {{ salt.cp.list_master('both') | tojson }}
        ignored_at_the_root: {{ salt.cp.list_master('repo') | tojson }}
      /srv/unfollowed.sls: |
        links_not_followed: {{ salt.cp.list_master() | tojson }}
        outside_link: {{ salt.cp.cache_file('salt://out', 'leaky') | tojson }}
      /srv/ignored.sls: |
        links_ignored:
          - {{ salt.cp.list_master('links', prefix='to_file') | tojson }}
          - {{ salt.cp.list_master_symlinks('links') | tojson }}
          - {{ salt.cp.list_master('links', prefix='real') | tojson }}
        saltenv_from_config:
          - {{ salt.cp.get_file_str('salt://real/file') | tojson }}
          - {{ salt.cp.list_master(prefix='real') | tojson }}
          - {{ salt.cp.get_file_str('salt://app/conf', 'base') | tojson }}
    prepare:
      - ln -s real /srv/links/to_folder && ln -s real/file /srv/links/to_file
      - mkdir /srv/leaky && ln -s /srv/outside /srv/leaky/out
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
  - run: |
      salt-call --local -c /etc/salt/unfollowed slsutil.renderer /srv/unfollowed.sls --out=json >/tmp/unfollowed.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local -c /etc/salt/ignored slsutil.renderer /srv/ignored.sls --out=json >/tmp/ignored.json
    timeout: 240
    expect: {exit: any}
checks:
  ignored_not_listed:
    title: Files that file_ignore_regex or file_ignore_glob match are not listed
    steps:
      - run: jq .local.ignored_not_listed /tmp/calls.json
        expect: {json: [app/.gitignore, app/conf, app/conf.bak]}
  regex_not_served:
    title: A file that file_ignore_regex matches is not served
    steps:
      - run: jq .local.regex_not_served /tmp/calls.json
        expect: {json: false}
  glob_not_served:
    title: A file that file_ignore_glob matches is not served
    steps:
      - run: jq .local.glob_not_served /tmp/calls.json
        expect: {json: [false, false]}
  small_buffer:
    title: A file that is larger than file_buffer_size arrives whole
    steps:
      - run: jq .local.small_buffer /tmp/calls.json
        expect: {json: ten bytes.}
  hash_type:
    title: hash_type picks the hash
    steps:
      - run: jq .local.hash_type.hash_type /tmp/calls.json
        expect: {json: sha512}
      - run: jq .local.hash_type.hsum /tmp/calls.json | grep $(sha512sum </srv/salt/app/conf | cut -c-128)
  overlay:
    title: The list of an environment has the files of all its roots, each once
    doc: ref/file_server/file_roots.rst
    steps:
      - run: jq .local.overlay /tmp/calls.json
        expect: {json: [file, motd]}
  catch_all:
    title: __env__ in file_roots serves any other environment, and stands for its name in the path
    steps:
      - run: jq .local.catch_all /tmp/calls.json
        expect: {json: [from feature, [motd]]}
  named_beats_catch_all:
    title: An environment that file_roots names does not use __env__
    steps:
      - run: jq .local.named_beats_catch_all /tmp/calls.json
        expect: {json: false}
  above_the_root:
    title: A path that climbs out of the root is not served
    doc: ref/file_server/file_roots.rst
    steps:
      - run: jq .local.above_the_root /tmp/calls.json
        expect: {json: false}
  links_followed:
    title: By default links to files and folders are listed and served as what they point to
    steps:
      - run: jq .local.links_followed /tmp/calls.json
        expect: {json: [[real/file, to_file, to_folder/file], real]}
  list_symlinks:
    title: cp.list_master_symlinks gives each link with its target
    doc: ref/modules/all/salt.modules.cp.rst
    steps:
      - run: jq .local.list_symlinks /tmp/calls.json
        expect: {json: {to_file: real/file, to_folder: real}, exact: true}
  links_not_followed:
    title: With fileserver_followsymlinks off, a linked folder is not walked
    steps:
      - run: jq .local.links_not_followed /tmp/unfollowed.json
        expect: {json: [real/file, to_file]}
  outside_link:
    title: A link that leads out of the root is served only while links are followed
    steps:
      - run: jq .local.outside_link /tmp/calls.json
        expect: {json: outside}
      - run: jq .local.outside_link /tmp/unfollowed.json
        expect: {json: false}
  links_ignored:
    title: With fileserver_ignoresymlinks, no link is listed
    steps:
      - run: jq .local.links_ignored /tmp/ignored.json
        expect: {json: [[], {}, [real/file]], exact: true}
  saltenv_from_config:
    title: cp uses the saltenv of the minion's config unless it is given one
    doc: ref/modules/all/salt.modules.cp.rst
    steps:
      - run: jq .local.saltenv_from_config /tmp/ignored.json
        expect: {json: [real, [real/file], ten bytes.]}
  ignored_at_the_root:
    title: file_ignore_regex hides a folder that is directly in the root
    steps:
      - run: jq .local.ignored_at_the_root /tmp/calls.json
        expect: {json: [top.sls]}
