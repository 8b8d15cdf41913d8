title: The x509 states treat their files as file.managed does, and redo no more than they must
doc: ref/states/all/salt.states.x509_v2.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      # Before 3008 the x509_v2 modules must be switched on.
      /etc/salt/minion: "features: {x509_v2: true}"
      /srv/salt/lib.jinja: |
        {% load_yaml as kinds %}
        key: [private_key_managed, {algo: ec}]
        crt: [certificate_managed, {signing_private_key: /pki/ca.key, signing_cert: /pki/ca.crt, private_key: /pki/ca.key, subject: CN=leaf}]
        csr: [csr_managed, {private_key: /pki/ca.key, subject: CN=leaf}]
        crl: [crl_managed, {signing_private_key: /pki/ca.key, signing_cert: /pki/ca.crt, revoked: []}]
        {% endload %}
        {% macro state(case, kind) %}
        {{ case }}/{{ kind }}:
          x509.{{ kinds[kind][0] }}:
            {%- for key, value in dict(dict(kinds[kind][1], name='/work/' ~ case ~ '.' ~ kind), **kwargs).items() %}
            - {{ key }}: {{ value | tojson }}
            {%- endfor %}
        {% endmacro %}
        {% macro revoked(case, reason) %}
        {{ state(case, 'crl', revoked=[{'serial_number': '0A', 'extensions': {'CRLReason': reason} if reason else {}}]) }}
        {% endmacro %}
      /srv/salt/before.sls: |
        {% from 'lib.jinja' import kinds, state, revoked %}
        {% for kind in kinds %}{{ state('target', kind) }}{% endfor %}
        {{ state('issuer', 'crl') }}
        {{ state('locked', 'key', passphrase='secret') }}
        {{ state('renamed', 'crt', encoding='pkcs12', pkcs12_friendlyname='old') }}
        {{ revoked('reason', 'superseded') }}
        {{ revoked('no_reason', 'superseded') }}
        copy:
          cmd.run:
            - cwd: /work
            - name: |
                for kind in key crt csr crl; do
                  cp target.$kind old.$kind; cp target.$kind der.$kind
                  ln -s /work/target.$kind followed.$kind; ln -s /work/target.$kind unlinked.$kind
                done
                cp locked.key reopened.key; cp renamed.crt old.p12; echo text >garbage.csr; echo text >garbage.crl
      /srv/salt/after.sls: |
        {% from 'lib.jinja' import kinds, state, revoked %}
        {% for kind in kinds %}
        {{ state('followed', kind) }}
        {{ state('unlinked', kind, follow_symlinks=false) }}
        {{ state('uncreated', kind, create=false) }}
        {{ state('folder', kind, name='/work/folder') }}
        {{ state('no_parent', kind, name='/work/none/' ~ kind) }}
        {{ state('parent', kind, name='/work/made-' ~ kind ~ '/file', makedirs=true, encoding='der', mode='0640') }}
        {% endfor %}
        {{ state('der', 'crl', encoding='der') }}
        {{ state('der', 'csr', encoding='der') }}
        {{ state('garbage', 'crl') }}
        {{ state('garbage', 'csr') }}
        {{ state('no_key', 'crl', signing_private_key='/pki/none.key') }}
        {{ state('no_key', 'csr', private_key='/pki/none.key') }}
        {{ state('misspelt', 'key', size=384) }}
        {{ state('misspelt', 'crl', days=7) }}
        {{ state('locked', 'key') }}
        {{ state('reopened', 'key', overwrite=true) }}
        {{ state('renamed', 'crt', encoding='pkcs12', pkcs12_friendlyname='new') }}
        {{ state('issuer', 'crl', signing_private_key='/pki/other.key', signing_cert='/pki/other.crt') }}
        {{ revoked('reason', 'keyCompromise') }}
        {{ revoked('no_reason', none) }}
      /srv/calls.yaml: |
        before: [state.apply, before]
        run: [state.apply, after]
    prepare:
      - mkdir -p /pki /work/folder
      - for name in ca other; do openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=$name -keyout /pki/$name.key -out /pki/$name.crt; done
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
  # Each of these states also reports a file state under its own ID, which is left out.
  - run: |
      jq '.local.run |= with_entries(select(.key | startswith("file_") | not))' /tmp/calls.json >/tmp/own.json
      mv /tmp/own.json /tmp/calls.json
checks:
  followed:
    title: A link to a file that is right is followed, and both stay
    steps:
      - run: result run 'states("followed/") | outcomes'
        expect: {json: {key: unchanged, crt: unchanged, csr: unchanged, crl: unchanged}, exact: true}
      - run: for kind in key crt csr crl; do test -L /work/followed.$kind && cmp /work/{old,target}.$kind || exit; done
  unlinked:
    title: With follow_symlinks off a file takes the place of the link, and its target stays
    steps:
      - run: result run 'states("unlinked/") | outcomes'
        expect: {json: {key: changed, crt: changed, csr: changed, crl: changed}, exact: true}
      - run: stat -c %F /work/unlinked.* | uniq
        expect: {stdout: regular file}
      - run: for kind in key crt csr crl; do cmp /work/{old,target}.$kind || exit; done
  uncreated:
    title: With create off a missing file stays missing
    steps:
      - run: result run 'states("uncreated/") | outcomes'
        expect: {json: {key: unchanged, crt: unchanged, csr: unchanged, crl: unchanged}, exact: true}
      - run: find /work -name 'uncreated*'
        expect: {stdout: ''}
  folder:
    title: A name that is a folder fails the state
    steps:
      - run: result run 'states("folder/") | outcomes'
        expect: {json: {key: failed, crt: failed, csr: failed, crl: failed}, exact: true}
      - run: ls -A /work/folder
        expect: {stdout: ''}
  no_parent:
    title: A missing parent folder fails the state, which reports no change
    steps:
      - run: result run 'states("no_parent/") | map([.result, .changes]) | unique'
        expect: {json: [[false, {}]], exact: true}
      - run: test ! -e /work/none
  makedirs:
    title: makedirs and mode hold for binary files too
    steps:
      - run: result run 'states("parent/") | outcomes'
        expect: {json: {key: changed, crt: changed, csr: changed, crl: changed}, exact: true}
      - run: stat -c %a /work/made-*/file | xargs
        expect: {stdout: 640 640 640 640}
      - run: for kind in key:pkey crt:x509 csr:req crl:crl; do openssl ${kind#*:} -inform der -noout -in /work/made-${kind%:*}/file || exit; done
  encoding_only:
    title: A CRL or a request that only changes its encoding is not signed anew
    steps:
      - run: openssl crl -in /work/old.crl -outform der | cmp - /work/der.crl && openssl req -in /work/old.csr -outform der | cmp - /work/der.csr
  garbage:
    title: A file that is no CRL or request is replaced
    steps:
      - run: result run 'states("garbage/") | map_values(.changes)'
        expect: {json: {crl: {replaced: /work/garbage.crl}, csr: {replaced: /work/garbage.csr}}, exact: true}
      - run: openssl crl -noout -in /work/garbage.crl && openssl req -noout -in /work/garbage.csr
  no_key:
    title: A key that cannot be loaded fails a CRL or a request, and no file is written
    steps:
      - run: result run 'states("no_key/") | map([.result, .changes])'
        expect: {json: [[false, {}], [false, {}]], exact: true}
      - run: find /work -name 'no_key*'
        expect: {stdout: ''}
  unknown_argument:
    title: An unknown argument fails a key or a CRL, and is named
    steps:
      - run: result run 'states("misspelt/")[] | .result, .comment'
        expect: {matches: ['Unrecognized.*size', 'Unrecognized.*days'], lacks: 'true'}
      - run: find /work -name 'misspelt*'
        expect: {stdout: ''}
  locked:
    title: An encrypted key is not replaced for want of a passphrase
    steps:
      - run: result run 'states["locked/key"]'
        expect: {json: {result: false}, contains: overwrite}
      - run: openssl pkey -noout -passin pass:secret -in /work/locked.key && grep -c ENCRYPTED /work/locked.key
        expect: {stdout: '2'}
  reopened:
    title: With overwrite, a new open key replaces an encrypted one
    steps:
      - run: result run 'states | outcomes["reopened/key"]'; head -1 /work/reopened.key
        expect: {stdout: "changed\n-----BEGIN PRIVATE KEY-----"}
  friendly_name:
    title: Another pkcs12_friendlyname keeps the certificate and the key
    steps:
      - run: >-
          openssl pkcs12 -nodes -passin pass: -in /work/renamed.crt | grep friendlyName | uniq
        expect: {stdout: 'friendlyName: new'}
      - run: >-
          pem() { openssl pkcs12 -nodes -passin pass: -in $1 | sed -n /BEGIN/,/END/p; }; diff <(pem /work/old.p12) <(pem /work/renamed.crt)
  crl_issuer:
    title: A CRL follows a change of its authority
    steps:
      - run: result run 'states["issuer/crl"].changes'
        expect: {json: {issuer_name: CN=other, public_key: true}, exact: true}
      - run: openssl crl -noout -in /work/issuer.crl -CAfile /pki/other.crt
        expect: {contains: verify OK}
  crl_reason:
    title: A CRL follows a change or the removal of an entry's reason
    steps:
      - run: result run 'states | [.["reason/crl", "no_reason/crl"].changes.revocations.changed]'
        expect: {json: [['0A'], ['0A']], exact: true}
      - run: openssl crl -noout -text -in /work/reason.crl; openssl crl -noout -text -in /work/no_reason.crl
        expect: {contains: Key Compromise, lacks: Superseded}
