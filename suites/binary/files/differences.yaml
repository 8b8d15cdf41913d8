title: every step prints something different on the two releases
nodes:
  box:
    files:
      /srv/pillar/top.sls: "base: {box: [app]}"
      /srv/pillar/app.sls: "nginx: {pid: /run/nginx.pid}"
      /v: |
        case $(readlink -f /opt/saltstack/salt) in *3006*) V=1;; *) V=2;; esac
steps:
  - run: '. /v; echo "Not After: 202$V-01-01 00:00:00"'
  - run: . /v; echo mask 0xffff000$V
  - run: . /v; [ $V = 1 ] && printf 'a\r\nb\r\n' || printf 'a\nb\n'
  - run: . /v; [ $V = 1 ] && printf 'a' || printf 'a\n\n\n'
  - run: . /v; [ $V = 1 ] && printf 'caf\xe9' || printf 'caf\xe8'
  - run: |
      . /v; [ $V = 1 ] && printf 'deny: all\nallow: ann\n' || printf 'allow: ann\ndeny: all\n'
  - run: |
      . /v; [ $V = 1 ] || echo "Comment: template error, unclosed tag <div> in index.html"
  - run: |
      . /v; echo '-----BEGIN RSA PRIVATE KEY-----'; [ $V = 1 ] && echo 400 root || echo 666 nobody
  - run: |
      . /v; echo "{\"web\": {\"serial\": 12345678901234567890123$V}}"
  - run: |
      . /v; echo "{\"web\": {\"pid\": $V}}"
  - run: |
      . /v; echo "Duration: $V days"
  # 3008 masks the value.
  - run: salt-call --local pillar.items 2>/dev/null
