title: publisher_acl and external_auth limit users to minions, functions and arguments
doc: ref/publisheracl.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      timeout: 30
      sudo_acl: true
      publisher_acl:
        ann:
          - web*: [test.e.*, test.ping]
          - '*':
              - test.arg_clean: {args: [a.*, .*, c], kwargs: {mode: safe}}
        ops_.*: [test.ping]
      publisher_acl_blacklist:
        users: [ops_gone]
      external_auth:
        file:
          ^filename: /etc/salt/passwords
          gene:
            - web: [test.echo]
            - '@runner': [test.arg]
          dean: ['.*']
    users:
      - {name: ann, groups: [salt]}
      - {name: ops_bo, groups: [salt]}
      - {name: ops_gone, groups: [salt]}
      - {name: guest, groups: [salt]}
    files:
      /etc/salt/passwords: |
        gene:gene-secret
        dean:dean-secret
        nobody:nobody-secret
      /etc/sudoers.d/ops: {content: "ops_bo ALL=(root) NOPASSWD: ALL\n", mode: '0440'}
      # These users may not write the master's log.
      /usr/local/bin/ask:
        mode: '0755'
        content: |
          #!/bin/bash
          exec salt --log-file=/tmp/$(id -un).log --out=json "$@"
  web: {minion: {}}
setup:
  # A second accepted key is enough to make a target wider than web.
  - run: cd /etc/salt/pki/master/minions && cp -p web db
x-refused: &refused {exit: any, contains: Authorization error}
x-unknown: &unknown {exit: any, matches: 'Authentication (error|fail)'}
x-nothing-sent: &nothing-sent {event: salt/job/*/new, absent: true, within: 0}
checks:
  listed_minion:
    title: A user runs the functions that are listed for a minion
    steps:
      - {run: "ask 'w*' test.echo,test.ping hi,", user: ann, expect: {json: {web: {test.echo: hi, test.ping: true}}}}
  wider_target:
    title: A target that also matches another minion is refused as a whole
    steps:
      - {run: "ask '*' test.echo hi", user: ann, expect: *refused}
      - *nothing-sent
  listed_arguments:
    title: Arguments that match their patterns are let through, and so are those that have none
    steps:
      - run: ask web test.arg_clean apple any c more mode=safe free=1
        user: ann
        expect: {json: {web: {args: [apple, any, c, more], kwargs: {mode: safe, free: 1}}}}
  other_arguments:
    title: An argument or a keyword argument that does not match its pattern is refused
    steps:
      - {run: ask web test.arg_clean apple any d mode=safe, user: ann, expect: *refused}
      - {run: ask web test.arg_clean apple any c mode=wild, user: ann, expect: *refused}
      - *nothing-sent
  blacklisted_user:
    title: A user on the blacklist is refused what publisher_acl allows
    steps:
      - {run: ask web test.ping, user: ops_gone, expect: *refused}
      - *nothing-sent
  sudo_acl:
    title: With sudo_acl, a user is held to publisher_acl under sudo too
    doc: ref/configuration/master.rst
    steps:
      - {run: sudo $(command -v salt) web test.echo hi, user: ops_bo, expect: *refused}
      - *nothing-sent
  wrong_password:
    title: -a refuses a wrong password
    doc: topics/eauth/index.rst
    steps:
      - {run: ask -a file --username=gene --password=dean-secret web test.echo hi, user: guest, expect: *unknown}
      - *nothing-sent
  no_rights:
    title: -a refuses an account that external_auth does not list, though its password is right
    doc: topics/eauth/index.rst
    steps:
      - run: ask -a file --username=nobody --password=nobody-secret web test.echo hi
        user: guest
        expect: {exit: any, matches: 'Auth\w+ (error|fail)'}
      - *nothing-sent
  token:
    title: -T stores a private token, with which later commands have that account's rights and no more
    doc: topics/eauth/index.rst
    steps:
      - run: ask -a file -T --username=gene --password=gene-secret web test.echo first
        user: guest
        expect: {json: {web: first}}
      - {run: stat -c %a ~/.salt_token ~/salt_token 2>/dev/null; true, user: guest, expect: {stdout: "600"}}
      - {run: ask web test.echo second, user: guest, expect: {json: {web: second}}}
      - event: salt/job/*/new
        data: {arg: [second], user: gene}
      - {run: ask web test.ping, user: guest, expect: *refused}
      - {run: rm -f ~/.salt_token ~/salt_token, user: guest}
  runner:
    title: A runner needs an entry under @runner, which a pattern for all functions does not replace
    doc: topics/eauth/index.rst
    steps:
      - run: salt-run --out=json -a file --username=gene --password=gene-secret test.arg allowed
        expect: {json: {args: [allowed]}}
      - run: salt-run --out=json -a file --username=gene --password=gene-secret test.metasyntactic
        expect: {exit: any, matches: 'Auth\w+ (error|fail)', lacks: foo}
      - run: salt-run --out=json -a file --username=dean --password=dean-secret test.metasyntactic
        expect: {exit: any, matches: 'Auth\w+ (error|fail)', lacks: foo}
  compound_command:
    title: A compound command is refused if one of its functions is not listed
    steps:
      - {run: "ask web test.ping,grains.items ,", user: ann, expect: *refused}
      - *nothing-sent
