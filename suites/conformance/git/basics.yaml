title: States and pillar come from a git server
doc: topics/tutorials/gitfs.rst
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
      /etc/salt/minion: |
        fileserver_backend: [roots, gitfs]
        gitfs_remotes: [http://box:8000/states]
        ext_pillar:
          - git: [master http://box:8000/pillar]
      /srv/later.sls: "{{ [salt.cp.get_file_str('salt://news'), salt.cp.envs()] | tojson }}"
      /srv/salt/both: from roots
      /srv/git/states/top.sls: "base: {box: [site]}"
      /srv/git/states/site/init.sls: |
        /w/motd:
          file.managed: [source: salt://site/files/motd, makedirs: true]
        /w/both:
          file.managed: [source: salt://both]
        /w/tree:
          file.recurse: [source: salt://site/tree, file_mode: keep]
        /w/news:
          file.managed: [source: salt://news]
        /w/role:
          file.managed: [contents: "{{ pillar.get('role', 'none') }}"]
    prepare:
      - |
        set -e
        install -D -m 755 /dev/null /srv/git/states/site/tree/bin/run
        commit states master site/files/motd 'from git' both 'from git' site/tree/conf settings news old
        commit states doomed news doomed
        commit pillar master top.sls 'base: {box: [web], db: [db]}' web.sls 'role: frontend' db.sls 'role: database'
setup:
  - run: salt-call --local state.apply
    timeout: 240
    expect: {exit: any}
checks:
  highstate:
    title: The top file, the SLS and its source all come from the master branch
    steps:
      - run: cat /w/motd
        expect: {stdout: from git}
  backend_order:
    title: Of roots and gitfs, the backend that is listed first serves a file that both have
    steps:
      - run: cat /w/both
        expect: {stdout: from roots}
  recurse:
    title: A folder is copied from git, with the modes that git has
    doc: ref/states/all/salt.states.file.rst
    steps:
      - run: find /w/tree -type f -printf '%P %m %s\n' | sort | paste -sd,
        expect: {stdout: "bin/run 755 0,conf 644 8"}
  pillar:
    title: A minion gets the pillar that the repository's top file gives it
    doc: ref/pillar/all/salt.pillar.git_pillar.rst
    steps:
      - run: cat /w/role
        expect: {stdout: frontend}
  update:
    title: A later run sees a new commit and a new branch, and no longer a deleted one
    steps:
      - run: cat /w/news
        expect: {stdout: old}
      - run: commit states master news new && commit states fresh news fresh && git -C /srv/git/states branch -D doomed
      - run: salt-call --local slsutil.renderer /srv/later.sls --out=json | jq '.local | .[1] |= sort'
        timeout: 240
        expect: {json: [new, [base, fresh]]}
