title: A declaration of the wrong shape is refused, and the sound state beside it does not run
doc: ref/states/highstate.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /srv/salt/other.sls: 'other: test.nop'
      /srv/salt/number_id.sls: |
        /work/{{ sls }}: file.touch
        7: test.nop
      /srv/salt/boolean_id.sls: |
        /work/{{ sls }}: file.touch
        yes: test.nop
      /srv/salt/two_targets.sls: |
        /work/{{ sls }}: file.touch
        bad: {test.nop: [require: [{test: a, cmd: b}]]}
      /srv/salt/list_target.sls: |
        /work/{{ sls }}: file.touch
        bad: {test.nop: [require: [test: [a, b]]]}
      /srv/salt/two_requisites.sls: |
        /work/{{ sls }}: file.touch
        bad: {test.nop: [{require: [file: /work/{{ sls }}], watch: [file: /work/{{ sls }}]}]}
      /srv/salt/dotted_in.sls: |
        /work/{{ sls }}: file.touch
        bad: {test.nop: [require_in: [file.touch: /work/{{ sls }}]]}
      /srv/salt/include_text.sls: |
        /work/{{ sls }}: file.touch
        include: other
      /srv/salt/exclude_text.sls: |
        /work/{{ sls }}: file.touch
        exclude: other
      /srv/salt/extend_list.sls: |
        /work/{{ sls }}: file.touch
        extend: [other]
      /srv/salt/extend_short.sls: |
        /work/{{ sls }}: file.touch
        extend: {other: test.nop}
      /srv/calls.yaml: |
        number_id: [state.apply, number_id]
        boolean_id: [state.apply, boolean_id]
        two_targets: [state.apply, two_targets]
        list_target: [state.apply, list_target]
        two_requisites: [state.apply, two_requisites]
        dotted_in: [state.apply, dotted_in]
        include_text: [state.apply, include_text]
        exclude_text: [state.apply, exclude_text]
        extend_list: [state.apply, extend_list]
        extend_short: [state.apply, extend_short]
    prepare: [mkdir /work]
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
checks:
  number_id:
    title: An ID that is a number is refused, with the advice to quote it
    steps:
      - run: result number_id '.[]'
        expect: {matches: ['ID .7.', not formed as a string, quoted]}
      - run: result status .number_id; find /work -name number_id
        expect: {stdout: '1'}
  boolean_id:
    title: An ID that YAML reads as a boolean is refused
    steps:
      - run: result boolean_id '.[]'
        expect: {matches: ['not formed as a string.*bool']}
      - run: result status .boolean_id; find /work -name boolean_id
        expect: {stdout: '1'}
  two_targets:
    title: An entry of a requisite with two keys is refused
    since: 3008.0
    steps:
      - run: result two_targets '.[]'
        expect: {matches: [single key dictionary]}
      - run: result status .two_targets; find /work -name two_targets
        expect: {stdout: '1'}
  list_target:
    title: A requisite whose target is a list is refused
    steps:
      - run: result list_target '.[]'
        expect: {matches: [Illegal requisite]}
      - run: result status .list_target; find /work -name list_target
        expect: {stdout: '1'}
  two_requisites:
    title: Two requisites in one list item are refused
    steps:
      - run: result two_requisites '.[]'
        expect: {matches: ['Multiple dictionaries.*bad']}
      - run: result status .two_requisites; find /work -name two_requisites
        expect: {stdout: '1'}
  dotted_in:
    title: require_in with a function after the module is refused, and the right form is offered
    steps:
      - run: result dotted_in '.[]'
        expect: {matches: [not contain dots, did you mean .file.]}
      - run: result status .dotted_in; find /work -name dotted_in
        expect: {stdout: '1'}
  include_text:
    title: An include that is no list is refused
    steps:
      - run: result include_text '.[]'
        expect: {matches: ['Include Declaration.*include_text.*list']}
      - run: result status .include_text; find /work -name include_text
        expect: {stdout: '1'}
  exclude_text:
    title: An exclude that is no list is refused
    steps:
      - run: result exclude_text '.[]'
        expect: {matches: ['Exclude Declaration.*exclude_text.*list']}
      - run: result status .exclude_text; find /work -name exclude_text
        expect: {stdout: '1'}
  extend_list:
    title: An extend that is no mapping is refused
    steps:
      - run: result extend_list '.[]'
        expect: {matches: ['extend_list.*not a dictionary']}
      - run: result status .extend_list; find /work -name extend_list
        expect: {stdout: '1'}
  extend_short:
    title: An ID below extend must hold a mapping
    steps:
      - run: result extend_short '.[]'
        expect: {matches: ['other.*extend_short.*not a dictionary']}
      - run: result status .extend_short; find /work -name extend_short
        expect: {stdout: '1'}
