title: gitfs lists and serves files with pygit2 1.15 and later
issue: 67017
nodes:
  box:
    packages: [git]
    # Older releases of Salt pin a cffi that is too old for this pygit2.
    pip: ["pygit2>=1.15,<1.20", cffi]
    files:
      /etc/salt/minion: |
        fileserver_backend: [gitfs]
        gitfs_provider: pygit2
        gitfs_remotes: [file:///srv/repo]
      /srv/repo/motd: hello
    prepare:
      - cd /srv/repo && git init -qb master && git add . && git -c user.name=Ann -c user.email=ann@example.test commit -qm First
steps:
  - run: salt-call --local cp.list_master --out=json
    expect:
      json: {local: [motd]}
  - run: salt-call --local cp.get_file_str salt://motd --out=json
    expect:
      json: {local: hello}
