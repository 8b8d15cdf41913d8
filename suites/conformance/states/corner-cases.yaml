title: The state system keeps its promises in less usual combinations
doc: ref/states/requisites.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: 'file_roots: {base: [/srv/salt], dev: [/srv/dev]}'
      /srv/salt/listen.sls: |
        half_done: test.fail_with_changes
        service: {cmd.wait: [name: touch /tmp/restarted, listen: [test: half_done]]}
      /srv/salt/dry_check.sls: |
        made: {file.touch: [name: /tmp/made, check_cmd: ['true']]}
      /srv/salt/extend.sls: |
        include: [original]
        extend: {original: {test: [comment: extended]}}
      /srv/salt/original.sls: 'original: {test.succeed_without_changes: [comment: original]}'
      /srv/salt/top.sls: "{base: {'*': [original]}, dev: {'*': [dev1]}}"
      /srv/dev/top.sls: "dev: {box: [dev2]}"
      /etc/salt/switch/minion: 'id: switch'
      /srv/salt/shorthand.sls: "base: {'*': original}"
      /srv/salt/chain.sls: |
        c: test.nop
        b: {test.succeed_with_changes: [prereq: [test: c]]}
        a: {test.succeed_with_changes: [prereq: [test: b]]}
      /srv/salt/blocked.sls: |
        code: test.succeed_with_changes
        drain: {test.fail_without_changes: [prereq: [test: code]]}
checks:
  listen_to_failure:
    title: A listener does not fire for a target that failed, even with changes
    steps:
      - run: salt-call --local state.apply listen --out=json | jq -c '[.local[].__id__] | sort'
        expect: {stdout: '["half_done","service"]'}
  prereq_chain_backwards:
    title: A chain of prereqs does nothing if its last target is settled, even if that is written first
    steps:
      - run: salt-call --local state.apply chain --out=json | jq -c '{changed:[.local[] | select(.changes != {}) | .__id__], states:(.local | length)}'
        expect: {json: {changed: [], states: 3}}
  prereq_blocked_target:
    title: A target whose prereq state failed is reported as failed, and not as in a dry run
    steps:
      - run: salt-call --local state.apply blocked --out=json
        expect: {exit: any, json_at: {'local:*:result': false}}
  top_shorthand:
    title: A target in a top file may have a single SLS in place of a list
    doc: ref/states/top.rst
    steps:
      - run: salt-call --local state.top shorthand.sls --out=json
        expect: {json_at: {'local:*:__id__': original}}
  sls_id_and_extend:
    title: state.sls_id runs a state as it has been extended
    doc: ref/modules/all/salt.modules.state.rst
    steps:
      - run: salt-call --local state.sls_id original extend --out=json
        expect: {json_at: {'local:*:comment': extended}}
  check_cmd_in_dry_run:
    title: In a dry run, a state with check_cmd that would change something has no result
    doc: ref/states/testing.rst
    steps:
      - run: salt-call --local state.apply dry_check test=True --out=json
        expect: {json_at: {'local:*:result': null}}
  merge_other_targets:
    title: An environment's own top file adds the targets that the top file of base lacks
    doc: ref/configuration/minion.rst
    steps:
      - run: salt-call --local state.show_top --out=json | jq -c .local.dev
        expect: {stdout: '["dev1","dev2"]'}
  disabled_function:
    title: A state whose function is disabled is reported as failed
    doc: ref/modules/all/salt.modules.state.rst
    steps:
      - run: salt-call --local -c /etc/salt/switch state.disable test.succeed_without_changes
      - run: salt-call --local -c /etc/salt/switch state.apply original --out=json
        expect: {exit: any, json_at: {'local:*:result': false}, contains: is currently disabled}
