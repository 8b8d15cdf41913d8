title: The x509 module makes and reads keys, certificates, requests and revocation lists
doc: ref/modules/all/salt.modules.x509_v2.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/days: tools/days.sh
    files:
      # Before 3008 the x509_v2 modules must be switched on.
      /etc/salt/minion: |
        features: {x509_v2: true}
        x509_signing_policies:
          strict: [signing_cert: /pki/ca.crt, days_valid: 9, O: Forced, basicConstraints: 'CA:false']
          merging: {subject: {O: Forced}}
          appending: {subject: [O=Forced]}
          shadowed: {days_valid: 1}
      /srv/pillar/top.sls: "base: {'*': [policies]}"
      /srv/pillar/policies.sls: "x509_signing_policies: {shadowed: {days_valid: 2}}"
      /srv/calls.sls: |
        {% set x509 = salt.x509 %}
        {% load_yaml as keys %}
        default: {}
        rsa: {keysize: 3072}
        ec: {algo: ec}
        ec384: {algo: ec, keysize: 384}
        ec521: {algo: ec, keysize: 521}
        ed25519: {algo: ed25519}
        ed448: {algo: ed448}
        locked: {algo: ec, passphrase: secret}
        der: {algo: ec, encoding: der}
        pkcs12: {algo: ec, encoding: pkcs12, passphrase: secret}
        {% endload %}
        {% for name, arguments in keys.items() %}
        {% do x509.create_private_key(path='/out/' ~ name ~ '.key', **arguments) %}
        {% endfor %}

        {% load_yaml as certificates %}
        default: {}
        self_signed: {signing_cert: null}
        dated: {not_before: '2030-01-02 03:04:05', not_after: '2031-06-07 08:09:10', days_valid: 3, serial_number: 4660}
        digest: {digest: sha512, days_valid: 3, serial_number: 'AB:CD'}
        named: {CN: cn, C: US, ST: st, L: l, STREET: street, O: o, OU: ou, MAIL: a@example.com, SN: sn, GN: gn, UID: uid, SERIALNUMBER: '7'}
        subject_text: {subject: 'CN=a,O=b,C=US'}
        subject_list: {subject: [CN=a, O=b, C=US]}
        subject_mapping: {subject: {CN: a, O: b, C: US}}
        from_private: {private_key: /pki/locked.key, private_key_passphrase: secret, public_key: /pki/other.pub}
        from_public: {private_key: null, public_key: /pki/other.pub, csr: /pki/www.csr}
        from_request: {private_key: null, csr: /pki/www.csr, keyUsage: digitalSignature}
        locked_signer: {signing_cert: null, signing_private_key: /pki/locked.key, signing_private_key_passphrase: secret}
        der: {encoding: der}
        pkcs7_pem: {encoding: pkcs7_pem, append_certs: [/pki/ca.crt]}
        pkcs7_der: {encoding: pkcs7_der}
        pkcs12: {encoding: pkcs12, pkcs12_passphrase: secret, pkcs12_friendlyname: friend, append_certs: [/pki/ca.crt]}
        pkcs12_compat: {encoding: pkcs12, pkcs12_passphrase: secret, pkcs12_encryption_compat: true}
        copied: {copypath: /out/copies, serial_number: 17}
        copied_with_name: {copypath: /out/copies, serial_number: 18, prepend_cn: true}
        replaced: {}
        kept: {overwrite: false}
        strict: {signing_policy: strict, signing_cert: null, days_valid: 900, O: Wanted, basicConstraints: 'CA:true'}
        strict_subject: {signing_policy: strict, subject: 'CN=sneaky,O=Wanted'}
        merging: {signing_policy: merging, subject: {CN: a, O: Wanted}}
        appending: {signing_policy: appending, subject: [CN=a]}
        shadowed: {signing_policy: shadowed}
        as_text:
          basicConstraints: critical, CA:TRUE, pathlen:1
          keyUsage: critical, digitalSignature, keyCertSign, cRLSign
          extendedKeyUsage: serverAuth, clientAuth
          subjectAltName: email:me@example.com,DNS:example.com,IP:192.0.2.1,URI:https://example.com/a
          crlDistributionPoints: URI:http://example.com/a.crl
          certificatePolicies: critical, 1.2.4.5
          nameConstraints: critical,permitted;IP:192.0.2.0/255.255.255.0,excluded;email:.com
        as_data:
          basicConstraints: {critical: true, ca: true, pathlen: 1}
          keyUsage: [critical, digitalSignature, keyCertSign, cRLSign]
          extendedKeyUsage: [serverAuth, clientAuth]
          subjectAltName: [email:me@example.com, dns: example.com, IP:192.0.2.1, uri: https://example.com/a]
          crlDistributionPoints: [fullname: URI:http://example.com/a.crl]
          certificatePolicies: {critical: true, 1.2.4.5: https://example.com/cps}
          nameConstraints: {critical: true, permitted: [IP:192.0.2.0/24], excluded: [email:.com]}
        rare:
          subjectKeyIdentifier: hash
          authorityKeyIdentifier: keyid:always
          issuerAltName: DNS:ca.example.com
          authorityInfoAccess: OCSP;URI:http://ocsp.example.com/,caIssuers;URI:http://example.com/ca.cer
          policyConstraints: requireExplicitPolicy:3,inhibitPolicyMapping:1
          inhibitAnyPolicy: 2
          noCheck: true
          tlsfeature: status_request
          keyUsage: keyEncipherment, keyAgreement, dataEncipherment, nonRepudiation
          basicConstraints: CA:false
        {% endload %}
        {% set signer = {'signing_private_key': '/pki/ca.key', 'signing_cert': '/pki/ca.crt'} %}
        {% for name, arguments in certificates.items() %}
        {% set common = dict(signer, private_key='/pki/www.key', CN='www', path='/out/' ~ name ~ '.crt') %}
        {% do x509.create_certificate(**dict(common, **arguments)) %}
        {% endfor %}

        {% do salt.file.write('/out/chain.crt', x509.create_certificate(private_key='/pki/www.key', CN='www', append_certs=['/pki/ca.crt'], **signer)) %}

        {% do x509.create_csr('/pki/locked.key', 'secret', 'sha384', path='/out/full.csr', CN='www', subjectAltName='DNS:example.com') %}
        {% do x509.create_csr('/pki/www.key', encoding='der', path='/out/der.csr', subject='CN=a,O=b') %}

        {% load_yaml as revoked %}
        - {certificate: /pki/www.crt, revocation_date: '2020-01-02 03:04:05', extensions: {CRLReason: keyCompromise}}
        - {serial_number: 'AB:01', extensions: {invalidityDate: '2019-01-01 00:00:00'}}
        - {serial_number: 'AB:02', not_after: '2001-01-01 00:00:00'}
        {% endload %}
        {% do x509.create_crl(revoked=revoked, path='/out/default.crl', **signer) %}
        {% do x509.create_crl(revoked=revoked, path='/out/full.crl', include_expired=true, days_valid=4, digest='sha384',
            extensions={'cRLNumber': 12, 'authorityKeyIdentifier': 'keyid'}, **signer) %}
        {% do x509.create_crl(revoked=[], path='/out/der.crl', encoding='der', **signer) %}

        certificate: {{ x509.read_certificate('/pki/www.crt') | json }}
        certificates: {{ x509.read_certificates('/pki/[cw]*.crt') | json }}
        request: {{ x509.read_csr('/pki/www.csr') | json }}
        list: {{ x509.read_crl('/out/full.crl') | json }}
        sizes: [{{ x509.get_private_key_size('/out/rsa.key') }}, {{ x509.get_private_key_size('/pki/locked.key', 'secret') }}]
        public_keys:
          {% for source in ['www.key', 'www.crt', 'www.csr', 'www.pub'] %}
          - {{ x509.get_public_key('/pki/' ~ source) | trim | json }}
          {% endfor %}
        expiry:
          now: {{ x509.expires('/pki/www.crt') }}
          early: {{ x509.expires('/pki/www.crt', 9) }}
          late: {{ x509.expires('/pki/www.crt', 11) }}
          will: {{ x509.will_expire('/pki/www.crt', 11) | json }}
          will_not: {{ x509.will_expire('/pki/www.crt', 9) | json }}
          valid: {{ x509.expired('/pki/www.crt') | json }}
          expired: {{ x509.expired('/pki/past.crt') | json }}
        genuine:
          key: {{ x509.verify_private_key('/pki/www.key', '/pki/www.crt') }}
          locked_key: {{ x509.verify_private_key('/pki/locked.key', '/pki/locked.pub', 'secret') }}
          signature: {{ x509.verify_signature('/pki/www.crt', '/pki/ca.crt') }}
          self_signed: {{ x509.verify_signature('/pki/ca.crt') }}
          list: {{ x509.verify_crl('/out/full.crl', '/pki/ca.crt') }}
        foreign:
          key: {{ x509.verify_private_key('/pki/other.key', '/pki/www.crt') }}
          signature: {{ x509.verify_signature('/pki/www.crt', '/pki/other.pub') }}
          self_signed: {{ x509.verify_signature('/pki/www.crt') }}
          list: {{ x509.verify_crl('/out/full.crl', '/pki/www.crt') }}
        encoded:
          certificate: {{ x509.encode_certificate('/pki/www.crt', 'der') | json }}
          request: {{ x509.encode_csr('/pki/www.csr', 'der') | json }}
          list: {{ x509.encode_crl('/out/full.crl', 'der') | json }}
          key: {{ x509.encode_private_key('/pki/locked.key', passphrase='changed', private_key_passphrase='secret') | json }}
        {% set one_line = salt.file.read('/pki/www.crt').strip().replace('\n', ' ') %}
        pem:
          repaired: {{ x509.get_pem_entry(one_line).decode() | json }}
          picked: {{ x509.get_pem_entry('/out/both.pem', 'CERTIFICATE').decode() | json }}
          globbed: {{ x509.get_pem_entries('/pki/w*.crt')['/pki/www.crt'].decode() | json }}
        {% do x509.write_pem(one_line, '/out/both.pem', overwrite=false, pem_type='CERTIFICATE') %}
        {% do x509.write_pem(one_line, '/out/overwritten.pem') %}
        policy: {{ x509.get_signing_policy('merging') | json }}
    prepare:
      - |
        set -e; mkdir -p /pki /out/copies; cd /pki
        for name in ca www other locked; do
          openssl genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-256 -out $name.key
          openssl pkey -in $name.key -pubout -out $name.pub
        done
        openssl pkey -in locked.key -aes256 -passout pass:secret -out new && mv new locked.key
        openssl req -x509 -key ca.key -subj /CN=CA -out ca.crt
        openssl req -new -key www.key -subj /O=Example/CN=www -addext subjectAltName=DNS:asked.example.com \
          -addext keyUsage=keyCertSign -out www.csr
        openssl x509 -req -in www.csr -CA ca.crt -CAkey ca.key -days 10 -set_serial 0x1234 -copy_extensions copy -out www.crt
        openssl x509 -req -in www.csr -key www.key -days -1 -out past.crt
        cp ca.crt /out/kept.crt; cp ca.crt /out/replaced.crt
        cat www.key www.crt | tee /out/both.pem >/out/overwritten.pem
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json | jq .local >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  key_kinds:
    title: A key has the algorithm and size that are asked for, by default RSA with 2048 bits or EC with 256
    steps:
      - run: for name in default rsa ec ec384 ec521 ed25519 ed448; do openssl pkey -in /out/$name.key -noout -text | head -1; done
        expect:
          stdout: |-
            Private-Key: (2048 bit, 2 primes)
            Private-Key: (3072 bit, 2 primes)
            Private-Key: (256 bit)
            Private-Key: (384 bit)
            Private-Key: (521 bit)
            ED25519 Private-Key:
            ED448 Private-Key:
  key_encodings:
    title: A key may be encrypted, and written as DER or PKCS12
    steps:
      - run: |
          set -e; cd /out
          grep ENCRYPTED locked.key
          openssl pkey -in locked.key -passin pass:secret -noout
          openssl asn1parse -inform der -in der.key -noout
          openssl pkcs12 -in pkcs12.key -passin pass:secret -noenc | openssl pkey -noout
  certificate_defaults:
    title: A certificate is signed by signing_cert, with SHA-256 and no extension
    steps:
      - run: openssl verify -CAfile /pki/ca.crt /out/default.crt && openssl x509 -in /out/default.crt -noout -text
        expect: {contains: ["Issuer: CN = CA", "Subject: CN = www", ecdsa-with-SHA256], lacks: X509v3 extensions}
  self_signed:
    title: Without signing_cert, a certificate signs itself and holds the signing key
    steps:
      - run: |
          set -e; cd /out
          openssl verify -check_ss_sig -CAfile self_signed.crt self_signed.crt
          openssl x509 -in self_signed.crt -noout -pubkey | diff - /pki/ca.pub
          openssl x509 -in locked_signer.crt -noout -pubkey | diff - /pki/locked.pub
  validity:
    title: A certificate lasts from not_before to not_after, or else days_valid
    steps:
      - run: openssl x509 -in /out/dated.crt -noout -dates; days /out/digest.crt
        expect: {stdout: "notBefore=Jan  2 03:04:05 2030 GMT\nnotAfter=Jun  7 08:09:10 2031 GMT\n3"}
  serial_and_digest:
    title: serial_number may be decimal or hexadecimal, and digest picks the hash
    steps:
      - run: openssl x509 -in /out/dated.crt -noout -serial; openssl x509 -in /out/digest.crt -noout -serial -text
        expect: {matches: ['^serial=1234$', '^serial=ABCD$', ecdsa-with-SHA512]}
  subject:
    title: The subject comes from its attributes, or from subject as text, list or mapping
    steps:
      - run: for name in named subject_{text,list,mapping}; do openssl x509 -in /out/$name.crt -noout -subject -nameopt compat; done
        expect:
          stdout: |-
            subject=/C=US/ST=st/L=l/street=street/O=o/OU=ou/CN=cn/emailAddress=a@example.com/SN=sn/GN=gn/UID=uid/serialNumber=7
            subject=/C=US/O=b/CN=a
            subject=/CN=a/O=b/C=US
            subject=/C=US/O=b/CN=a
  public_key:
    title: The public key comes from private_key, or else public_key, or else csr
    steps:
      - run: for name in private public request; do openssl x509 -in /out/from_$name.crt -noout -pubkey; done | diff - <(cat /pki/{locked,other,www}.pub)
  request_extensions:
    title: A request's extensions are copied, unless an argument gives them
    steps:
      - run: openssl x509 -in /out/from_request.crt -noout -ext keyUsage,subjectAltName | xargs
        expect: {stdout: "X509v3 Key Usage: Digital Signature X509v3 Subject Alternative Name: DNS:asked.example.com"}
  extensions:
    title: An extension may be written as in OpenSSL's config, or as data
    steps:
      - run: openssl x509 -in /out/as_text.crt -noout -text | xargs
        expect: &extensions
          contains:
            - "Basic Constraints: critical CA:TRUE, pathlen:1"
            - "Key Usage: critical Digital Signature, Certificate Sign, CRL Sign X"
            - "Extended Key Usage: TLS Web Server Authentication, TLS Web Client Authentication"
            - "Subject Alternative Name: email:me@example.com, DNS:example.com, IP Address:192.0.2.1, URI:https://example.com/a"
            - "CRL Distribution Points: Full Name: URI:http://example.com/a.crl"
            - "Certificate Policies: critical Policy: 1.2.4.5"
            - "Name Constraints: critical Permitted: IP:192.0.2.0/255.255.255.0 Excluded: email:.com"
      - run: openssl x509 -in /out/as_data.crt -noout -text | xargs
        expect: *extensions
  further_extensions:
    title: The other extensions of the manual reach the certificate
    steps:
      - run: openssl x509 -in /out/rare.crt -noout -text | xargs
        expect:
          contains:
            - "Basic Constraints: CA:FALSE"
            - "Key Usage: Non Repudiation, Key Encipherment, Data Encipherment, Key Agreement"
            - "Issuer Alternative Name: DNS:ca.example.com"
            - "OCSP - URI:http://ocsp.example.com/ CA Issuers - URI:http://example.com/ca.cer"
            - "Require Explicit Policy:3, Inhibit Policy Mapping:1"
            - "Inhibit Any Policy: 2"
            - OCSP No Check
            - "TLS Feature: status_request"
  key_identifiers:
    title: The key identifiers are the hashes of the subject's and the authority's keys
    steps:
      - run: |
          hash() { openssl pkey -pubin -in $1 -outform der | tail -c 65 | sha1sum | cut -c-40; }
          for kind in subject authority; do openssl x509 -in /out/rare.crt -noout -ext ${kind}KeyIdentifier | tail -1; done |
            tr -d ' :' | diff -i - <(hash /pki/www.pub; hash /pki/ca.pub)
  certificate_encodings:
    title: A certificate is written as PEM, DER or PKCS7, with append_certs behind it
    steps:
      - run: |
          cd /out
          { openssl crl2pkcs7 -nocrl -certfile chain.crt | openssl pkcs7 -print_certs -noout
            openssl x509 -inform der -in der.crt -noout -subject
            openssl pkcs7 -inform der -in pkcs7_der.crt -print_certs -noout
            openssl pkcs7 -in pkcs7_pem.crt -print_certs -noout | sort
          } | grep ^subject | cut -d' ' -f3 | xargs
        expect: {stdout: www CA www www CA www}
  pkcs12:
    title: A PKCS12 file holds the key, the chain and a name, with old ciphers only on request
    steps:
      - run: openssl pkcs12 -in /out/pkcs12.crt -passin pass:secret -noenc -info
        expect: {contains: ["friendlyName: friend", subject=CN = www, subject=CN = CA, BEGIN PRIVATE KEY, AES-256]}
      - run: openssl pkcs12 -in /out/pkcs12_compat.crt -passin pass:secret -noout -info
        expect: {contains: 3-KeyTripleDES, lacks: AES}
  copies:
    title: copypath gets a copy that is named after the serial number, and with prepend_cn the common name
    steps:
      - run: cd /out; cmp copied.crt copies/11.crt && ls copies
        expect: {stdout: "11.crt\nwww-12.crt"}
  overwrite:
    title: A file at path is replaced, unless overwrite is off
    steps:
      - run: cmp /out/kept.crt /pki/ca.crt && openssl x509 -in /out/replaced.crt -noout -subject
        expect: {stdout: subject=CN = www}
  signing_policy:
    title: What a signing policy says wins over the arguments, and a policy in pillar over one in the config
    steps:
      - run: (openssl x509 -in /out/strict.crt -noout -subject -issuer -ext basicConstraints; days /out/{strict,shadowed}.crt) | xargs
        expect: {stdout: "subject=O = Forced, CN = www issuer=CN = CA X509v3 Basic Constraints: CA:FALSE 9 2"}
      - run: jq .policy /tmp/calls.json
        expect: {json: {subject: {O: Forced}}, exact: true}
  policy_subject:
    title: A policy's attributes displace a requested subject, and its own subject is merged with one of the same type
    steps:
      - run: for name in strict_subject merging appending; do openssl x509 -in /out/$name.crt -noout -subject; done
        expect: {stdout: "subject=O = Forced, CN = www\nsubject=O = Forced, CN = a\nsubject=O = Forced, CN = a"}
  create_csr:
    title: A request has the given key, digest, subject, extensions and encoding
    steps:
      - run: openssl req -in /out/full.csr -noout -pubkey | diff - /pki/locked.pub && openssl req -in /out/full.csr -verify -noout -text
        expect: {contains: [verify OK, "Subject: CN = www", DNS:example.com, ecdsa-with-SHA384]}
      - run: openssl req -inform der -in /out/der.csr -noout -text
        expect: {contains: ["Subject: O = b, CN = a", ecdsa-with-SHA256]}
  create_crl:
    title: A CRL lists certificates and serial numbers with their dates and reasons, but not expired ones
    steps:
      - run: openssl crl -in /out/default.crl -CAfile /pki/ca.crt -noout -text 2>&1 | xargs
        expect:
          contains:
            - verify OK
            - "Serial Number: 1234 Revocation Date: Jan 2 03:04:05 2020 GMT CRL entry extensions: X509v3 CRL Reason Code: Key Compromise"
            - "Serial Number: AB01"
            - "Invalidity Date: Jan 1 00:00:00 2019 GMT"
            - ecdsa-with-SHA256
          lacks: AB02
  crl_options:
    title: A CRL takes include_expired, digest, extensions, encoding and days_valid, which is 100 by default
    steps:
      - run: openssl crl -in /out/full.crl -noout -text | xargs
        expect: {contains: ["Serial Number: AB02", ecdsa-with-SHA384, "CRL Number: 12", Authority Key Identifier]}
      - run: openssl asn1parse -inform der -in /out/der.crl -noout && days /out/{full,default}.crl
        expect: {stdout: 4 100}
  read_certificate:
    title: read_certificate describes a certificate as OpenSSL does
    steps:
      - run: cat /tmp/calls.json
        expect:
          json:
            certificate:
              {subject: {CN: www, O: Example}, subject_str: "CN=www,O=Example", issuer: {CN: CA}, issuer_str: CN=CA, version: 3,
              serial_number: "12:34", key_type: ec, key_size: 256, signature_algorithm: ecdsa-with-SHA256,
              extensions: {subjectAltName: {critical: false, value: [DNS:asked.example.com]}, keyUsage: {keyCertSign: true, cRLSign: false}}}
            certificates: {/pki/ca.crt: {subject_str: CN=CA}, /pki/www.crt: {serial_number: "12:34"}}
      - run: |
          openssl x509 -in /pki/www.crt -noout -dates -dateopt iso_8601 -fingerprint -sha256 | cut -d= -f2 | tr -d Z |
            diff - <(jq -r '.certificate | .not_before, .not_after, .fingerprints.sha256' /tmp/calls.json)
  read_others:
    title: read_csr, read_crl and get_private_key_size describe their files
    steps:
      - run: cat /tmp/calls.json
        expect:
          json:
            request: {subject: {CN: www, O: Example}, key_type: ec, key_size: 256, extensions: {subjectAltName: {value: [DNS:asked.example.com]}}}
            list:
              issuer: {CN: CA}
              extensions: {cRLNumber: {value: 12}}
              revoked_certificates: {"1234": {revocation_date: "2020-01-02 03:04:05", extensions: {CRLReason: {value: keyCompromise}}}}
            sizes: [3072, 256]
  get_public_key:
    title: get_public_key finds the same key in a private key, a certificate, a request and a public key
    steps:
      - run: jq -r '.public_keys | unique[]' /tmp/calls.json | diff - /pki/www.pub
  expiry:
    title: expires, will_expire and expired compare a certificate's end with a day
    steps:
      - run: jq .expiry /tmp/calls.json
        expect:
          json:
            {now: false, early: false, late: true, will: {will_expire: true, check_days: 11, cn: www, path: /pki/www.crt},
            will_not: {will_expire: false}, valid: {expired: false}, expired: {expired: true, cn: www, path: /pki/past.crt}}
  verify:
    title: The verify functions accept the right key and no other
    steps:
      - run: cat /tmp/calls.json
        expect: {json_at: {'genuine:*': true, 'foreign:*': false}}
  encode:
    title: The encode functions change the form and keep the content
    steps:
      - run: |
          set -e
          part() { jq -r .encoded.$1 /tmp/calls.json; }
          part certificate | base64 -d | cmp - <(openssl x509 -in /pki/www.crt -outform der)
          part request | base64 -d | cmp - <(openssl req -in /pki/www.csr -outform der)
          part list | base64 -d | cmp - <(openssl crl -in /out/full.crl -outform der)
          part key | grep ENCRYPTED
          part key | openssl pkey -passin pass:changed -pubout | diff - /pki/locked.pub
  pem:
    title: PEM text is repaired and picked by type, and write_pem keeps a private key only if overwrite is off
    steps:
      - run: |
          set -e
          jq -j '[.pem[]] | unique[]' /tmp/calls.json | diff - /pki/www.crt
          diff /out/overwritten.pem /pki/www.crt
          cat /pki/www.{key,crt} | diff -B - /out/both.pem
