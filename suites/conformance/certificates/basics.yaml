title: The x509 states build a small certificate authority
doc: ref/states/all/salt.states.x509_v2.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/record: tools/record.sh
      /usr/local/bin/outcomes: tools/outcomes.sh
      /usr/local/bin/days: tools/days.sh
    files:
      # Before 3008 the x509_v2 modules must be switched on.
      /etc/salt/minion: "features: {x509_v2: true}"
      /srv/salt/pki.sls: |
        key: {x509.private_key_managed: [name: /pki/www.key]}
        authority:
          x509.certificate_managed:
            - name: /pki/ca.crt
            - signing_private_key: /pki/ca.key
            - CN: Example CA
            - basicConstraints: critical, CA:true
            - days_valid: 3650
        server:
          x509.certificate_managed:
            - name: /pki/www.crt
            - private_key: /pki/www.key
            - signing_private_key: /pki/ca.key
            - signing_cert: /pki/ca.crt
            - CN: www.example.com
            - subjectAltName: [DNS:example.com]
        expiring:
          x509.certificate_managed: [name: /pki/old.crt, signing_private_key: /pki/ca.key, CN: old, days_remaining: 7, days_valid: 50]
    prepare:
      - mkdir /pki && openssl genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-256 -out /pki/ca.key
      - openssl req -new -key /pki/ca.key -subj /CN=old | openssl x509 -req -key /pki/ca.key -days 5 -out /pki/old.crt
setup:
  - run: |
      sha256sum /pki/* >/tmp/before.txt
      record dry pki test=True
      sha256sum /pki/* >/tmp/after-dry.txt
      record first pki
      sha256sum /pki/* >/tmp/after-first.txt
      record second pki
    timeout: 300
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run writes no key and no certificate
    steps:
      - run: diff /tmp/before.txt /tmp/after-dry.txt && outcomes key authority server expiring
        expect: {json_at: {'*': pending changed unchanged}}
  private_key:
    title: A key is RSA with 2048 bits, and only its owner may read it
    steps:
      - run: stat -c %a /pki/www.key; openssl rsa -in /pki/www.key -noout -text | head -1
        expect: {stdout: "400\nPrivate-Key: (2048 bit, 2 primes)"}
  chain:
    title: The server's certificate is good for its name under the new authority
    steps:
      - run: openssl verify -CAfile /pki/ca.crt -verify_hostname example.com /pki/www.crt
      - run: openssl x509 -in /pki/www.crt -noout -subject -issuer
        expect: {stdout: "subject=CN = www.example.com\nissuer=CN = Example CA"}
  matching_key:
    title: The certificate is issued for the given key
    steps:
      - run: diff <(openssl x509 -in /pki/www.crt -noout -pubkey) <(openssl pkey -in /pki/www.key -pubout) && test -s /pki/www.crt
  validity:
    title: A certificate lasts days_valid, or else 365 days
    steps:
      - run: days /pki/{ca,www}.crt
        expect: {stdout: 3650 365}
  renewal:
    title: A certificate with less than days_remaining left is renewed
    steps:
      - run: days /pki/old.crt
        expect: {stdout: "50"}
  second_run:
    title: A second run leaves every file as it is
    steps:
      - run: sha256sum -c /tmp/after-first.txt
        expect: {contains: "/pki/www.crt: OK"}
