title: file.directory leaves alone what lies below max_depth
issue: 55306
nodes:
  box:
    files:
      /data/near: near
      /data/a/b/c/far: far
      /srv/salt/modes.sls: |
        /data:
          file.directory:
            - dir_mode: '0755'
            - file_mode: '0600'
            - recurse: [mode]
            - max_depth: 1
setup:
  - apply: modes
  - run: stat -c %a /data/near
    expect:
      stdout: '600'
steps:
  - run: stat -c '%n %a' /data/a/b/c/far
    expect:
      stdout: /data/a/b/c/far 644
