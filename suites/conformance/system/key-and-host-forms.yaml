title: The ssh_auth and host states read each form of an entry, in dry runs too
doc: ref/states/all/salt.states.ssh_auth.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /etc/salt/minion: 'hosts.file: /work/hosts'
      /work/hosts: "192.0.2.1 bare\n192.0.2.2 noted # old\n192.0.2.3 twice\n192.0.2.4 twice other\n192.0.2.5 stays\n"
      /srv/salt/a.pub: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFh first\n"
      /srv/salt/b.pub: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGJiYmJiYmJiYmJiYmJiYmJiYmJiYmJiYmJiYmJiYmJi second\n"
      /srv/salt/keys.sls: |
        {% set a, b = 'AAAAC3NzaC1lZDI1NTE5AAAAIGFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFh', 'AAAAC3NzaC1lZDI1NTE5AAAAIGJiYmJiYmJiYmJiYmJiYmJiYmJiYmJiYmJiYmJiYmJi' %}
        # Each state has a file of its own, which starts with the key a.
        {% for id, function, name, arguments in [
          ('same/line', 'present', 'ssh-ed25519 ' ~ a ~ ' first', {}),
          ('same/short', 'present', a ~ ' first', {'enc': 'ssh-ed25519'}),
          ('same/source', 'present', 'source', {'source': 'salt://a.pub'}),
          ('new/comment', 'present', 'ssh-ed25519 ' ~ a ~ ' renamed', {}),
          ('new/options', 'present', 'no-pty,no-user-rc ssh-ed25519 ' ~ a ~ ' first', {}),
          ('gone/line', 'absent', 'no-pty ssh-ed25519 ' ~ a ~ ' first', {}),
          ('gone/short', 'absent', a ~ ' other', {}),
          ('never/line', 'absent', 'ssh-ed25519 ' ~ b ~ ' second', {}),
          ('never/source', 'absent', 'source', {'source': 'salt://b.pub'}),
          ('invalid', 'present', 'not-base64!', {}),
        ] %}
        {{ id }}:
          ssh_auth.{{ function }}:
            - name: {{ name | tojson }}
            - user: root
            - config: /work/{{ id | replace('/', '_') }}
            {%- for key, value in arguments.items() %}
            - {{ key }}: {{ value }}
            {%- endfor %}
        {% endfor %}
        managed: {ssh_auth.manage: [user: root, config: /work/managed, ssh_keys: ['not-base64!']]}
        host/bare: {host.present: [name: bare, ip: 192.0.2.1, comment: new]}
        host/noted: {host.present: [name: noted, ip: 192.0.2.2, comment: new]}
        host/twice: {host.absent: [name: twice, ip: [192.0.2.3, 192.0.2.4]]}
        elsewhere: {host.absent: [name: stays, ip: 192.0.2.1]}
      /srv/calls.yaml: |
        dry: [state.apply, keys, test: true]
        run: [state.apply, keys]
    prepare:
      - for file in same_{line,short,source} new_{comment,options} gone_{line,short} never_{line,source} invalid managed; do cp /srv/salt/a.pub /work/$file; done
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
checks:
  already_there:
    title: A key that is there is recognized from a whole line, a key with a comment, or a source
    steps:
      - run: result dry 'states("same/") | outcomes'
        expect: {json: {line: unchanged, short: unchanged, source: unchanged}, exact: true}
      - run: result run 'states("same/") | outcomes'
        expect: {json: {line: unchanged, short: unchanged, source: unchanged}, exact: true}
      - run: for file in /work/same_*; do cmp /srv/salt/a.pub $file || exit; done
  line_differs:
    title: Another comment or other options in the name update the line
    steps:
      - run: result dry 'states("new/") | outcomes'
        expect: {json: {comment: pending, options: pending}, exact: true}
      - run: cat /work/new_comment /work/new_options | sed 's/AAAA[^ ]*/KEY/'
        expect: {stdout: "ssh-ed25519 KEY renamed\nno-pty,no-user-rc ssh-ed25519 KEY first"}
  absent_forms:
    title: ssh_auth.absent finds the key within a line, whatever its options and comment
    steps:
      - run: result dry 'states("gone/") | outcomes'
        expect: {json: {line: pending, short: pending}, exact: true}
      - run: result run 'states("gone/") | outcomes'
        expect: {json: {line: changed, short: changed}, exact: true}
      - run: cat /work/gone_line /work/gone_short
        expect: {stdout: ''}
  already_absent:
    title: ssh_auth.absent has nothing to do for a line or a source whose key is not there
    steps:
      - run: result dry 'states("never/") | outcomes'
        expect: {json: {line: unchanged, source: unchanged}, exact: true}
      - run: result run 'states("never/") | outcomes'
        expect: {json: {line: unchanged, source: unchanged}, exact: true}
      - run: cmp /srv/salt/a.pub /work/never_line && cmp /srv/salt/a.pub /work/never_source
  invalid_key:
    title: A key that is not valid fails the state, and the file stays
    steps:
      - run: result run states.invalid
        expect: {json: {result: false}, contains: Invalid public}
      - run: cmp /srv/salt/a.pub /work/invalid
  manage_invalid:
    title: ssh_auth.manage fails if one of its keys is not valid
    steps:
      - run: result run states.managed.result; ! grep base64 /work/managed
        expect: {stdout: 'false'}
  comment_only:
    title: host.present sets the comment of an entry that has the name already
    doc: ref/states/all/salt.states.host.rst
    steps:
      - run: result run 'states("host/") | {bare, noted} | outcomes'
        expect: {json: {bare: changed, noted: changed}, exact: true}
      - run: cat /work/hosts
        expect: {matches: ['^192.0.2.1\s+bare\s+# new$', '^192.0.2.2\s+noted\s+# new$'], lacks: old}
  absent_addresses:
    title: host.absent removes a name from each address of a list
    doc: ref/states/all/salt.states.host.rst
    steps:
      - run: result dry 'states | outcomes["host/twice"]'; cat /work/hosts
        expect: {matches: ['^pending$', '^192.0.2.4\s+other\s*$'], lacks: [twice, 192.0.2.3]}
  absent_elsewhere:
    title: host.absent leaves the name at other addresses
    doc: ref/states/all/salt.states.host.rst
    steps:
      - run: result run 'states | outcomes.elsewhere'; cat /work/hosts
        expect: {matches: ['^unchanged$', '^192.0.2.5\s+stays$']}
