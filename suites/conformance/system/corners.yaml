title: Accounts, variables and timeouts follow the manual in their details
doc: ref/states/all/salt.states.user.rst
defaults: package
nodes:
  box:
    files:
      /srv/pillar/top.sls: "base: {'*': [data]}"
      /srv/pillar/data.sls: "{secret: hunter2, variables: {COLOR: green}, flag: true, count: 3}"
      /srv/salt/slots.sls: |
        echo $COLOR $(cat) >/tmp/slots:
          cmd.run:
            - env: __slot__:salt:pillar.get(variables)
            - stdin: __slot__:salt:pillar.get(secret)
      /srv/salt/types.sls: "types: {test.check_pillar: [boolean: flag, integer: count]}"
      /srv/salt/hashed.sls: "hashed: {user.present: [password: open sesame, hash_password: true]}"
checks:
  new_user_locked:
    title: password_lock locks the password of a new user
    steps:
      - run: salt-call --local state.single user.present locked 'password=$5$salt$hash' password_lock=True
      - run: "getent shadow locked | cut -d: -f1,2"
        expect: {stdout: "locked:!$5$salt$hash"}
  group_conflict:
    title: group.present fails if it has both members and addusers
    doc: ref/states/all/salt.states.group.rst
    steps:
      - run: salt-call --local state.single group.present team members=[root] addusers=[salt] --out=json | jq -c '.local[] | {result}'
        expect: {json: {result: false}}
  setenv_dry_run:
    title: A dry run of environ.setenv that would change something has the result None
    doc: ref/states/writing.rst
    steps:
      - run: salt-call --local state.single environ.setenv COLOR value=red test=True --out=json | jq -c '.local[] | {result, changes}'
        expect: {json: {result: null, changes: {COLOR: red}}}
  timeout_signal:
    title: A command that outlasts its timeout first gets SIGTERM
    doc: ref/states/all/salt.states.cmd.rst
    steps:
      - run: |
          salt-call --local state.single cmd.run timeout=1 \
            name="trap 'echo terminated >/tmp/fate; exit' TERM; echo never warned >/tmp/fate; while :; do sleep 0.1; done"
        expect: {exit: any, contains: Timed out}
      - run: cat /tmp/fate
        within: 1
        expect: {stdout: terminated}
  hash_password:
    title: hash_password stores a SHA-512 hash of the text, once
    steps:
      - apply: hashed
        expect: {changed: hashed, idempotent: true}
      - run: |
          hash=$(getent shadow hashed | cut -d: -f2)
          diff <(echo "$hash") <(openssl passwd -6 -salt "$(cut -d$ -f3 <<<"$hash")" 'open sesame') && test -n "$hash"
  slots:
    title: cmd.run takes env and stdin from pillar through slots
    doc: ref/states/all/salt.states.cmd.rst
    steps:
      - apply: slots
      - run: cat /tmp/slots
        expect: {stdout: green hunter2}
  pillar_types:
    title: check_pillar accepts a boolean and an integer
    doc: ref/states/all/salt.states.test.rst
    steps:
      - apply: types
