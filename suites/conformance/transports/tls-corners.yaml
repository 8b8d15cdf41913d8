title: TLS works with a master's other defaults
doc: topics/transports/ssl.rst
defaults: package
nodes:
  master:
    folders:
      /usr/local/bin/tls: tools/tls.sh
    files:
      /srv/salt/word: hello
      /srv/master.conf: |
        ssl: {certfile: /etc/tls/master.crt, keyfile: /etc/tls/master.key, ca_certs: /etc/tls/ca.crt, cert_reqs: CERT_REQUIRED}
      /srv/minion.conf: |
        ssl: {certfile: /etc/tls/web.crt, keyfile: /etc/tls/web.key, ca_certs: /etc/tls/ca.crt, cert_reqs: CERT_REQUIRED}
    manual: [master, minion]
    prepare: ["tls issue ${{ address.master }}", mkdir -p /etc/salt/master.d /etc/salt/minion.d]
    master: {transport: tcp, worker_threads: 1}
    minion: {id: web, transport: tcp}
checks:
  worker_pools:
    title: A master with TLS serves a minion when its worker pools are on, as they are by default
    since: 3008.0
    setup:
      - run: cp /srv/master.conf /etc/salt/master.d; cp /srv/minion.conf /etc/salt/minion.d
      - {start: master/master, wait: false}
    steps:
      - {run: tls await web, timeout: 120}
      - {run: salt-call cp.get_file_str salt://word --out=json, timeout: 120, expect: {json: {local: hello}}}
