title: A service restarts with its changed unit file, though the same run has already looked at the service
issue: 66864
nodes:
  box:
    init: systemd
    files:
      /etc/systemd/system/app.service: |
        [Service]
        ExecStart=/bin/sleep 1000
      /srv/salt/app.sls: |
        before:
          service.running: [name: app]
        unit:
          file.replace:
            - name: /etc/systemd/system/app.service
            - pattern: sleep 1000
            - repl: sleep 2000
            - backup: false
        after:
          service.running: [name: app, watch: [file: unit]]
    prepare: [systemctl start app]
steps:
  - apply: app
    expect: {changed: [unit, after], order: [before, unit, after]}
  - run: ps -o args= -p "$(systemctl show -P MainPID app)"
    expect: {stdout: /bin/sleep 2000}
