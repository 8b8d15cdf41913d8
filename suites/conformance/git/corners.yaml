title: gitfs takes each kind of remote, and serves each kind of file
doc: topics/tutorials/gitfs.rst
defaults: package
nodes:
  box:
    packages: [git]
    services:
      git: {run: git daemon --export-all --base-path=/srv/git, port: 9418}
    folders:
      /usr/local/bin/commit: tools/commit.sh
    files:
      /etc/salt/minion: "fileserver_backend: [gitfs]"
    prepare:
      - |
        set -e
        mkdir -p /srv/git/site /etc/salt/minion.d; cd /srv/git/site
        head -c 1500000 /dev/urandom >binary
        python3 -c 'open("text", "wb").write(b"x" * 4097 + "\u00e9".encode() * 750000)'
        commit site master motd hello
checks:
  git_protocol:
    title: A remote may have a git:// URL
    setup:
      - run: git ls-remote git://box/site
        expect: {contains: refs/heads/master}
    steps:
      - run: |
          echo 'gitfs_remotes: [git://box/site]' >/etc/salt/minion.d/remote.conf
          salt-call --local cp.get_file_str salt://motd --out=json
        expect: {json: {local: hello}}
  large_binary:
    title: A binary file of several chunks arrives whole from a file:// remote
    steps:
      - run: |
          echo 'gitfs_remotes: [file:///srv/git/site]' >/etc/salt/minion.d/remote.conf
          salt-call --local cp.get_file salt://binary /tmp/binary && cmp /srv/git/site/binary /tmp/binary
  large_text:
    title: A UTF-8 file arrives whole, though a chunk ends within a character
    steps:
      - run: |
          echo 'gitfs_remotes: [file:///srv/git/site]' >/etc/salt/minion.d/remote.conf
          salt-call --local cp.get_file salt://text /tmp/text && cmp /srv/git/site/text /tmp/text
