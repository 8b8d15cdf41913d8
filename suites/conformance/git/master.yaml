title: A master serves states and pillar from a git server, and keeps up with it
doc: topics/tutorials/gitfs.rst
defaults: package
nodes:
  master:
    packages: [git]
    master:
      worker_threads: 1
      fileserver_backend: [gitfs]
      gitfs_update_interval: 3600
      gitfs_remotes:
        - http://server:8000/states
        - http://server:8000/lively: [update_interval: 2]
      git_pillar_update_interval: 3600
      ext_pillar:
        - git: [master http://server:8000/pillar]
  web: {minion: {}}
  server:
    packages: [git]
    services:
      git: {run: serve-git, port: 8000}
    folders:
      /usr/local/bin/serve-git: tools/serve-git.py
      /usr/local/bin/commit: tools/commit.sh
    files:
      /srv/git/states/site.sls: |
        /tmp/motd:
          file.managed: [source: salt://motd, template: jinja]
    prepare:
      - |
        set -e
        commit states master top.sls 'base: {web: [site]}' motd "I am a {{ pillar['role'] }}." news old
        commit lively master ticker old
        # 3008 masks the values of pillar in its output, so the keys tell the commits apart.
        commit pillar master top.sls 'base: {web: [web, asked, timed], db: [db]}' web.sls 'role: frontend' db.sls 'role: database' \
          asked.sls 'asked_old: 1' timed.sls 'timed_old: 1'
# The master fetches for the first time while it already takes jobs, so each check waits for what it first reads.
checks:
  highstate:
    title: A minion gets its top file, its SLS, a template and its own pillar from git, through the master
    steps:
      - run: salt -t 60 web state.apply
        within: 30
      - {run: cat /tmp/motd, node: web, expect: {stdout: I am a frontend.}}
  fileserver_update:
    title: A new commit is served once fileserver.update has run, and not before
    doc: ref/runners/all/salt.runners.fileserver.rst
    steps:
      - &old_news {run: salt -t 30 web cp.get_file_str salt://news --out=json, within: 30, expect: {json: {web: old}}}
      - {run: commit states master news new, node: server}
      - *old_news
      - run: salt-run fileserver.update
      - {run: salt -t 30 web cp.get_file_str salt://news --out=json, expect: {json: {web: new}}}
  new_branch:
    title: After an update, a new branch is an environment
    steps:
      - {run: commit states staging stage rehearsal, node: server}
      - run: salt-run fileserver.update
      - run: salt -t 30 web cp.get_file_str salt://stage saltenv=staging --out=json
        within: 30
        expect: {json: {web: rehearsal}}
  update_interval:
    title: The master fetches a remote by itself, as often as that remote's update_interval says
    steps:
      - {run: salt -t 30 web cp.get_file_str salt://ticker --out=json, within: 30, expect: {json: {web: old}}}
      - {run: commit lively master ticker new, node: server}
      - {run: salt -t 30 web cp.get_file_str salt://ticker --out=json, within: 20, expect: {json: {web: new}}}
  git_pillar_update:
    title: git_pillar.update says that it has fetched a new commit, and a minion then gets its pillar
    doc: ref/runners/all/salt.runners.git_pillar.rst
    steps:
      - {run: salt -t 30 web pillar.items, within: 30, expect: {contains: asked_old}}
      - {run: "commit pillar master asked.sls 'asked_new: 1'", node: server}
      - run: salt-run git_pillar.update --out=json
        expect: {json: {"master http://server:8000/pillar": true}}
      - {run: salt -t 30 web pillar.items, expect: {contains: asked_new}}
  git_pillar_update_interval:
    title: The master fetches pillar by itself, as often as git_pillar_update_interval says
    doc: ref/configuration/master.rst
    setup:
      - run: "mkdir -p /etc/salt/master.d; echo '{git_pillar_update_interval: 2, loop_interval: 1}' >/etc/salt/master.d/often.conf"
      - restart: master/master
    steps:
      - {run: salt-call pillar.items, node: web, within: 30, expect: {contains: timed_old}}
      - {run: "commit pillar master timed.sls 'timed_new: 1'", node: server}
      - {run: salt-call pillar.items, node: web, within: 20, expect: {contains: timed_new}}
