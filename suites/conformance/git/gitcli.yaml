title: The gitcli provider serves what the other providers do
doc: topics/tutorials/gitfs.rst
since: 3008.0
defaults: package
nodes:
  box:
    packages: [git]
    services:
      git: {run: serve-git, port: 8000}
    folders:
      /usr/local/bin/serve-git: tools/serve-git.py
      /usr/local/bin/commit: tools/commit.sh
    files:
      /etc/salt/minion: "{fileserver_backend: [gitfs], gitfs_provider: gitcli, git_pillar_provider: gitcli}"
      # configure SETTINGS: starts afresh, with these settings.
      /usr/local/bin/configure:
        mode: 0755
        content: |
          #!/bin/sh
          rm -rf /var/cache/salt/minion/*; mkdir -p /etc/salt/minion.d; echo "$1" >/etc/salt/minion.d/check.conf
      /srv/environments.sls: |
        {%- for env in 'base', 'dev', 'v1' %}
        - {{ salt.cp.get_file_str('salt://app/which', env) | tojson }}
        {%- endfor %}
    prepare:
      - |
        set -e
        commit site master which earlier; git -C /srv/git/site tag -m Release v1
        commit site master which master states/inside inside top.sls 'base: {box: [app]}' app.sls 'port: 80'
        commit site dev which dev
        commit formula master version master
checks:
  environments:
    title: Branches and tags are environments, below the mountpoint
    steps:
      - run: |
          configure 'gitfs_remotes: [http://box:8000/site: [mountpoint: salt://app]]'
          salt-call --local slsutil.renderer /srv/environments.sls --out=json
        expect: {json: {local: [master, dev, earlier]}}
  root:
    title: With root, the files of that folder are served
    steps:
      - run: |
          configure 'gitfs_remotes: [http://box:8000/site: [root: states]]'
          salt-call --local cp.get_file_str salt://inside --out=json
        expect: {json: {local: inside}}
  all_saltenvs:
    title: With all_saltenvs, one branch is served in every environment
    steps:
      - run: |
          configure 'gitfs_remotes: [http://box:8000/site, http://box:8000/formula: [all_saltenvs: master]]'
          salt-call --local cp.get_file_str salt://version saltenv=dev --out=json
        expect: {json: {local: master}}
  fallback:
    title: A remote serves its fallback in an environment for which it has no ref
    steps:
      - run: |
          configure 'gitfs_remotes: [http://box:8000/site, http://box:8000/formula: [fallback: master]]'
          salt-call --local cp.get_file_str salt://version saltenv=dev --out=json
        expect: {json: {local: master}}
  commit:
    title: A commit's id serves as an environment
    doc: ref/configuration/master.rst
    steps:
      - run: |
          configure 'gitfs_remotes: [http://box:8000/site]'
          salt-call --local cp.get_file_str "salt://which?saltenv=$(git -C /srv/git/site rev-parse dev)" --out=json
        expect: {json: {local: dev}}
  pillar:
    title: git_pillar gives the repository's pillar
    issue: 70247
    steps:
      - run: |
          configure 'ext_pillar: [git: [master http://box:8000/site]]'
          salt-call --local pillar.ls --out=json
        expect: {json: {local: [port]}}
