title: ssh_pki makes OpenSSH keys and certificates, and renews them when needed
doc: ref/states/all/salt.states.ssh_pki.rst
since: 3008.0
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/record: tools/record.sh
      /usr/local/bin/outcomes: tools/outcomes.sh
    files:
      /usr/local/bin/show:
        mode: 0755
        content: |
          #!/bin/bash
          # Describes each certificate in one line, with its lifetime in hours.
          for name; do
            text=$(ssh-keygen -Lf /out/$name.crt | xargs)
            grep -oE '[-0-9]+T[:0-9]+' <<<"$text" | date -f - +%s | xargs | awk '{printf "Hours: %.0f ", ($2 - $1) / 3600}'
            echo "$text"
          done
      /etc/salt/minion: |
        ssh_signing_policies:
          staff:
            cert_type: user
            ttl: 2h
            max_ttl: 5h
            allowed_valid_principals: [ann, bob]
            default_valid_principals: [bob]
            allowed_extensions: [permit-pty, permit-user-rc]
            default_extensions: {permit-user-rc: true}
            extensions: {permit-agent-forwarding: true}
            allowed_critical_options: [force-command]
            default_critical_options: {force-command: /bin/true}
            critical_options: {source-address: 192.0.2.0/24}
      /srv/salt/thrice.sls: |
        key: {ssh_pki.private_key_managed: [name: /out/key, algo: ec, keysize: 384]}
        public: {ssh_pki.public_key_managed: [name: /out/key.pub, public_key_source: /out/key]}
        full:
          ssh_pki.certificate_managed:
            [name: /out/full.crt, signing_private_key: /pki/ca, private_key: /out/key, cert_type: user, valid_principals: [ann, bob],
            key_id: laptop, serial_number: 42, ttl: 12h, critical_options: {force-command: /bin/id}, extensions: {permit-pty: true},
            copypath: /out/copies, mode: '0640']
      # Each file here exists beforehand.
      /srv/salt/once.sls: |
        other_algo: {ssh_pki.private_key_managed: [name: /out/other_algo, algo: ec]}
        forced: {ssh_pki.private_key_managed: [name: /out/forced, algo: ed25519, new: true]}
        garbage: {ssh_pki.private_key_managed: [name: /out/garbage, algo: ed25519]}
        overwritten: {ssh_pki.private_key_managed: [name: /out/overwritten, algo: ed25519, overwrite: true]}
        stale: {ssh_pki.public_key_managed: [name: /out/stale.pub, public_key_source: /pki/ca]}
        {% load_yaml as cases %}
        same: {}
        expiring: {ttl_remaining: 3h}
        expiring_host: {cert_type: host}
        different:
          {signing_private_key: /pki/user, public_key: /pki/ca.pub, valid_principals: [bob], key_id: new, serial_number: 2,
          critical_options: {force-command: /bin/id}, extensions: {permit-pty: true}, cert_type: host, ttl_remaining: 1,
          not_before: '2020-01-02 03:04:05', not_after: '2099-06-07 08:09:10'}
        {% endload %}
        {% set common = {'signing_private_key': '/pki/ca', 'public_key': '/pki/user.pub', 'cert_type': 'user', 'valid_principals': ['ann'], 'key_id': 'old'} %}
        {% for case, arguments in cases.items() %}
        {{ case }}:
          ssh_pki.certificate_managed:
            - name: /out/{{ case }}.crt
            {% for key, value in dict(common, **arguments).items() %}
            - {{ key }}: {{ value | json }}
            {% endfor %}
        {% endfor %}

        {% set pki = salt.ssh_pki %}
        {% load_yaml as requests %}
        anybody: {cert_type: user, all_principals: true}
        modest: {signing_policy: staff}
        greedy:
          {signing_policy: staff, cert_type: host, ttl: 9h, valid_principals: [ann, root],
          extensions: {permit-pty: true, permit-X11-forwarding: true, permit-user-rc: false, permit-agent-forwarding: false},
          critical_options: {force-command: /bin/id, verify-required: true, source-address: 198.51.100.0/24}}
        {% endload %}
        {% for name, arguments in requests.items() %}
        {% do pki.create_certificate(path='/out/' ~ name ~ '.crt', signing_private_key='/pki/ca', public_key='/pki/user.pub', **arguments) %}
        {% endfor %}
        {% do pki.create_private_key(path='/out/rsa') %}
        {% do pki.create_private_key('ed25519', path='/out/lonely', pubkey_suffix=false) %}
        {% do salt.file.write('/tmp/answers.json', {
            'read': pki.read_certificate('/pki/user-cert.pub'),
            'expires': [pki.expires('/pki/user-cert.pub'), pki.expires('/pki/user-cert.pub', '1h'), pki.expires('/pki/user-cert.pub', '3h')],
            'size': pki.get_private_key_size('/out/rsa'),
            'key': [pki.verify_private_key('/pki/user', '/pki/user-cert.pub'), pki.verify_private_key('/pki/ca', '/pki/user-cert.pub')],
            'signature': [pki.verify_signature('/pki/user-cert.pub', '/pki/ca.pub'), pki.verify_signature('/pki/user-cert.pub', '/pki/user.pub')],
          } | json) %}
        nobody: {ssh_pki.certificate_managed: [name: /out/nobody.crt, signing_private_key: /pki/ca, public_key: /pki/user.pub, cert_type: user]}
    prepare:
      - |
        set -e; mkdir -p /pki /out/copies; cd /pki
        for name in ca user; do ssh-keygen -q -t ed25519 -N '' -f $name; done
        ssh-keygen -q -s ca -I old -n ann -z 1 -O clear -h -V +0s:+6d user.pub; cp user-cert.pub /out/expiring_host.crt
        ssh-keygen -q -s ca -I old -n ann -z 1 -O clear -V +0s:+2h user.pub
        for name in same expiring different; do cp user-cert.pub /out/$name.crt; done
        cp user /out/other_algo; cp user /out/forced; cp user.pub /out/stale.pub
        echo garbage | tee /out/garbage >/out/overwritten
        cp -a /out /before
setup:
  - run: |
      record dry thrice test=True
      diff -r /before /out >/tmp/after-dry.txt
      record first thrice,once
      record second thrice
    timeout: 300
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run writes nothing, and a second run finds nothing to do
    steps:
      - run: test ! -s /tmp/after-dry.txt && outcomes key public full
        expect: {json_at: {'*': pending changed unchanged}}
  keys:
    title: A new key is for its owner's eyes only, and a public key follows its source
    steps:
      - run: |
          set -e; cd /out
          ssh-keygen -yf key | diff - key.pub
          cut -d' ' -f1,2 /pki/ca.pub | diff - stale.pub
          stat -c %a key; cut -d' ' -f1 key.pub
        expect: {stdout: "400\necdsa-sha2-nistp384"}
  key_replaced:
    title: A key is replaced for its algorithm or with new, and a file that is no key only with overwrite
    steps:
      - run: |
          cd /out; ! cmp -s forced /pki/user && for key in other_algo forced overwritten; do ssh-keygen -yf $key | cut -d' ' -f1; done
          cat garbage; jq .garbage.result /tmp/first.json
        expect: {stdout: "ecdsa-sha2-nistp256\nssh-ed25519\nssh-ed25519\ngarbage\nfalse"}
  certificate:
    title: A certificate has everything that is asked for, and copypath gets a copy
    steps:
      - run: ssh-keygen -lf /pki/ca.pub | cut -d' ' -f2
        save: AUTHORITY
      - run: diff -b /out/full.crt /out/copies/2a.crt && stat -c mode=%a /out/full.crt && show full
        expect:
          contains:
            - mode=640
            - "Hours: 12 "
            - nistp384-cert-v01@openssh.com user certificate
            - "Signing CA: ED25519 ${{ AUTHORITY }}"
            - "Key ID: laptop Serial: 42"
            - "Principals: ann bob Critical Options: force-command /bin/id Extensions: permit-pty"
  renewal:
    title: A certificate is renewed within ttl_remaining, by default an hour for users and a week for hosts
    steps:
      - run: cmp /{before,out}/same.crt && jq .same.result /tmp/first.json && show expiring expiring_host | cut -d' ' -f2
        expect: {stdout: "true\n24\n720"}
  reissued:
    title: A certificate follows a change of any of its fields
    steps:
      - run: jq '.different.changes | keys' /tmp/first.json
        expect:
          contains: [cert_type, critical_options, extensions, key_id, principals, '"private_key"', serial_number, signing_private_key]
      - run: show different
        expect: {contains: [host certificate, "Key ID: new Serial: 2 Valid: from 2020-01-02T03:04:05 to 2099-06-07T08:09:10 Principals: bob "]}
  principals:
    title: A certificate for anybody needs all_principals
    steps:
      - run: test ! -e /out/nobody.crt && jq .nobody.result /tmp/first.json && show anybody
        expect: {matches: ['^false$', 'Principals: \(none\)']}
  policy_defaults:
    title: A signing policy fills in what a request leaves out
    doc: &module ref/modules/all/salt.modules.ssh_pki.rst
    steps:
      - run: show modest
        expect:
          matches: >-
            ^Hours: 2 .* user certificate .* Principals: bob Critical Options: force-command /bin/true source-address 192.0.2.0/24
            Extensions: permit-agent-forwarding permit-user-rc$
  policy_limits:
    title: A signing policy cuts a request down to what it allows
    doc: *module
    steps:
      - run: show greedy
        expect:
          matches: >-
            ^Hours: 5 .* user certificate .* Principals: ann Critical Options: force-command /bin/id source-address 192.0.2.0/24
            Extensions: permit-agent-forwarding permit-pty$
  create_private_key:
    title: create_private_key makes an RSA key of 3072 bits, with its public key beside it unless told not to
    doc: *module
    steps:
      - run: cd /out; ls lonely*; stat -c %a rsa; ssh-keygen -lf rsa.pub
        expect: {matches: '\Alonely\n600\n3072 .* \(RSA\)$'}
  reading:
    title: The reading functions describe and verify a certificate
    doc: *module
    steps:
      - run: cat /tmp/answers.json
        expect:
          json:
            read: {cert_type: user, key_id: old, valid_principals: [ann], serial_number: "01", key_type: ed25519}
            expires: [false, false, true]
            size: 3072
            key: [true, false]
            signature: [true, false]
