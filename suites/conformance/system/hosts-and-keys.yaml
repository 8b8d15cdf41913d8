title: The host and ssh_auth states keep their files as their arguments say
doc: ref/states/all/salt.states.ssh_auth.rst
defaults: package
x-converges: &converges {json_at: {'*': pending changed unchanged}}
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/outcomes: tools/outcomes.sh
    files:
      /usr/local/bin/record:
        mode: 0755
        content: |
          #!/bin/sh
          # Usage: record RUN SLS [ARGUMENT]... Keeps the states' returns, by ID, in /tmp/RUN.json.
          run=$1; shift
          salt-call --local state.apply "$@" --out=json | jq '.local | map({(.__id__): .}) | add' >/tmp/$run.json
      /etc/salt/minion: "hosts.file: /work/hosts"
      /work/hosts: |
        # A remark that must stay.
        192.0.2.1 kept
        192.0.2.2 neighbour
        192.0.2.3 wanderer
        192.0.2.4 cleaned stays
        192.0.2.5 leaver remains
        192.0.2.6 last
        192.0.2.7 one two
        192.0.2.8 dropped
        192.0.2.9 remarked # old words
        192.0.2.10 twice
        192.0.2.11 twice
      /srv/salt/two.pub: |
        ssh-ed25519 AAAA one@source
        ssh-rsa BBBB two@source
      /srv/salt/files.sls: |
        fresh: {host.present: [ip: 192.0.2.20]}
        six: {host.present: [ip: '2001:db8::1']}
        kept: {host.present: [ip: 192.0.2.1]}
        joiner: {host.present: [ip: 192.0.2.2]}
        multi: {host.present: [ip: [192.0.2.21, 192.0.2.22]]}
        wanderer: {host.present: [ip: 192.0.2.23]}
        cleaned: {host.present: [ip: 192.0.2.24, clean: true]}
        noted: {host.present: [ip: 192.0.2.25, comment: some words]}
        remarked: {host.present: [ip: 192.0.2.9, comment: new words]}
        leaver: {host.absent: [ip: 192.0.2.5]}
        last: {host.absent: [ip: 192.0.2.6]}
        twice: {host.absent: [ip: [192.0.2.10, 192.0.2.11]]}
        other_address: {host.absent: [name: kept, ip: 192.0.2.99]}
        only: {host.only: [name: 192.0.2.7, hostnames: [three, two]]}
        only_text: {host.only: [name: 192.0.2.26, hostnames: single]}
        only_none: {host.only: [name: 192.0.2.8, hostnames: []]}

        key: {ssh_auth.present: [name: AAAA, user: ann]}
        described:
          ssh_auth.present:
            [name: AAAA, user: ann, config: described, enc: ssh-ed25519, comment: ann@home, options: [no-pty, 'command="ls -l"']]
        whole_line:
          ssh_auth.present:
            [name: no-pty ssh-ed25519 AAAA two words, user: ann, config: whole_line, enc: ssh-dss, comment: other, options: [restrict]]
        short_enc: {ssh_auth.present: [name: AAAA in-name, user: ann, config: short_enc, enc: ed25519]}
        tokens: {ssh_auth.present: [name: AAAA, user: ann, config: '%h/keys-of-%u']}
        sourced: {ssh_auth.present: [user: ann, config: sourced, source: salt://two.pub, comment: ignored]}
        sourced_options: {ssh_auth.present: [user: ann, config: sourced_options, source: salt://two.pub, options: [no-pty]]}
        no_source: {ssh_auth.present: [user: ann, config: no_source, source: salt://missing.pub]}
        no_user: {ssh_auth.present: [name: AAAA, user: no-such-user]}

        # The files from here on exist beforehand, with three keys in them.
        appended: {ssh_auth.present: [name: DDDD, user: ann, config: appended, comment: four]}
        updated: {ssh_auth.present: [name: BBBB, user: ann, config: updated, comment: renamed, options: [no-pty]]}
        same: {ssh_auth.present: [name: BBBB, user: ann, config: same, comment: two]}
        revoked: {ssh_auth.absent: [name: BBBB, user: ann, config: revoked]}
        revoked_line: {ssh_auth.absent: [name: ssh-rsa BBBB two, user: ann, config: revoked_line]}
        revoked_source: {ssh_auth.absent: [user: ann, config: revoked_source, source: salt://two.pub]}
        unknown_key: {ssh_auth.absent: [name: DDDD, user: ann, config: same]}
        managed: {ssh_auth.manage: [user: ann, config: managed, ssh_keys: [ssh-rsa BBBB two, DDDD], enc: ssh-ed25519, comment: four]}
    prepare:
      - |
        for file in appended updated same revoked{,_line,_source} managed; do
          printf 'ssh-ed25519 AAAA one\nssh-rsa BBBB two\nssh-rsa CCCC three\n' >/home/ann/$file
        done
setup:
  - run: |
      grep -r '' /work /home/ann >/tmp/before.txt
      record dry files test=True
      grep -r '' /work /home/ann >/tmp/after-dry.txt
      record first files
      record second files
    timeout: 300
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run changes no file, and a second run finds nothing to do
    steps:
      - run: >
          diff /tmp/before.txt /tmp/after-dry.txt &&
          outcomes fresh six joiner multi wanderer cleaned noted leaver last twice only{,_text,_none}
          key described whole_line short_enc tokens sourced appended updated revoked{,_line,_source} managed
        expect: *converges
  left_alone:
    title: An entry that is as it should be reports no change
    steps:
      - run: outcomes kept other_address same unknown_key
        expect: {json_at: {'*': unchanged unchanged unchanged}}
  host_present:
    title: host.present adds a name to each of its addresses, and keeps the rest of the file
    doc: &host ref/states/all/salt.states.host.rst
    steps:
      - run: cat /work/hosts
        expect:
          matches:
            - '^# A remark that must stay\.$'
            - '^192.0.2.1\s+kept$'
            - '^192.0.2.20\s+fresh$'
            - '^2001:db8::1\s+six$'
            - '^192.0.2.2\s+neighbour joiner$'
            - '^192.0.2.21\s+multi$'
            - '^192.0.2.22\s+multi$'
      - run: jq .fresh.changes /tmp/first.json
        expect: {json: {added: {192.0.2.20: [fresh]}}, exact: true}
  host_clean:
    title: A name keeps its other addresses, with a warning, unless clean is set
    doc: *host
    steps:
      - run: grep -E 'wanderer|cleaned|stays' /work/hosts | sort -V | xargs
        expect: {stdout: 192.0.2.3 wanderer 192.0.2.4 stays 192.0.2.23 wanderer 192.0.2.24 cleaned}
      - run: jq -r '.wanderer.warnings[0]' /tmp/first.json
        expect: {contains: Host wanderer present for IP address 192.0.2.3}
  host_comment:
    title: comment sets or replaces the remark on an entry
    doc: *host
    steps:
      - run: cat /work/hosts
        expect: {matches: ['^192.0.2.25\s+noted\s+# some words$', '^192.0.2.9\s+remarked\s+# new words$']}
  host_absent:
    title: host.absent removes a name, and the line with its last name
    doc: *host
    steps:
      - run: grep -E '^192.0.2.(5|6|10|11)\s' /work/hosts | xargs
        expect: {stdout: 192.0.2.5 remains}
  host_only:
    title: host.only gives an address exactly these names, in this order
    doc: *host
    steps:
      - run: grep -E '^192.0.2.(7|8|26)\s' /work/hosts | xargs
        expect: {stdout: 192.0.2.7 three two 192.0.2.26 single}
  key_defaults:
    title: A key goes into the user's own .ssh/authorized_keys, as ssh-rsa, closed to others
    steps:
      - run: cd /home/ann; stat -c '%U %a' .ssh .ssh/authorized_keys; xargs <.ssh/authorized_keys
        expect: {stdout: "ann 700\nann 600\nssh-rsa AAAA"}
  key_fields:
    title: enc, comment and options make up the line, and what the name says wins over them
    steps:
      - run: cd /home/ann; cat described whole_line short_enc
        expect:
          stdout: |-
            no-pty,command="ls -l" ssh-ed25519 AAAA ann@home
            no-pty ssh-ed25519 AAAA two words
            ssh-ed25519 AAAA in-name
  key_tokens:
    title: In config, %h is the home and %u the user
    steps:
      - run: cat /home/ann/keys-of-ann
        expect: {stdout: ssh-rsa AAAA}
  key_source:
    title: source adds each key of a file as it stands there
    steps:
      - run: cat /home/ann/sourced
        expect: {stdout: "ssh-ed25519 AAAA one@source\nssh-rsa BBBB two@source"}
  key_source_options:
    title: options apply to each key of a source
    steps:
      - run: cat /home/ann/sourced_options
        expect: {stdout: "no-pty ssh-ed25519 AAAA one@source\nno-pty ssh-rsa BBBB two@source"}
  key_failures:
    title: A source or a user that does not exist fails the state
    steps:
      - run: cat /tmp/first.json
        expect: {json_at: {'no_source:result': false, 'no_user:result': false}}
  key_among_others:
    title: A key is added or updated, and the others stay
    steps:
      - run: xargs </home/ann/appended; xargs </home/ann/updated
        expect:
          stdout: |-
            ssh-ed25519 AAAA one ssh-rsa BBBB two ssh-rsa CCCC three ssh-rsa DDDD four
            ssh-ed25519 AAAA one no-pty ssh-rsa BBBB renamed ssh-rsa CCCC three
      - run: cat /tmp/first.json
        expect: {json_at: {'appended:changes': {DDDD: New}, 'updated:changes': {BBBB: Updated}}, exact: true}
  key_absent:
    title: ssh_auth.absent removes the named key, or those of a source, and no other
    steps:
      - run: for file in revoked{,_line,_source}; do xargs </home/ann/$file; done
        expect:
          stdout: |-
            ssh-ed25519 AAAA one ssh-rsa CCCC three
            ssh-ed25519 AAAA one ssh-rsa CCCC three
            ssh-rsa CCCC three
  key_manage:
    title: ssh_auth.manage leaves exactly the listed keys
    steps:
      - run: cat /home/ann/managed
        expect: {stdout: "ssh-rsa BBBB two\nssh-ed25519 DDDD four"}
