title: Corners of salt-ssh
defaults: package
nodes:
  admin:
    salt_ssh: {}
    files:
      /srv/salt/top.sls: "base: {target: [kept, dropped]}"
      /srv/salt/kept.sls: "kept: test.nop"
      /srv/salt/dropped.sls: "dropped: test.nop"
      /srv/salt/chain.sls: "{needed: test.nop, wanted: {test.nop: [require: [needed]]}}"
      /srv/salt/plain.txt: plain
      /srv/stranger-roster: "stranger: {host: target, ssh_options: [HostKeyAlias=stranger, GlobalKnownHostsFile=/dev/null]}"
      /srv/hooked-roster: "hooked: {host: target, ssh_pre_hook: touch /tmp/hooked}"
  target:
    ssh: true
checks:
  highstate_exclude:
    title: state.highstate leaves out the SLS that exclude names
    doc: &state ref/modules/all/salt.modules.state.rst
    steps:
      - run: salt-ssh target state.highstate exclude=dropped --out=json | jq -c '[.target[].__id__] | sort'
        timeout: 300
        expect: {json: [kept]}
  sls_id_requisites:
    title: state.sls_id runs the requisites of the ID too
    doc: *state
    steps:
      - run: salt-ssh target state.sls_id wanted chain --out=json
        timeout: 300
        expect: {exit: any, json: {target: {test_|-needed_|-needed_|-nop: {result: true}, test_|-wanted_|-wanted_|-nop: {result: true}}}}
  get_file_str:
    title: cp.get_file_str gives the text of a file of the master
    doc: ref/modules/all/salt.modules.cp.rst
    steps:
      - run: salt-ssh target cp.get_file_str salt://plain.txt --out=json | jq -c .
        timeout: 300
        expect: {json: {target: plain}}
  pre_hook_place:
    title: ssh_pre_hook runs on the machine that runs salt-ssh
    doc: topics/ssh/roster.rst
    since: 3008.0
    steps:
      - run: salt-ssh hooked --roster-file /srv/hooked-roster -r true && ls /tmp/hooked
  unknown_host_key:
    title: salt-ssh gives up on a host whose key is unknown, and runs nothing there
    doc: ref/cli/salt-ssh.rst
    # The first call packs Salt, which takes a while.
    setup:
      - run: salt-ssh target -r true
        timeout: 120
        expect: {exit: any}
    steps:
      - run: timeout 30 salt-ssh stranger --roster-file /srv/stranger-roster -r 'touch /tmp/ran' >/tmp/out 2>&1; echo "status $?"; cat /tmp/out
        expect: {contains: host key needs to be accepted, lacks: status 0}
      - run: test ! -e /tmp/ran
        node: target
