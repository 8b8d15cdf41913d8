title: A requisite finds its targets by ID, name, pattern or SLS, and use copies their arguments
doc: ref/states/requisites.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /etc/salt/disabled.conf: 'disabled_requisites: [require, onchanges_in]'
      /srv/calls.sls: |
        match: {{ salt['state.apply']('match,use') | tojson }}
        disabled: {{ salt['state.apply']('disabled', localconfig='/etc/salt/disabled.conf') | tojson }}
      /srv/salt/match.sls: |
        include: [good, bad, wrapper, followers]

        two_modules:
          test.fail_without_changes: []
          file.exists: [name: /etc/passwd]
        named: {test.fail_without_changes: [name: /etc/app/conf.d/a.conf]}
        item1: test.nop
        item2: test.fail_without_changes
        item33: test.succeed_with_changes
        many:
          file.exists: [names: [/etc/group, /etc/missing]]

        {% for id, target in {
          'id/module': 'test: named', 'id/bare': 'named',
          'name/module': 'test: /etc/app/conf.d/a.conf', 'name/bare': '/etc/app/conf.d/a.conf',
          'module/good': 'file: two_modules', 'module/bad': 'test: two_modules', 'module/omitted': 'two_modules',
          'glob/star': 'test: "item*"', 'glob/one_character': 'test: "item?3"', 'glob/set_good': 'test: "item[1]"',
          'glob/set_bad': 'test: "item[12]"', 'glob/across_slashes': 'test: "/etc/app/*"',
          'names/id': 'file: many', 'names/good': 'file: /etc/group', 'names/bad': 'file: /etc/missing',
          'sls/good': 'sls: good', 'sls/bad': 'sls: bad', 'sls/pattern': 'sls: "ba?"', 'only_includes': 'sls: wrapper',
        }.items() %}
        {{ id }}:
          test.succeed_with_changes: [require: [{{ target }}]]
        {% endfor %}

        triggered/glob: {test.succeed_with_changes: [onchanges: [test: 'item3*']]}
        triggered/no_change: {test.succeed_with_changes: [onchanges: [test: 'item[1]']]}
        triggered/watch: {test.nop: [watch: [test: 'item3*']]}

        in/by_name: {test.succeed_with_changes: [name: its name]}
        in/bare_id: test.succeed_with_changes
        in/bare_name: {test.succeed_with_changes: [name: another name]}
        in/added: {test.succeed_with_changes: [require: [item1]]}
        in/kept: {test.succeed_with_changes: [require: [item2]]}
        in/untouched: test.succeed_with_changes
        blocker:
          test.fail_without_changes:
            - require_in: [test: its name, in/bare_id, another name, test: in/added, sls: followers]
        harmless: {test.nop: [require_in: [test: in/kept]]}

        pull/third: {test.nop: [require: [pull/second]]}
        pull/other: test.nop
        pull/second: {test.nop: [watch: [pull/first]]}
        pull/first: test.nop
      /srv/salt/good.sls: '{good1: test.nop, good2: test.nop}'
      /srv/salt/bad.sls: '{bad1: test.nop, bad2: test.fail_without_changes, bad3: test.nop}'
      /srv/salt/wrapper.sls: 'include: [wrapped]'
      /srv/salt/wrapped.sls: 'wrapped: test.fail_without_changes'
      /srv/salt/followers.sls: '{follower/1: test.succeed_with_changes, follower/2: test.succeed_with_changes}'
      /srv/salt/use.sls: |
        model:
          file.managed: [name: /work/model, contents: model, mode: '0600', use_in: [file: /work/given]]
        /work/copy: {file.managed: [use: [file: model]]}
        /work/own: {file.managed: [contents: own, use: [file: /work/model]]}
        /work/given: {file.managed: [contents: given]}
        /work/chained: {file.managed: [contents: chained, use: [file: /work/copy]]}
        use/refused: {test.succeed_with_changes: [comment: inherited, require: [item2]]}
        use/user: {test.succeed_with_changes: [use: [test: use/refused]]}
      /srv/salt/disabled.sls: |
        failure: {test.fail_without_changes: [onchanges_in: [test: onchanges_in]]}
        require: {test.succeed_with_changes: [require: [failure]]}
        watch: {test.succeed_with_changes: [watch: [failure]]}
        onchanges_in: test.succeed_with_changes
    prepare: [mkdir /work]
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  id_and_name:
    title: A target is found by its ID or its name, with or without its module
    steps:
      - run: result match 'states | map_values(.comment)'
        expect:
          json: {id/module: &named 'One or more requisite failed: match.named', id/bare: *named, name/module: *named, name/bare: *named}
  module:
    title: A module picks one of the states under an ID, and no module picks them all
    steps:
      - run: result match 'states("module/") | outcomes'
        expect: {json: {good: changed, bad: failed, omitted: failed}}
  wildcards:
    title: The wildcards *, ? and [] pick the states that match and no others
    steps:
      - run: result match 'states("glob/") | outcomes'
        expect: {json: {star: failed, one_character: changed, set_good: changed, set_bad: failed, across_slashes: failed}}
      - run: result match 'states("triggered/") | outcomes'
        expect: {json: {glob: changed, no_change: unchanged, watch: changed}}
  names:
    title: The ID of a state with names stands for all of them, and a name for one
    steps:
      - run: result match 'states("names/") | outcomes'
        expect: {json: {id: failed, good: changed, bad: failed}}
  sls:
    title: Requiring an SLS requires every state in it
    steps:
      - run: result match 'states("sls/") | outcomes'
        expect: {json: {good: changed, bad: failed, pattern: failed}}
      - run: result match 'states["sls/bad"].comment'
        expect: {stdout: 'One or more requisite failed: bad.bad2'}
  sls_of_includes:
    title: Requiring an SLS that only includes others requires their states
    doc: topics/releases/3007.0.md
    since: 3007.0
    steps:
      - run: result match states.only_includes.comment
        expect: {stdout: 'One or more requisite failed: wrapped.wrapped'}
  in_targets:
    title: require_in finds states by ID, name and SLS, and adds to what they already require
    steps:
      - run: result match 'states("in/") | outcomes'
        expect: {json: {by_name: failed, bare_id: failed, bare_name: failed, added: failed, kept: failed, untouched: changed}}
      - run: result match 'states("follower/") | outcomes'
        expect: {json: {'1': failed, '2': failed}}
  order:
    title: Targets run before the state that needs them, wherever they are written
    doc: ref/states/compiler_ordering.rst
    steps:
      - run: result match 'states("pull/") | del(.other) | order'
        expect: {stdout: first second third}
  use:
    title: use and use_in copy the arguments that a state lacks, except the name
    steps:
      - run: cd /work; for file in model copy own given; do echo $(stat -c %a $file) $(cat $file); done
        expect: {stdout: "600 model\n600 model\n600 own\n600 given"}
  use_is_shallow:
    title: use copies neither requisites nor what its target got by use
    steps:
      - run: result match 'states["use/user"]'
        expect: {json: {result: true, comment: inherited}}
      - run: stat -c %a /work/chained
        expect: {stdout: '644'}
  disabled_requisites:
    title: disabled_requisites turns off the kinds that it lists and no others
    doc: topics/releases/3001.rst
    steps:
      - run: result disabled 'states | outcomes'
        expect: {json: {failure: failed, require: changed, onchanges_in: changed, watch: failed}}
