title: The TCP transport runs inside TLS
doc: topics/transports/ssl.rst
defaults: package
nodes:
  master:
    folders:
      /usr/local/bin/tls: tools/tls.sh
    files:
      /srv/pillar/top.sls: "base: {web: [data]}"
      /srv/pillar/data.sls: "word: grüße"
      /srv/salt/word: "{{ pillar.word }}"
      /srv/salt/site.sls: |
        /tmp/word:
          file.managed: [source: salt://word, template: jinja]
    manual: [master, minion]
    prepare: ["tls issue ${{ address.master }}"]
    master:
      transport: tcp
      worker_threads: 1
      # On 3008, TLS with worker pools serves no request.
      worker_pools_enabled: false
      ssl: {certfile: /etc/tls/master.crt, keyfile: /etc/tls/master.key, ca_certs: /etc/tls/ca.crt, cert_reqs: CERT_REQUIRED}
    minion:
      id: web
      transport: tcp
      ssl: {certfile: /etc/tls/web.crt, keyfile: /etc/tls/web.key, ca_certs: /etc/tls/ca.crt, cert_reqs: CERT_REQUIRED}
setup:
  - {start: master/master, wait: false}
checks:
  client_certificates:
    title: With CERT_REQUIRED, both ports refuse a client that has no certificate, or one from another authority
    steps:
      - {run: tls await web, timeout: 120}
      - {run: tls greet, expect: {stdout: 4505 refuses 4506 refuses}}
      - {run: tls greet stranger, expect: {stdout: 4505 refuses 4506 refuses}}
      - {run: tls greet web, expect: {stdout: 4505 accepts 4506 accepts}}
  states:
    title: A minion with a certificate takes a job, and gets its pillar and a file
    steps:
      - {run: tls await web, timeout: 120}
      - {start: master/minion, timeout: 120}
      - {apply: site, timeout: 120}
      - {run: cat /tmp/word, expect: {stdout: grüße}}
