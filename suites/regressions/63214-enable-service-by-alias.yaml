title: service.running with enable enables a service that is named by its alias
issue: 63214
nodes:
  box:
    init: systemd
    files:
      /lib/systemd/system/app.service: |
        [Service]
        ExecStart=/bin/sleep infinity

        [Install]
        WantedBy=multi-user.target
      /srv/salt/app.sls: |
        nickname:
          service.running: [enable: true]
    prepare:
      - ln -s app.service /lib/systemd/system/nickname.service && systemctl daemon-reload
setup:
  - run: systemctl is-enabled nickname app
    expect: {exit: any, stdout: "alias\ndisabled"}
steps:
  - apply: app
  - run: systemctl is-enabled app
    expect: {stdout: enabled}
