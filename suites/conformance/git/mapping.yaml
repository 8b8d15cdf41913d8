title: GitPython and pygit2 map refs to environments, and folders to paths, as configured
doc: topics/tutorials/gitfs.rst
defaults: package
nodes:
  box:
    packages: [git]
    pip: [GitPython, pygit2<1.20]
    services:
      git: {run: serve-git, port: 8000}
    folders:
      /usr/local/bin/serve-git: tools/serve-git.py
      /usr/local/bin/commit: tools/commit.sh
    files:
      /etc/salt/minion: |
        fileserver_backend: [gitfs]
        gitfs_saltenv_blacklist: ['wip-*', 'old\d+']
        gitfs_remotes:
          - http://box:8000/site:
            - saltenv: [qa: [ref: candidate, mountpoint: salt://trial]]
            - refspecs: ['+refs/heads/*:refs/remotes/origin/*', '+refs/tags/*:refs/tags/*', '+refs/pull/*/head:refs/remotes/origin/pr/*']
          - http://box:8000/second: [root: srv/states]
          - http://box:8000/formula: [mountpoint: salt://apps/pinned, base: stable, fallback: master]
          - http://box:8000/formula: [name: again, mountpoint: salt://everywhere, all_saltenvs: master]
      /srv/calls.sls: |
        {%- macro read(path, env='base') %}{{ salt.cp.get_file_str('salt://' ~ path, env) | tojson }}{% endmacro %}
        branches: [{{ read('which') }}, {{ read('which', 'dev') }}, {{ read('which', 'feature/x') }}]
        tags: [{{ read('which', 'light') }}, {{ read('which', 'v1.0') }}, {{ read('which', 'twin') }}]
        commit: {{ read('which', salt.file.read('/srv/commit').strip()) }}
        blacklist: [{{ read('which', 'wip-1') }}, {{ read('which', 'old1') }}, {{ read('which', 'old1b') }}]
        order: [{{ read('both') }}, {{ read('only/second') }}]
        root: [{{ read('only/second') }}, {{ read('README') }}, {{ read('srv/states/both') }}]
        mountpoint: [{{ read('apps/pinned/version') }}, {{ read('version') }}]
        fallback: [{{ read('apps/pinned/version', 'dev') }}, {{ read('apps/pinned/version', 'light') }}]
        all_saltenvs: [{{ read('everywhere/version') }}, {{ read('everywhere/version', 'dev') }}]
        saltenv: [{{ read('trial/which', 'qa') }}, {{ read('which', 'qa') }}]
        refspecs: {{ read('which', 'pr/7') }}
        files: {{ salt.cp.list_master() | tojson }}
    prepare:
      - |
        set -e
        commit site master which master both first
        cd /srv/git/site
        commit site dev which earlier; git rev-parse HEAD >/srv/commit
        for branch in dev feature/x candidate twin wip-1 old1 old1b; do commit site $branch which $branch; done
        commit site scratch which 'light tag'; git tag light; git tag twin
        commit site scratch which 'annotated tag'; git tag -m Release v1.0
        commit site scratch which 'pull request'; git update-ref refs/pull/7/head HEAD
        git checkout -q master; git branch -D scratch
        commit second master README outside srv/states/both second srv/states/only/second second
        commit formula master version master
        commit formula stable version stable
        commit formula dev version dev
setup:
  - run: |
      mkdir -p /etc/salt/minion.d
      for provider in gitpython pygit2; do
        echo "{gitfs_provider: $provider, cachedir: /var/cache/$provider}" >/etc/salt/minion.d/provider.conf
        salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/$provider
      done
      jq -s '{gitpython: .[0].local, pygit2: .[1].local}' /tmp/gitpython /tmp/pygit2 >/tmp/both
    timeout: 400
    expect: {exit: any}
checks:
  branches:
    title: The master branch is base, and each other branch is the environment of its name
    steps:
      - run: jq 'map_values(.branches)' /tmp/both
        expect: {json_at: {"*": [master, dev, feature/x]}}
  tags:
    title: A tag of either kind is an environment, unless a branch has its name
    doc: ref/configuration/master.rst
    steps:
      - run: jq 'map_values(.tags)' /tmp/both
        expect: {json_at: {"*": [light tag, annotated tag, twin]}}
  commit:
    title: A commit's id serves as an environment
    doc: ref/configuration/master.rst
    steps:
      - run: jq 'map_values(.commit)' /tmp/both
        expect: {json_at: {"*": earlier}}
  blacklist:
    title: A branch that a glob or a whole regular expression in the blacklist matches is not served
    steps:
      - run: jq 'map_values(.blacklist)' /tmp/both
        expect: {json_at: {"*": [false, false, old1b]}}
  order:
    title: The first remote that has a file serves it
    steps:
      - run: jq 'map_values(.order)' /tmp/both
        expect: {json_at: {"*": [first, second]}}
  root:
    title: With root, that folder is served from the top, and nothing outside it
    steps:
      - run: jq 'map_values(.root)' /tmp/both
        expect: {json_at: {"*": [second, false, false]}}
  mountpoint:
    title: A remote's files are below its mountpoint only, and its own base picks the branch
    steps:
      - run: jq 'map_values(.mountpoint)' /tmp/both
        expect: {json_at: {"*": [stable, false]}}
  fallback:
    title: A remote serves its fallback in an environment for which it has no ref
    steps:
      - run: jq 'map_values(.fallback)' /tmp/both
        expect: {json_at: {"*": [dev, master]}}
  all_saltenvs:
    title: With all_saltenvs, one branch is served in every environment
    steps:
      - run: jq 'map_values(.all_saltenvs)' /tmp/both
        expect: {json_at: {"*": [master, master]}}
  saltenv:
    title: An environment may have its own ref and mountpoint
    steps:
      - run: jq 'map_values(.saltenv)' /tmp/both
        expect: {json_at: {"*": [candidate, false]}}
  refspecs:
    title: A further refspec makes a pull request an environment
    steps:
      - run: jq 'map_values(.refspecs)' /tmp/both
        expect: {json_at: {"*": pull request}}
  files:
    title: The list of files joins all remotes, each with its root and mountpoint
    doc: ref/modules/all/salt.modules.cp.rst
    steps:
      - run: jq 'map_values(.files)' /tmp/both
        expect: {json_at: {"*": [apps/pinned/version, both, everywhere/version, only/second, which]}}
