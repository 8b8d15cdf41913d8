title: The formula installs nginx, starts it, and reloads it when its config changes
defaults: package
nodes:
  master:
    master: {}
    folders: {/srv/salt: formula}
  web:
    minion: {}
    init: systemd
    installable: [nginx-light]
steps:
  - apply: nginx
    node: web
    timeout: 240
    expect: {changed: [nginx-package, nginx-site, nginx-service], idempotent: true}
  - run: curl -fsS web:8080
    within: 20
    expect: {stdout: Hello from web}
  - run: cat /run/nginx.pid
    node: web
    save: PID
  - apply: nginx
    node: web
    pillar: {nginx: {greeting: Welcome}}
    expect: {changed: [nginx-site, nginx-service]}
  - run: curl -fsS web:8080
    within: 20
    expect: {stdout: Welcome from web}
  # A reload keeps the process, where a restart would not.
  - run: cat /run/nginx.pid
    node: web
    expect: {stdout: "${{ PID }}"}
