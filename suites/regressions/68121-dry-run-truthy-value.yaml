title: A dry run with test=1 leaves a file's mode alone
issue: 68121
nodes:
  box:
    files:
      /etc/app.conf: port=80
      /srv/salt/app.sls: |
        /etc/app.conf:
          file.managed:
            - mode: '0600'
            - replace: false
setup:
  - run: salt-call --local state.apply app test=1 --out=json
    expect:
      json_at:
        'local:*:changes': {mode: '0600'}
steps:
  - run: stat -c '%n %a' /etc/app.conf
    expect:
      stdout: /etc/app.conf 644
