title: A faulty tree is refused with a message that names the fault, and none of it runs
doc: ref/states/highstate.rst
defaults: package
nodes:
  box:
    files:
      /usr/local/bin/errors:
        mode: 0755
        content: |
          #!/bin/bash
          # errors CALL prints the messages of a call in the setup. It fails if that call ran states.
          exec jq -er --arg call "$1" '.local[$call] | if type == "array" then .[] else error("states ran") end' /tmp/calls.json
      # Salt stops after the first stage that finds faults, so each call gathers the faults of one stage.
      /srv/calls.sls: |
        render: {{ salt['state.apply']('sound,absent,jinja,yaml,repeated,listed,text,includes,duplicate,same_module') | tojson }}
        structure: {{ salt['state.apply']('sound,structure') | tojson }}
        require_in: {{ salt['state.apply']('sound,require_in') | tojson }}
        missing: {{ salt['state.apply']('missing') | tojson }}
        cycle: {{ salt['state.apply']('cycle') | tojson }}
      /srv/salt/sound.sls: 'sound: {cmd.run: [name: touch /tmp/ran]}'
      /srv/salt/jinja.sls: 'a: {{ undefined_name }}'
      /srv/salt/yaml.sls: 'a: [unclosed'
      /srv/salt/repeated.sls: "again: test.nop\nagain: test.nop"
      /srv/salt/listed.sls: '[a, b]'
      /srv/salt/text.sls: 'wordy: just words'
      /srv/salt/includes.sls: 'include: [nowhere, ...too_high, mars: sound]'
      /srv/salt/duplicate.sls: '{sound: test.nop, exclude: [sls: duplicate]}'
      /srv/salt/same_module.sls: 'doubled: {test.nop: [], test.succeed_with_changes: []}'
      /srv/salt/structure.sls: |
        trailing_colon:
          test.nop:
        not_a_list: {test.nop: {name: a}}
        no_function: {test: [name: a]}
        two_functions: {test.nop: [succeed_with_changes]}
        lost_colon: {test: [name a]}
        bare_requisite: {test.nop: [require: sound]}
        dotted_requisite: {test.nop: [require: [cmd.run: sound]]}
        bare_names: {test.nop: [names: a]}
        extend:
          stranger: {test: [name: a]}
      /srv/salt/require_in.sls: 'pusher: {test.nop: [require_in: [test: stranger]]}'
      /srv/salt/missing.sls: |
        exclude: [id: dropped]
        dropped: test.nop
        present: test.nop
        {% for target in ['test: stranger', 'cmd: present', 'sls: sound', 'test: dropped'] %}
        dependent{{ loop.index }}: {cmd.run: [name: touch /tmp/dependent, require: [{{ target }}]]}
        {% endfor %}
      /srv/salt/cycle.sls: |
        a: {cmd.run: [name: touch /tmp/cycle, require: [cmd: b]]}
        b: {cmd.run: [name: touch /tmp/cycle, require: [cmd: a]]}
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  nothing_runs:
    title: The sound files of a faulty tree are not applied
    steps:
      - run: errors render && errors structure && errors require_in && test ! -e /tmp/ran
  missing_sls:
    title: An SLS that does not exist is named
    steps:
      - run: errors render
        expect: {contains: "No matching sls found for 'absent' in env 'base'"}
  rendering:
    title: Faults in Jinja and YAML are reported with their SLS
    steps:
      - run: errors render
        expect: {matches: ["'base:jinja' failed: .*'undefined_name' is undefined", "'base:yaml' failed"]}
  not_a_mapping:
    title: An SLS and each of its IDs must hold a mapping
    steps:
      - run: errors render
        expect: {contains: [SLS listed does not render to a dictionary, ID wordy in SLS text is not a dictionary]}
  duplicate_ids:
    title: An ID may occur only once, in one file or in two, even if one of them is excluded
    steps:
      - run: errors render
        expect: {matches: ["(?i)conflicting ID 'again'", "conflicting ID is 'sound' and is found in SLS 'base:sound' and SLS 'base:duplicate'"]}
  same_module:
    title: An ID may hold only one state of each module
    steps:
      - run: errors render
        expect: {contains: "ID 'doubled' in SLS 'same_module' contains multiple state declarations of the same type"}
  includes:
    title: An include of a missing file, from above the root or from an unknown environment is refused
    doc: ref/states/include.rst
    steps:
      - run: errors render
        expect: {matches: ['SLS.* nowhere .*is not available', "'...too_high'.* goes beyond top level", "Nonexistent saltenv 'mars'"]}
  declarations:
    title: A state is a list with exactly one function
    steps:
      - run: errors structure
        expect:
          matches:
            - "'trailing_colon'.* trailing colon"
            - "'not_a_list'.* is not formed as a list"
            - No function declared in state
            - Too many functions declared in state
            - '"name a" in state "lost_colon"'
  lists:
    title: Requisites and names are lists, and a requisite names a module with no function
    steps:
      - run: errors structure
        expect: {matches: ["require statement in state 'bare_requisite'", "Invalid requisite type 'cmd.run'", "'names' argument in state 'bare_names'"]}
  unknown_extend:
    title: extend and require_in must name a state of the run
    doc: ref/states/extend.rst
    steps:
      - run: errors structure
        expect: {contains: "Cannot extend ID 'stranger' in 'base:structure'"}
      - run: errors require_in
        expect: {contains: "Cannot extend ID 'stranger' in 'base:require_in'"}
  missing_target:
    title: A state does not run if its requisite is unknown, of another module, not included, or excluded
    doc: ref/states/requisites.rst
    steps:
      - run: jq -r '.local.missing[] | .comment? // .' /tmp/calls.json
        expect: {contains: ['test: stranger', 'cmd: present', 'sls: sound', 'test: dropped']}
      - run: test ! -e /tmp/dependent
  cycle:
    title: States that require each other are reported and do not run
    doc: ref/states/include.rst
    steps:
      - run: jq -r '.local.cycle[] | .comment? // .' /tmp/calls.json
        expect: {matches: '(?i)recursive requisite'}
      - run: test ! -e /tmp/cycle
