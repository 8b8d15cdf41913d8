title: x509.certificate_managed puts a copy of the certificate in copypath
issue: 68828
nodes:
  box:
    minion:
      features: {x509_v2: true}
    manual: [minion]
    files:
      /srv/salt/cert.sls: |
        /srv/pki/web.crt:
          x509.certificate_managed:
            - signing_private_key: /srv/pki/web.key
            - CN: web
            - days_valid: 30
            - days_remaining: 7
            - copypath: /srv/pki/issued
            - prepend_cn: true
    prepare:
      - mkdir -p /srv/pki/issued
      - openssl genrsa -out /srv/pki/web.key 2048
setup:
  - run: salt-call --local state.apply cert
  - run: openssl x509 -in /srv/pki/web.crt -noout
steps:
  - run: diff /srv/pki/web.crt /srv/pki/issued/web-*.crt
