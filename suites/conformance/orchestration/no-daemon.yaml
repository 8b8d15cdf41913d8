title: Orchestration that needs no daemon keeps its promises
doc: ref/states/all/salt.states.saltmod.rst
defaults: package
nodes:
  box:
    master: {}
    manual: [master]
    files:
      /srv/salt/masterless.sls: |
        first: {salt.state: [tgt: ignored, sls: write]}
        second: {salt.state: [tgt: ignored, sls: read, require: [first]]}
      /srv/salt/write.sls: '/tmp/word: {file.managed: [contents: fresh]}'
      /srv/salt/read.sls: "/tmp/{{ salt['file.read']('/tmp/word') | trim }}: file.touch"
      /srv/salt/parallel.sls: |
        step:
          salt.parallel_runners:
            - runners:
                first: [name: test.arg, kwarg: {colour: red}]
                test.arg: [kwarg: {colour: blue}]
      /srv/salt/usage.sls: 'step: {salt.wheel: [name: key.accept]}'
      /srv/salt/apply.sls: 'step: {salt.wheel: [name: config.apply, key: colour, value: red]}'
      /etc/salt/spare/master: {content: '{user: salt, timeout: 7}', owner: 'salt:salt'}
    # salt-run needs these folders, which the packages make.
    prepare: ['install -d -o salt -g salt /var/cache/salt/master /var/cache/salt/master/proc /var/cache/salt/master/jobs']
checks:
  masterless:
    title: A masterless orchestration applies each step locally, and renders it only when its turn comes
    doc: topics/orchestrate/orchestrate_runner.rst
    steps:
      - run: salt-call --local state.orchestrate masterless && ls /tmp/fresh
  parallel_runners:
    title: salt.parallel_runners runs each of its runners with its own arguments
    steps:
      - run: salt-run state.orchestrate parallel --out=json
        expect:
          exit: any
          json_at: {'data:*:*': {result: true, changes: {ret: {first: {kwargs: {colour: red}}, test.arg: {kwargs: {colour: blue}}}}}}
  wheel_missing_argument:
    title: salt.wheel fails if its function lacks an argument
    steps:
      - run: salt-run state.orchestrate usage --out=json
        expect: {exit: any, json_at: {'data:*:*:result': false}}
  single_dry_run:
    title: state.orchestrate_single changes nothing with test=True
    doc: ref/runners/all/salt.runners.state.rst
    steps:
      - run: salt-run state.orchestrate_single file.touch /tmp/single test=True --out=json | jq -s last
        expect: {json_at: {'*:*:result': null}}
      - run: test ! -e /tmp/single
  high_dry_run:
    title: state.orchestrate_high changes nothing with test=True
    doc: ref/runners/all/salt.runners.state.rst
    steps:
      - run: "salt-run state.orchestrate_high '{/tmp/high: {file: [touch]}}' test=True --out=json | jq -s last"
        expect: {json_at: {'*:*:result': null}}
      - run: test ! -e /tmp/high
  config_apply:
    title: The wheel function config.apply sets one option and keeps the others
    doc: ref/wheel/all/salt.wheel.config.rst
    steps:
      - run: salt-run -c /etc/salt/spare state.orchestrate apply
      - run: echo bytes=$(wc -c </etc/salt/spare/master); grep -E '^(colour|timeout):' /etc/salt/spare/master
        expect: {contains: ['colour: red', 'timeout: 7']}
