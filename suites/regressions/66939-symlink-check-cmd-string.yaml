title: The check_cmd of file.symlink may be one string
issue: 66939
nodes:
  box:
    files:
      /srv/salt/links.sls: |
        as-list:
          file.symlink:
            - name: /tmp/first
            - target: /etc/passwd
            - check_cmd: [test -L /tmp/first]
        as-string:
          file.symlink:
            - name: /tmp/second
            - target: /etc/passwd
            - check_cmd: test -L /tmp/second
        wrong-string:
          file.symlink:
            - name: /tmp/third
            - target: /etc/passwd
            - check_cmd: test -d /tmp/third
steps:
  - apply: links
    expect:
      failed: [wrong-string]
