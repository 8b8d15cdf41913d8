title: Commands run, and accounts come and go
doc: ref/states/all/salt.states.cmd.rst
defaults: package
nodes:
  box:
    users: [leaver]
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
      /srv/salt/greet.sh: |
        #!/bin/sh
        echo "hello $1"
      /srv/salt/basics.sls: |
        always: {cmd.run: [name: echo ran | tee -a /work/always]}
        once: {cmd.run: [name: echo ran >>/work/once, creates: /work/once]}
        broken: {cmd.run: [name: echo oops >&2; exit 3]}
        script: {cmd.script: [source: salt://greet.sh, args: world]}
        ops: {group.present: [gid: 2100]}
        ann: {user.present: [uid: 2001, shell: /bin/bash, fullname: Ann Lee, groups: [ops]]}
        as_ann: {cmd.run: [name: 'echo $(id -un) $PWD $COLOR', runas: ann, cwd: /work, env: [COLOR: red]]}
        leaver: user.absent
        call: {module.run: [file.append: [/tmp/call, ran]]}
    prepare: [mkdir /work, touch /tmp/call]
setup:
  - run: |
      record dry basics test=True
      { ls /work; getent group ops; getent passwd ann leaver | cut -d: -f1; } >/tmp/after-dry.txt
      record first basics
      record second basics
    timeout: 300
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run announces its work and does none of it
    steps:
      - run: jq 'map_values(.result) | del(.ann)' /tmp/dry.json
        expect:
          json: {always: null, once: null, broken: null, script: null, ops: null, as_ann: null, leaver: null, call: null}
      - run: cat /tmp/after-dry.txt
        expect: {stdout: leaver}
  command:
    title: cmd.run runs its command each time, and reports the output
    steps:
      - run: cat /work/always
        expect: {stdout: "ran\nran"}
      - run: jq .always /tmp/second.json
        expect: {json: {result: true, changes: {stdout: ran, stderr: "", retcode: 0}}}
  creates:
    title: A command does not run again once the file that it creates is there
    steps:
      - run: cat /work/once
        expect: {stdout: ran}
      - run: outcomes once
        expect: {json: {once: pending changed unchanged}}
  failure:
    title: A command that exits with another status than 0 fails its state
    steps:
      - run: jq .broken /tmp/first.json
        expect: {json: {result: false, changes: {retcode: 3, stderr: oops}}}
  surroundings:
    title: A command runs as the given user, in the given folder, with the given variables
    steps:
      - run: jq -r .as_ann.changes.stdout /tmp/first.json
        expect: {stdout: ann /work red}
  script:
    title: cmd.script fetches a script and runs it with its arguments
    steps:
      - run: jq .script /tmp/first.json
        expect: {json: {result: true, changes: {stdout: hello world}}}
  user_and_group:
    title: A group and a user in it are created once
    doc: ref/states/all/salt.states.user.rst
    steps:
      - run: "getent group ops; getent passwd ann | cut -d: -f1,3,5-"
        expect: {stdout: "ops:x:2100:ann\nann:2001:Ann Lee:/home/ann:/bin/bash"}
      - run: outcomes ops ann
        expect: {json_at: {ops: pending changed unchanged}, matches: '"ann": "\w+ changed unchanged"'}
  user_absent:
    title: user.absent removes an account
    doc: ref/states/all/salt.states.user.rst
    steps:
      - run: outcomes leaver && ! getent passwd leaver
        expect: {json: {leaver: pending changed unchanged}}
  module_run:
    title: module.run calls an execution function with its arguments
    doc: ref/states/all/salt.states.module.rst
    steps:
      - run: cat /tmp/call
        expect: {stdout: "ran\nran"}
