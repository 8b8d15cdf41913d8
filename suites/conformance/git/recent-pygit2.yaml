title: gitfs works with pygit2 1.21, as with any release from 1.19.2 on
doc: topics/tutorials/gitfs.rst
defaults: package
nodes:
  box:
    packages: [git]
    pip: [pygit2==1.21.1]
    folders:
      /usr/local/bin/commit: tools/commit.sh
    files:
      /etc/salt/minion: "{fileserver_backend: [gitfs], gitfs_provider: pygit2, gitfs_remotes: [file:///srv/git/site]}"
    prepare:
      - commit site master motd hello
checks:
  serves:
    steps:
      - run: salt-call --local cp.get_file_str salt://motd --out=json
        expect: {json: {local: hello}}
