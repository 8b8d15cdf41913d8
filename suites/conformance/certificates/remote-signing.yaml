title: A minion gets its certificates from another that keeps the authority's key
doc: ref/modules/all/salt.modules.x509_v2.rst
defaults: package
nodes:
  ca:
    master:
      # A worker waits while its peer's job runs, so the answer needs another.
      worker_threads: 3
      peer: {'.*': [x509.sign_remote_certificate, ssh_pki.sign_remote_certificate]}
    minion:
      features: {x509_v2: true}
      x509_signing_policies:
        www: [minions: 'w*', signing_private_key: /pki/ca.key, signing_cert: /pki/ca.crt, O: Forced, basicConstraints: 'CA:false',
          days_valid: 120, copypath: /pki/issued]
        databases: [minions: 'db*', signing_private_key: /pki/ca.key, signing_cert: /pki/ca.crt]
      ssh_signing_policies:
        hosts: {minions: 'w*', signing_private_key: /pki/ssh-ca, cert_type: host, valid_principals: [web]}
        databases: {minions: 'db*', signing_private_key: /pki/ssh-ca, cert_type: host, valid_principals: [db]}
    files:
      /srv/salt/request.sls: |
        {% for policy in pillar.get('policies', ['www']) %}
        {{ policy }}:
          x509.certificate_managed:
            [name: /pki/{{ policy }}.crt, ca_server: ca, signing_policy: {{ policy }}, private_key: /pki/web.key,
            CN: web, O: Wanted, basicConstraints: 'CA:true', days_valid: 900]
        {% endfor %}
        {% for policy in pillar.get('ssh_policies', ['hosts']) if grains.saltversioninfo[0] >= 3008 %}
        ssh_{{ policy }}:
          ssh_pki.certificate_managed:
            [name: /pki/{{ policy }}-cert.pub, ca_server: ca, signing_policy: {{ policy }}, private_key: /pki/ssh-key, valid_principals: [web, db]]
        {% endfor %}
    prepare:
      - mkdir -p /pki/issued && ssh-keygen -q -t ed25519 -N '' -f /pki/ssh-ca
      - openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout /pki/ca.key -subj /CN=CA -out /pki/ca.crt
  web:
    minion:
      features: {x509_v2: true}
    prepare:
      - mkdir /pki && ssh-keygen -q -t ed25519 -N '' -f /pki/ssh-key
      - openssl genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-256 -out /pki/web.key
setup:
  - run: |
      apply() {
        salt web -t 120 state.apply request "$@" --out=json |
          jq '.web | with_entries(select(.key | startswith("file_") | not)) | map({(.__id__): .}) | add'
      }
      apply pillar='{"policies": ["www", "databases", "unknown"], "ssh_policies": ["hosts", "databases"]}' >/tmp/first.json
      apply >/tmp/second.json
    timeout: 300
    expect: {exit: any}
checks:
  signed:
    title: The authority signs the minion's key, on the terms of its policy, and keeps a copy
    steps:
      - run: openssl x509 -in /pki/www.crt -noout -pubkey | diff - <(openssl pkey -in /pki/web.key -pubout) && cat /pki/www.crt
        node: web
        save: ISSUED
      - run: |
          set -e
          diff /pki/issued/* - <<<"$ISSUED"
          openssl verify -CAfile /pki/ca.crt /pki/issued/*
          openssl x509 -in /pki/issued/* -noout -subject -ext basicConstraints
          ! openssl x509 -in /pki/issued/* -noout -checkend $((121 * 86400))
        expect: {contains: ["subject=O = Forced, CN = web", "CA:FALSE"]}
  second_run:
    title: A certificate that fits the policy is not requested again
    steps:
      - run: cat /tmp/second.json
        expect: {json_at: {'*:result': true, '*:changes': {}}, exact: true}
  refused:
    title: A policy for other minions, or an unknown one, gives no certificate
    steps:
      - run: cat /tmp/first.json
        expect:
          json_at: {'databases:result': false, 'unknown:result': false}
          contains: [minion not permitted to use specified signing policy, signing_policy must be specified and defined]
      - run: ls /pki/*.crt
        node: web
        expect: {stdout: /pki/www.crt}
  ssh_certificate:
    title: An SSH certificate is signed only for the minions and principals of its policy
    doc: ref/modules/all/salt.modules.ssh_pki.rst
    since: 3008.0
    steps:
      - run: jq .ssh_databases.result /tmp/first.json
        expect: {stdout: "false"}
      - run: ssh-keygen -lf /pki/ssh-ca.pub | cut -d' ' -f2
        save: AUTHORITY
      - run: test ! -e /pki/databases-cert.pub && ssh-keygen -Lf /pki/hosts-cert.pub | xargs
        node: web
        expect: {contains: [host certificate, "Signing CA: ED25519 ${{ AUTHORITY }}", "Principals: web Critical"]}
