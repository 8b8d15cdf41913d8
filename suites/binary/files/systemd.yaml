title: Under systemd, Salt's daemons are its own units, and the steps that name a daemon work
nodes:
  master: {master: {}}
  web:
    init: systemd
    minion: {}
    args: {minion: [--log-file-level, info]}
    files: {/tmp/kept: x}
    prepare: ['[ "$(systemctl is-active salt-minion)" = inactive ]']
steps:
  - run: |
      cat /proc/1/comm /tmp/kept; echo
      systemctl is-system-running; systemctl is-enabled salt-minion
      systemctl show --value -p Type salt-minion
    node: web
    within: 30
    expect: {stdout: "systemd\nx\nrunning\nenabled\nnotify"}
  # These are Docker's default capabilities, which lack SYS_ADMIN.
  - run: grep -h CapBnd /proc/1/status /proc/self/status | uniq
    node: web
    expect: {stdout: "CapBnd:\t00000000a80425fb"}
  - {log: web/minion, expect: {contains: "[INFO "}}
  - stop: web/minion
  - {run: systemctl is-active --quiet salt-minion, node: web, expect: {exit: 3}}
  - start: web/minion
  - kill: web/minion
  - {processes: web/minion, expect: {running: false}}
  # The lab follows a unit that something else has started.
  - {run: systemctl start salt-minion, node: web}
  - {processes: web/minion, expect: {owners: root}}
  - freeze: web
  - thaw: web
  - restart: web/minion
  - {run: salt web service.status salt-minion -t 30 --out=json, expect: {json: {web: true}}}
  - {signal: web/minion, send: TERM}
  - {processes: web/minion, within: 60, expect: {running: false}}
