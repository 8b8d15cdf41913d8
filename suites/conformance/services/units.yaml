title: Salt's daemons work as the systemd units that come with them
doc: faq.rst
defaults: package
nodes:
  box:
    init: systemd
    master: {worker_threads: 1, timeout: 30, gather_job_timeout: 2}
    minion: {id: web}
    files:
      /srv/salt/reconfigure.sls: |
        /etc/salt/minion.d/site.conf:
          file.managed: [contents: 'grains: {site: north}', makedirs: true]
        restart:
          cmd.run:
            - name: salt-call --local service.restart salt-minion
            - bg: true
            - onchanges: [file: /etc/salt/minion.d/site.conf]
# systemd gives a unit a new invocation id at each start.
x-note-start: &note-start {run: systemctl show --value -p InvocationID salt-minion, save: BEFORE}
x-restarted: &restarted
  run: systemctl show -p InvocationID,ActiveState salt-minion
  within: 60
  expect: {contains: ActiveState=active, lacks: "${{ BEFORE }}"}
x-answers: &answers {run: salt -t 3 web test.ping --out=json, within: 90, expect: {json: {web: true}}}
checks:
  master_account:
    title: The master's unit names no account, and all its processes still belong to the configured one
    doc: ref/configuration/nonroot.rst
    steps:
      - run: systemctl show -p User,ActiveState salt-master | sort
        expect: {stdout: "ActiveState=active\nUser="}
      - {processes: box/master, expect: {owners: salt}}
  restart_from_master:
    title: service.restart of the minion's own unit returns, and the minion comes back
    doc: ref/modules/all/salt.modules.systemd_service.rst
    setup: [*note-start]
    steps:
      - {run: salt web service.restart salt-minion --out=json, expect: {json: {web: true}}}
      - *restarted
      - *answers
  restart_from_state:
    title: A state run that restarts the minion in the background returns, and the minion comes back with its new config
    setup: [*note-start]
    steps:
      - {apply: reconfigure, expect: {changed: [/etc/salt/minion.d/site.conf, restart]}}
      - *restarted
      - {run: salt -t 3 web grains.get site --out=json, within: 90, expect: {json: {web: north}}}
  stop:
    title: A stop of the units leaves no process, even that of a job which still runs
    setup:
      # Before 3008 a minion waits for its jobs until systemd ends it, which by default takes 90 s.
      - run: |
          set -e
          mkdir -p /run/systemd/system/salt-minion.service.d
          printf '[Service]\nTimeoutStopSec=10\n' >/run/systemd/system/salt-minion.service.d/soon.conf
          systemctl daemon-reload
      - run: salt --async web cmd.run 'sleep 86400'
      - {run: pgrep -x sleep -a, within: 60, expect: {contains: sleep 86400}}
    steps:
      - run: systemctl stop salt-minion salt-master
      - {run: systemctl show --value -p Result salt-master, expect: {stdout: success}}
      - {run: pgrep -x sleep -a, expect: {exit: any, lacks: sleep 86400}}
      - {processes: box/minion, expect: {running: false}}
      - {processes: box/master, expect: {running: false}}
