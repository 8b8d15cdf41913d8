title: An SLS that is named with a trailing dot gets the same slspath and tpldir as without
issue: 63411
nodes:
  box:
    files:
      /srv/salt/app/init.sls: |
        /tmp/where:
          file.managed:
            - contents: slspath={{ slspath }} tpldir={{ tpldir }}
setup:
  - apply: app.
steps:
  - run: cat /tmp/where
    expect:
      stdout: slspath=app tpldir=app
