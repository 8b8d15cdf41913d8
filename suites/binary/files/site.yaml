title: Servers, shared folders, addresses, IPv6 and salt-api work as the docs say
ipv6: true
defaults: package
nodes:
  master:
    master: {}
    api: true
    shared: /srv/common
    files: {/tmp/peer: "${{ address.db }}"}
  db:
    shared: [/srv/common/]
    services:
      www: {run: "cd /srv; python3 -m http.server --bind :: 8080; :", port: 8080, user: nobody}
      later: {run: sleep 900}
    manual: later
  other: {}
steps:
  - run: cat /tmp/peer; echo shared >/srv/common/note
    expect: {stdout: "${{ address.db }}"}
  - run: curl -fsS4 db:8080/common/note ${{ address.db }}:8080/common/note; curl -fsS6 db:8080/common/note
    expect: {stdout: "shared\nshared\nshared"}
  - {run: test ! -e /srv/common, node: other}
  - log: db/www
    expect: {contains: ["${{ address.master }} - -", "fd00:5a17::"]}
  - {processes: db/www, expect: {owners: nobody}}
  - {processes: db/later, expect: {running: false}}
  - stop: db/www
  - {run: curl -sS db:8080, expect: {exit: 7}}
  - start: db/www
  - kill: db/www
  - restart: db/www
  - cut: [master, db]
  - {run: curl -sS6 -m 1 db:8080, expect: {exit: 28}}
  - heal: [master, db]
  - readdress: db
  - run: curl -fsS6 db:8080/common/note ; curl -fsS ${{ address.db }}:8080/common/note
    expect: {stdout: "shared\nshared"}
  - restart: master/api
  - {run: "curl -fsS master:8000", node: db, expect: {json: {return: Welcome}}}
  - run: |
      getent passwd salt | cut -d : -f 7
      stat -c '%n %U %a' /var/log/salt{,/master,/key,/api} /var/cache/salt/master/{jobs,proc}
    expect:
      stdout: |
        /usr/sbin/nologin
        /var/log/salt root 755
        /var/log/salt/master salt 640
        /var/log/salt/key salt 640
        /var/log/salt/api salt 640
        /var/cache/salt/master/jobs salt 755
        /var/cache/salt/master/proc salt 755
