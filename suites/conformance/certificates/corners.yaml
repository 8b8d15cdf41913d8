title: The x509 states and functions follow the manual in their details
doc: ref/states/all/salt.states.x509_v2.rst
defaults: package
nodes:
  box:
    files:
      # Before 3008 the x509_v2 modules must be switched on.
      /etc/salt/minion: "features: {x509_v2: true}"
    prepare:
      - mkdir /pki && openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout /pki/ca.key -subj /CN=CA -addext subjectAltName=DNS:ca.example.com -out /pki/ca.crt
      - ln -s ca.key /pki/link.key
      - openssl req -new -key /pki/ca.key -subj /CN=dated | openssl x509 -req -key /pki/ca.key -days 200 -out /pki/dated.crt
checks:
  dry_run_keeps_link:
    title: A dry run leaves a link in place, even with follow_symlinks off
    steps:
      - run: salt-call --local state.single x509.private_key_managed /pki/link.key follow_symlinks=False test=True --out=json
        expect: {json_at: {'local:*:result': null}}
      - run: readlink /pki/link.key || echo the link is gone
        expect: {stdout: ca.key}
  not_after_changed:
    title: A certificate that ends at another time than not_after is issued anew
    steps:
      - run: >
          salt-call --local state.single x509.certificate_managed /pki/dated.crt signing_private_key=/pki/ca.key CN=dated
          'not_after="2099-06-07 08:09:10"' --out=json | jq -r '.local[].comment'
        expect: {stdout: The certificate has been recreated}
      - run: openssl x509 -in /pki/dated.crt -noout -enddate
        expect: {stdout: "notAfter=Jun  7 08:09:10 2099 GMT"}
  chain_at_path:
    title: create_certificate writes the certificates of append_certs to path too
    doc: &module ref/modules/all/salt.modules.x509_v2.rst
    steps:
      - run: salt-call --local x509.create_certificate signing_private_key=/pki/ca.key CN=a append_certs=[/pki/ca.crt] path=/pki/chain.crt
      - run: echo certificates=$(grep -c BEGIN /pki/chain.crt)
        expect: {stdout: certificates=2}
  issuer_copy:
    title: issuer:copy takes the issuer's alternative names from its certificate
    doc: *module
    steps:
      - run: >
          salt-call --local x509.create_certificate signing_private_key=/pki/ca.key signing_cert=/pki/ca.crt private_key=/pki/ca.key
          CN=a issuerAltName=issuer:copy path=/pki/copy.crt
      - run: openssl x509 -in /pki/copy.crt -noout -ext issuerAltName
        expect: {contains: DNS:ca.example.com}
