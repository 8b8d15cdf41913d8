title: A relative path in file_roots is found from the current folder
issue: 66588
nodes:
  box:
    files:
      /etc/salt/minion: |
        file_roots:
          base: [./states]
      /srv/project/states/hello.sls: "greet: test.succeed_without_changes"
setup:
  - run: salt-call --local --file-root=/srv/project/states state.apply hello --out=json
    expect:
      json_at: {"local:*:result": true}
steps:
  - run: cd /srv/project && salt-call --local state.apply hello --out=json
    expect:
      json_at: {"local:*:result": true}
