title: The x509 states write a file anew when it differs from their arguments, and only then
doc: ref/states/all/salt.states.x509_v2.rst
defaults: package
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/record: tools/record.sh
      /usr/local/bin/outcomes: tools/outcomes.sh
      /usr/local/bin/days: tools/days.sh
    files:
      # Before 3008 the x509_v2 modules must be switched on.
      /etc/salt/minion: "features: {x509_v2: true}"
      # These states are dear, so only those in this file get all three runs.
      /srv/salt/thrice.sls: |
        new.key: {x509.private_key_managed: [name: /out/new.key, algo: ec, keysize: 384, passphrase: secret, user: ann, mode: '0440']}
        new.csr:
          x509.csr_managed:
            [name: /out/new.csr, private_key: /pki/locked.key, private_key_passphrase: secret, digest: sha384, subject: CN=new,
            subjectAltName: DNS:example.com]
        new.crl:
          x509.crl_managed:
            - name: /out/new.crl
            - signing_private_key: /pki/ca.key
            - signing_cert: /pki/ca.crt
            - revoked: [certificate: /pki/www.crt, {serial_number: 'AB:02', not_after: '2001-01-01 00:00:00'}]
            - extensions: {cRLNumber: auto}
        new.p12:
          x509.certificate_managed:
            [name: /out/new.p12, signing_private_key: /pki/ca.key, signing_cert: /pki/ca.crt, private_key: /pki/locked.key,
            private_key_passphrase: secret, subject: CN=new, encoding: pkcs12, pkcs12_passphrase: sealed, pkcs12_friendlyname: friend,
            append_certs: [/pki/ca.crt], not_before: '2020-01-02 03:04:05', not_after: '2099-06-07 08:09:10', mode: '0600']
      # Each file here exists beforehand. A state differs from its file in what its line says.
      /srv/salt/once.sls: |
        {% load_yaml as kinds %}
        key:
          function: private_key_managed
          common: {algo: ec}
          cases:
            same: {}
            algo: {algo: ed25519}
            size: {keysize: 384}
            forced: {new: true}
            encrypted: {passphrase: secret}
            der: {encoding: der}
            locked: {passphrase: wrong}
            locked_overwritten: {passphrase: wrong, overwrite: true}
            garbage: {}
        crt:
          function: certificate_managed
          common: {signing_private_key: /pki/ca.key, signing_cert: /pki/ca.crt, private_key: /pki/www.key, CN: www, days_valid: 200,
            subjectAltName: DNS:example.com, subjectKeyIdentifier: hash, authorityKeyIdentifier: keyid}
          cases:
            same: {}
            expiring: {}
            expiring_later: {days_remaining: 88}
            subject: {CN: renamed}
            key: {private_key: null, public_key: /pki/other.pub}
            authority: {signing_private_key: /pki/other.key, signing_cert: /pki/other.crt}
            extensions: {subjectAltName: DNS:example.org, keyUsage: digitalSignature, subjectKeyIdentifier: null}
            digest: {digest: sha512}
            serial: {serial_number: 99}
            der: {encoding: der}
            chain: {append_certs: [/pki/ca.crt]}
            mode: {mode: '0640'}
            garbage: {private_key: null, csr: /pki/www.csr}
            mismatch: {signing_private_key: /pki/other.key}
        csr:
          function: csr_managed
          common: {private_key: /pki/www.key, CN: www}
          cases:
            all: {private_key: /pki/other.key, CN: renamed, subjectAltName: DNS:example.org, digest: sha512, encoding: der}
        crl:
          function: crl_managed
          common: {signing_private_key: /pki/ca.key, signing_cert: /pki/ca.crt, revoked: [serial_number: 'AB:01'],
            extensions: {cRLNumber: auto}}
          cases:
            expiring: {days_valid: 40}
            never_renewed: {days_remaining: 0}
            revoked: {days_remaining: 28, revoked: [{serial_number: 'AB:02', not_after: '2001-01-01 00:00:00'}], include_expired: true,
              digest: sha512, encoding: der}
        {% endload %}
        {% for suffix, kind in kinds.items() %}
        {% for case, arguments in kind.cases.items() %}
        {{ case }}.{{ suffix }}:
          x509.{{ kind.function }}:
            - name: /out/{{ case }}.{{ suffix }}
            {% for key, value in dict(kind.common, **arguments).items() %}
            - {{ key }}: {{ value | json }}
            {% endfor %}
        {% endfor %}
        {% endfor %}
        tidy.pem: {x509.pem_managed: [name: /out/tidy.pem, text: {{ salt.file.read('/pki/www.crt').strip().replace('\n', ' ') | json }}, mode: '0640']}
        wrong.pem: {x509.pem_managed: [name: /out/wrong.pem, text: just words]}
    prepare:
      - |
        set -e; mkdir /pki /out; cd /pki
        for name in ca www other locked; do
          openssl genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-256 -out $name.key
          openssl pkey -in $name.key -pubout -out $name.pub
        done
        openssl pkey -in locked.key -aes256 -passout pass:secret -out new && mv new locked.key
        for name in ca other; do openssl req -x509 -key $name.key -subj /CN=$name -days 999 -out $name.crt; done
        openssl req -new -key www.key -subj /CN=www -addext subjectAltName=DNS:example.com -out www.csr
        issue() { openssl x509 -req -in www.csr -CA ca.crt -CAkey ca.key -copy_extensions copy -days $1 \
          -extfile <(printf 'subjectKeyIdentifier=hash\nauthorityKeyIdentifier=keyid\n') -out $2; }
        issue 91 www.crt; issue 89 /out/expiring.crt; issue 89 /out/expiring_later.crt
        printf 'R\t990101000000Z\t200101000000Z\tAB01\tunknown\t/CN=old\n' >index; echo 07 >number
        printf '[own]\ndatabase=index\ncrlnumber=number\n' >ca.conf
        openssl ca -config ca.conf -name own -gencrl -cert ca.crt -keyfile ca.key -md sha256 -crldays 29 -out ca.crl
        for name in same algo size forced encrypted der; do install -m 400 www.key /out/$name.key; done
        for name in locked locked_overwritten; do install -m 400 locked.key /out/$name.key; done
        for name in same subject key authority extensions digest serial der chain mode mismatch; do cp www.crt /out/$name.crt; done
        for name in expiring never_renewed revoked; do cp ca.crl /out/$name.crl; done
        cp www.csr /out/all.csr; echo garbage | tee /out/garbage.key >/out/garbage.crt
        cp -a /out /before
setup:
  - run: |
      record dry thrice test=True
      diff -r /before /out >/tmp/after-dry.txt
      record first thrice,once
      record second thrice
    timeout: 600
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run writes nothing, and a second run finds nothing to do
    steps:
      - run: test ! -s /tmp/after-dry.txt && outcomes new.{key,csr,crl,p12}
        expect: {json_at: {'*': pending changed unchanged}}
  new_key:
    title: A new key has its size, passphrase, owner and mode
    steps:
      - run: cd /out; stat -c '%U %a' new.key; head -1 new.key; openssl pkey -in new.key -passin pass:secret -noout -text | head -1
        expect: {stdout: "ann 440\n-----BEGIN ENCRYPTED PRIVATE KEY-----\nPrivate-Key: (384 bit)"}
  new_request:
    title: A new request has its key, digest, subject and extensions
    steps:
      - run: openssl req -in /out/new.csr -noout -pubkey | diff - /pki/locked.pub && openssl req -in /out/new.csr -noout -text
        expect: {contains: ["Subject: CN = new", DNS:example.com, ecdsa-with-SHA384]}
  new_list:
    title: A new CRL revokes its certificates, leaves out expired ones, is number 1, and lasts 100 days
    steps:
      - run: cat /pki/ca.crt /out/new.crl | openssl verify -CAfile /dev/stdin -crl_check /pki/www.crt
        expect: {exit: nonzero, contains: certificate revoked}
      - run: openssl crl -in /out/new.crl -noout -crlnumber; days /out/new.crl; openssl crl -in /out/new.crl -noout -text | grep -c Serial
        expect: {stdout: "crlNumber=0x01\n100\n1"}
  new_bundle:
    title: A new PKCS12 file has its key, chain, name, dates and mode
    steps:
      - run: |
          stat -c mode=%a /out/new.p12
          openssl pkcs12 -in /out/new.p12 -passin pass:sealed -noenc | tee /tmp/bundle.pem
          openssl x509 -in /tmp/bundle.pem -noout -dates
          openssl pkey -in /tmp/bundle.pem -pubout | diff - /pki/locked.pub
        expect:
          contains:
            [mode=600, "friendlyName: friend", subject=CN = new, subject=CN = ca, "notBefore=Jan  2 03:04:05 2020", "notAfter=Jun  7 08:09:10 2099"]
  left_alone:
    title: A file that is right stays, even if it was issued for another span than days_valid
    steps:
      - run: for file in same.{key,crt} expiring_later.crt never_renewed.crl; do cmp /{before,out}/$file || exit; done; cat /tmp/first.json
        expect:
          exact: true
          json_at: {'same.*:result': true, 'same.*:changes': {}, 'expiring_later.crt:result': true, 'never_renewed.crl:result': true}
  key_replaced:
    title: A key is replaced if its algorithm or size is wrong, or with new
    steps:
      - run: cd /out; ! cmp -s forced.key /pki/www.key && for name in algo size forced; do openssl pkey -in $name.key -noout -text | head -1; done
        expect: {stdout: "ED25519 Private-Key:\nPrivate-Key: (384 bit)\nPrivate-Key: (256 bit)"}
  key_rewritten:
    title: A key that only lacks its passphrase or encoding stays the same key
    steps:
      - run: |
          set -e; cd /out
          grep ENCRYPTED encrypted.key
          openssl pkey -in encrypted.key -passin pass:secret -pubout | diff - /pki/www.pub
          openssl asn1parse -inform der -in der.key -noout
          openssl pkey -inform der -in der.key -pubout | diff - /pki/www.pub
  key_protected:
    title: A key file that cannot be read is replaced only with overwrite
    steps:
      - run: cmp /{before,out}/locked.key && cmp /{before,out}/garbage.key && cat /tmp/first.json
        expect: {json_at: {'locked.key:result': false, 'garbage.key:result': false, 'locked_overwritten.key:result': true}}
      - run: openssl pkey -in /out/locked_overwritten.key -passin pass:wrong -noout
  certificate_expiring:
    title: By default a certificate is renewed once fewer than 90 days are left
    steps:
      - run: days /out/{expiring,same}.crt
        expect: {stdout: 200 91}
  certificate_reasons:
    title: The changes say why a certificate was issued anew
    steps:
      - run: cat /tmp/first.json
        expect:
          exact: true
          json_at:
            'expiring.crt:changes': {expiration: true}
            'subject.crt:changes': {subject_name: CN=renamed}
            'key.crt:changes:private_key': true
            'authority.crt:changes:signing_private_key': true
            'authority.crt:changes:issuer_name': CN=other
            'extensions.crt:changes': {extensions: {added: [keyUsage], changed: [subjectAltName], removed: [subjectKeyIdentifier]}}
            'digest.crt:changes': {digest: sha512}
            'serial.crt:changes': {serial_number: 99}
  certificate_reissued:
    title: A certificate follows a change of subject, key, authority, extensions, digest or serial number
    steps:
      - run: |
          set -e; cd /out
          show() { openssl x509 -noout -in "$@"; }
          show key.crt -pubkey | diff - /pki/other.pub
          openssl verify -CAfile /pki/other.crt authority.crt
          show subject.crt -subject; show serial.crt -serial; show extensions.crt -ext subjectAltName; show digest.crt -text
        expect: {contains: [subject=CN = renamed, serial=63, DNS:example.org, ecdsa-with-SHA512]}
  certificate_rewritten:
    title: Another encoding, chain or mode does not issue a new certificate
    steps:
      - run: |
          set -e; cd /out
          openssl x509 -in /pki/www.crt -outform der | cmp - der.crt
          cat /pki/{www,ca}.crt | diff -B - chain.crt
          cmp mode.crt /pki/www.crt
          stat -c %a mode.crt
        expect: {stdout: "640"}
  certificate_over_garbage:
    title: A file that is no certificate is replaced, here from a request
    steps:
      - run: openssl x509 -in /out/garbage.crt -noout -pubkey | diff - /pki/www.pub
  wrong_signing_key:
    title: A signing key that does not belong to signing_cert fails the state, and the file stays
    steps:
      - run: cmp /{before,out}/mismatch.crt && cat /tmp/first.json
        expect: {json: {mismatch.crt: {result: false, comment: Signing private key does not match the certificate's public key}}}
  request_reissued:
    title: A request follows a change of key, subject, extensions, digest and encoding
    steps:
      - run: cat /tmp/first.json
        expect:
          json_at:
            'all.csr:changes': {private_key: true, subject_name: CN=renamed, digest: sha512, encoding: der, extensions: {changed: [subjectAltName]}}
      - run: openssl req -inform der -in /out/all.csr -noout -text
        expect: {contains: ["Subject: CN = renamed", DNS:example.org, ecdsa-with-SHA512]}
  list_expiring:
    title: By default a CRL is renewed once fewer than 30 days are left, and takes the next number
    steps:
      - run: days /out/expiring.crl; openssl crl -in /out/expiring.crl -noout -crlnumber
        expect: {stdout: "40\ncrlNumber=0x08"}
  list_reissued:
    title: A CRL follows a change of its entries, digest and encoding
    steps:
      - run: cat /tmp/first.json
        expect:
          exact: true
          json_at: {'revoked.crl:changes': {digest: sha512, encoding: der, revocations: {added: ["AB:02"], changed: [], removed: ["AB:01"]}}}
      - run: openssl crl -inform der -in /out/revoked.crl -noout -text
        expect: {contains: ["Serial Number: AB02", ecdsa-with-SHA512], lacks: AB01}
  pem_managed:
    title: pem_managed writes well-formed PEM, and refuses other text
    steps:
      - run: diff /out/tidy.pem /pki/www.crt && test ! -e /out/wrong.pem && stat -c %a /out/tidy.pem && jq '."wrong.pem".result' /tmp/first.json
        expect: {stdout: "640\nfalse"}
