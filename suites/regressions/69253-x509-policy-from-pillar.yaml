title: x509.certificate_managed signs under a policy that comes from the pillar
issue: 69253
nodes:
  box:
    minion:
      features: {x509_v2: true}
    manual: [minion]
    files:
      /srv/pillar/top.sls: |
        base:
          '*': [ca]
      /srv/pillar/ca.sls: |
        x509_signing_policies:
          host:
            - signing_private_key: /srv/pki/ca.key
            - signing_private_key_passphrase: sesame
            - signing_cert: /srv/pki/ca.crt
      /srv/salt/cert.sls: |
        /srv/pki/web.crt:
          x509.certificate_managed:
            - signing_policy: host
            - signing_private_key: /srv/pki/ca.key
            - private_key: /srv/pki/web.key
            - CN: web
            - days_valid: 30
            - days_remaining: 7
    prepare:
      - mkdir -p /srv/pki
      - openssl genrsa -out /srv/pki/web.key 2048
      - openssl req -x509 -newkey rsa:2048 -passout pass:sesame -subj /CN=test-ca -keyout /srv/pki/ca.key -out /srv/pki/ca.crt
steps:
  - run: salt-call --local state.apply cert
  - run: openssl verify -CAfile /srv/pki/ca.crt -verify_hostname web /srv/pki/web.crt
