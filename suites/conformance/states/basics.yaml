title: States are compiled, ordered and applied as the manual says
doc: ref/states/requisites.rst
defaults: package
nodes:
  box:
    files:
      /srv/salt/top.sls: |
        base:
          box: [mine]
          other: [broken]
      /srv/salt/mine.sls: |
        include: [common]
        mine: test.nop
      /srv/salt/common.sls: 'common: test.nop'
      /srv/salt/broken.sls: |
        dependent:
          cmd.run: [name: touch /tmp/dependent, require: [test: broken]]
        broken: test.fail_without_changes
        rescue:
          test.succeed_with_changes: [onfail: [test: broken]]
        unrelated: test.succeed_with_changes
      /srv/salt/config.sls: |
        hook:
          cmd.run: [name: 'true', onchanges: [file: config]]
        watcher:
          cmd.wait: [name: 'true', watch: [file: config]]
        config:
          file.managed: [name: /tmp/config, contents: new]
      /srv/salt/guards.sls: |
        onlyif_true: {test.succeed_with_changes: [onlyif: 'true']}
        onlyif_false: {test.succeed_with_changes: [onlyif: 'false']}
        unless_true: {test.succeed_with_changes: [unless: 'true']}
        unless_false: {test.succeed_with_changes: [unless: 'false']}
      /srv/salt/dry.sls: |
        dry:
          file.managed: [name: /tmp/dry, contents: new]
      /srv/salt/twice.sls: |
        include: [common]
        common: test.succeed_with_changes
checks:
  highstate:
    title: A highstate applies what the top file gives this minion, included files first
    doc: ref/states/top.rst
    steps:
      - apply: highstate
        expect: {order: [common, mine], changed: []}
  failure:
    title: A failure stops the states that require it, starts its onfail states, and leaves the rest to run
    steps:
      - apply: broken
        expect: {failed: [broken, dependent], changed: [rescue, unrelated]}
      - run: test ! -e /tmp/dependent
  changes:
    title: onchanges and watch act after a change, and not on the next run
    steps:
      - apply: config
        expect: {changed: [config, hook, watcher], order: [config, hook], idempotent: true}
  guards:
    title: onlyif and unless decide whether a state runs
    steps:
      - apply: guards
        expect: {changed: [onlyif_true, unless_false]}
  dry_run:
    title: A dry run announces a change and does not make it
    doc: ref/states/testing.rst
    steps:
      - run: salt-call --local state.apply dry test=True --out=json
        expect: {json_at: {'local:*:result': null}}
      - run: test ! -e /tmp/dry
  compile_error:
    title: A tree that does not compile is reported with status 1
    doc: ref/states/highstate.rst
    steps:
      - run: salt-call --local --retcode-passthrough state.apply twice
        expect: {exit: 1, contains: "conflicting ID is 'common'", lacks: Succeeded}
