title: Each function of the state module refuses bad input, says why, and runs nothing
doc: ref/modules/all/salt.modules.state.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /etc/salt/minion: |
        pillar_roots: {base: [/srv/pillar], broken: [/srv/broken]}
        pillarenv: base
        file_roots: {base: [/srv/salt], faulty: [/srv/faulty], flat: [/srv/flat]}
        top_file_merging_strategy: same
      /srv/broken/top.sls: "broken: {'*': [bad]}"
      /srv/broken/bad.sls: '{{ nothing }}'
      /srv/salt/top.sls: "base: {'*': [made]}"
      /srv/salt/made.sls: '/work/made: file.touch'
      /srv/salt/unrendered.sls: "/work/made: file.touch\n{{ nothing }}"
      /srv/salt/unsound.sls: "/work/made: file.touch\nbad: {test.nop: [names: one]}"
      /srv/salt/failing.sls: 'failing: test.fail_without_changes'
      /srv/faulty/top.sls: "faulty: {'*': [absent]}"
      /srv/flat/top.sls: "flat: {'*': ['']}"
      /srv/calls.yaml: |
        text_apply: [state.apply, made, pillar: text]
        text_highstate: [state.highstate, {pillar: text, saltenv: base}]
        text_top: [state.top, top.sls, {pillar: text, saltenv: base}]
        text_sls_id: [state.sls_id, /work/made, made, pillar: text]
        text_single: [state.single, file.touch, /work/made, pillar: text]
        text_high: [state.high, {/work/made: {file: [touch]}}, pillar: text]
        show_text_sls: [state.show_sls, made, pillar: [a]]
        show_text_low_sls: [state.show_low_sls, made, pillar: [a]]
        show_text_highstate: [state.show_highstate, pillar: [a]]
        top: [state.top, top.sls, {pillarenv: broken, saltenv: base}]
        sls_id: [state.sls_id, /work/made, made, pillarenv: broken]
        template: [state.template, /srv/salt/made.sls, pillarenv: broken]
        show_sls: [state.show_sls, made, pillarenv: broken]
        show_low_sls: [state.show_low_sls, made, pillarenv: broken]
        show_highstate: [state.show_highstate, pillarenv: broken]
        show_lowstate: [state.show_lowstate, pillarenv: broken]
        show_states: [state.show_states, pillarenv: broken]
        show_top: [state.show_top, pillarenv: broken]
        unrendered_id: [state.sls_id, /work/made, unrendered]
        unsound_id: [state.sls_id, /work/made, unsound]
        unrendered_low: [state.show_low_sls, unrendered]
        unsound_low: [state.show_low_sls, unsound]
        unrendered_template: [state.template, /srv/salt/unrendered.sls]
        absent_template: [state.template, /srv/salt/absent.sls]
        absent_states: [state.show_states, saltenv: faulty]
        empty_entry: [state.show_top, saltenv: flat]
        single_no_dot: [state.single, touch, /work/made]
        single_unknown: [state.single, file.nothing, /work/made]
        single_lacking: [state.single, file.symlink, /work/made]
        low_no_state: [state.low, data: {fun: touch, name: /work/made}]
        low_no_fun: [state.low, data: {state: file, name: /work/made}]
        str_list: [state.template_str, '[a, b]']
        str_include: [state.template_str, '{include: [made], /work/made: file.touch}']
        str_exclude: [state.template_str, '{exclude: [sls: made], /work/made: file.touch}']
        str_word: [state.template_str, '{lone: word, /work/made: file.touch}']
        str_colon: [state.template_str, '{/work/made: {file.touch: null}}']
        str_twice: [state.template_str, '{/work/made: {file.touch: [], file.managed: []}}']
        failed_single: [state.single, test.fail_without_changes, failing]
        failed_id: [state.sls_id, failing, failing]
        failed_high: [state.high, data: {failing: {test: [fail_without_changes]}}]
        failed_template: [state.template, /srv/salt/failing.sls]
        failed_str: [state.template_str, 'failing: test.fail_without_changes']
    prepare: [mkdir /work]
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
checks:
  pillar_text:
    title: The functions that run states refuse a pillar argument that is no mapping
    steps:
      - run: for call in apply highstate top sls_id single high; do result text_$call .raised; done | grep -c "must be formatted as a dictionary"
        expect: {stdout: '6'}
      - run: ls /work
        expect: {stdout: ''}
  pillar_list:
    title: The functions that show states refuse a pillar argument that is no mapping
    steps:
      - run: for call in sls low_sls highstate; do result show_text_$call .raised; done | grep -c "must be formatted as a dictionary"
        expect: {stdout: '3'}
  pillar_errors_top:
    title: state.top stops at a pillar that does not render, with status 5
    steps:
      - run: result top
        expect: {contains: Pillar failed to render, lacks: /work/made}
      - run: result status .top
        expect: {stdout: '5'}
      - run: ls /work
        expect: {stdout: ''}
  pillar_errors_sls_id:
    title: state.sls_id stops at a pillar that does not render, with status 5
    steps:
      - run: result sls_id
        expect: {contains: Pillar failed to render, lacks: /work/made}
      - run: result status .sls_id
        expect: {stdout: '5'}
      - run: ls /work
        expect: {stdout: ''}
  pillar_errors_template:
    title: state.template stops at a pillar that does not render, with status 5
    steps:
      - run: result template
        expect: {contains: Pillar failed to render, lacks: /work/made}
      - run: result status .template
        expect: {stdout: '5'}
      - run: ls /work
        expect: {stdout: ''}
  pillar_errors_show_sls:
    title: state.show_sls stops at a pillar that does not render, with status 5
    steps:
      - run: result show_sls
        expect: {contains: Pillar failed to render, lacks: /work/made}
      - run: result status .show_sls
        expect: {stdout: '5'}
      - run: ls /work
        expect: {stdout: ''}
  pillar_errors_show_low_sls:
    title: state.show_low_sls stops at a pillar that does not render, with status 5
    steps:
      - run: result show_low_sls
        expect: {contains: Pillar failed to render, lacks: /work/made}
      - run: result status .show_low_sls
        expect: {stdout: '5'}
      - run: ls /work
        expect: {stdout: ''}
  pillar_errors_show_highstate:
    title: state.show_highstate stops at a pillar that does not render, with status 5
    steps:
      - run: result show_highstate
        expect: {contains: Pillar failed to render, lacks: /work/made}
      - run: result status .show_highstate
        expect: {stdout: '5'}
      - run: ls /work
        expect: {stdout: ''}
  pillar_errors_show_lowstate:
    title: state.show_lowstate stops at a pillar that does not render, with status 5
    steps:
      - run: result show_lowstate
        expect: {contains: Pillar failed to render, lacks: /work/made}
      - run: result status .show_lowstate
        expect: {stdout: '5'}
      - run: ls /work
        expect: {stdout: ''}
  pillar_errors_show_states:
    title: state.show_states stops at a pillar that does not render, with status 5
    steps:
      - run: result show_states
        expect: {contains: Pillar failed to render, lacks: /work/made}
      - run: result status .show_states
        expect: {stdout: '5'}
      - run: ls /work
        expect: {stdout: ''}
  pillar_errors_show_top:
    title: state.show_top stops at a pillar that does not render, with status 5
    steps:
      - run: result show_top
        expect: {contains: Pillar failed to render, lacks: /work/made}
      - run: result status .show_top
        expect: {stdout: '5'}
      - run: ls /work
        expect: {stdout: ''}
  id_in_faulty_file:
    title: state.sls_id does not run a sound state of a faulty file
    steps:
      - run: result unrendered_id '.[]'; result unsound_id '.[]'
        expect: {contains: ["'nothing' is undefined", formed as a list]}
      - run: result status '[.unrendered_id, .unsound_id]'
        expect: {json: [1, 1], exact: true}
      - run: ls /work
        expect: {stdout: ''}
  low_of_faulty_file:
    title: state.show_low_sls gives the errors of a faulty file in place of its states
    steps:
      - run: result unrendered_low '.[]'; result unsound_low '.[]'
        expect: {contains: ["'nothing' is undefined", formed as a list], lacks: __id__}
      - run: result status '[.unrendered_low, .unsound_low]'
        expect: {json: [1, 1], exact: true}
  faulty_template:
    title: state.template reports a file that is missing or does not render
    steps:
      - run: result unrendered_template '.[]'; result absent_template '.[]'
        expect: {contains: ["'nothing' is undefined", /srv/salt/absent.sls]}
      - run: result status '[.unrendered_template, .absent_template]'
        expect: {json: [1, 1], exact: true}
      - run: ls /work
        expect: {stdout: ''}
  states_of_faulty_top:
    title: state.show_states reports an SLS that the top file names and the tree lacks
    steps:
      - run: result absent_states '.[]'
        expect: {matches: 'No matching sls.*absent'}
      - run: result status .absent_states
        expect: {stdout: '1'}
  empty_top_entry:
    title: state.show_top reports an empty SLS name in a top file
    doc: ref/states/top.rst
    steps:
      - run: result empty_entry '.[]'
        expect: {matches: 'flat.*empty sls'}
      - run: result status .empty_entry
        expect: {stdout: '1'}
  single_function:
    title: state.single refuses a function that has no module or does not exist
    steps:
      - run: result single_no_dot; result single_unknown '.[]'
        expect: {matches: [Invalid function, 'file.nothing.* not found']}
      - run: result status '[.single_no_dot, .single_unknown]'
        expect: {json: [1, 1], exact: true}
      - run: ls /work
        expect: {stdout: ''}
  single_argument:
    title: state.single names a required argument that is missing
    steps:
      - run: result single_lacking '.[]'
        expect: {contains: Missing parameter target}
      - run: result status .single_lacking
        expect: {stdout: '1'}
      - run: ls /work
        expect: {stdout: ''}
  low_keys:
    title: state.low names the key that its data lacks
    steps:
      - run: for key in state fun; do result low_no_$key '.[0]'; done
        expect: {matches: '(?s)Missing "state".*Missing "fun"'}
      - run: result status '[.low_no_state, .low_no_fun]'
        expect: {json: [1, 1], exact: true}
  text_not_mapping:
    title: state.template_str refuses a text, or an ID, that holds no mapping
    steps:
      - run: result str_list '.[]'; result str_word '.[]'
        expect: {matches: [not render to a dictionary, 'ID lone .*not a dictionary']}
      - run: ls /work
        expect: {stdout: ''}
  text_with_include:
    title: state.template_str refuses include and exclude
    steps:
      - run: result str_include '.[]'; result str_exclude '.[]'
        expect: {matches: ['include.* is invalid', 'exclude.* is invalid']}
      - run: ls /work
        expect: {stdout: ''}
  text_declarations:
    title: state.template_str refuses a trailing colon, and two states of one module under an ID
    steps:
      - run: result str_colon '.[]'; result str_twice '.[]'
        expect: {contains: [trailing colon, multiple state declarations]}
      - run: ls /work
        expect: {stdout: ''}
  failed_status:
    title: Whichever function runs a state that fails, the status is 2
    doc: topics/return_codes/index.rst
    steps:
      - run: result status '[.failed_single, .failed_id, .failed_high, .failed_template, .failed_str]'
        expect: {json: [2, 2, 2, 2, 2], exact: true}
