title: A self-signed certificate in PKCS#12 form holds its private key
issue: 69319
nodes:
  box:
    minion:
      features: {x509_v2: true}
    manual: [minion]
    prepare:
      - mkdir -p /srv/pki
      - openssl genrsa -out /srv/pki/web.key 2048
steps:
  - run: >-
      salt-call --local x509.create_certificate signing_private_key=/srv/pki/web.key CN=web days_valid=30
      encoding=pkcs12 pkcs12_passphrase=sesame path=/srv/pki/web.p12
  - run: |
      set -e
      cd /srv/pki
      openssl pkcs12 -in web.p12 -passin pass:sesame -nodes -out web.pem
      diff <(openssl pkey -in web.pem) <(openssl pkey -in web.key)
      openssl x509 -in web.pem -noout -subject -nameopt RFC2253
    expect:
      stdout: subject=CN=web
