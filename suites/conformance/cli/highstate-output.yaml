title: The highstate outputter shows and counts states as its options say
doc: ref/output/all/salt.output.highstate.rst
defaults: package
nodes:
  box:
    files:
      /srv/salt/three.sls: |
        clean:
          test.succeed_without_changes: [name: clean-name]
        changed:
          test.configurable_test_state: [name: changed-name, changes: true, comment: It moved, warnings: Take care]
        broken:
          test.fail_without_changes: [name: broken-name]
      /srv/salt/names.sls: |
        many:
          test.succeed_without_changes: [names: [a, b, c]]
        broken: test.fail_without_changes
      /opt/filter/minion: |
        state_output: filter
        state_output_exclude: 'True'
        state_output_terse: 'False'
        state_output_profile: false
      /opt/compact/minion: |
        state_output: terse_id
        state_tabular: true
        state_compress_ids: true
        state_output_pct: true
checks:
  full:
    title: By default each state is shown in full, in the order of the run, and the summary counts them
    steps:
      - run: salt-call --local state.apply three
        expect:
          exit: 1
          matches:
            - '(?s)ID: clean\n.*ID: changed\n.*ID: broken\n'
            - 'ID: changed\n +Function: test.configurable_test_state\n +Name: changed-name\n +Result: True\n +Comment: It moved\n +Started: [\d:.]+\n +Duration: [\d.]+ ms\n +Changes: *\n +-+\n +testing:'
            - '^ +Warnings: Take care$'
            - '^Summary for local\n-+\nSucceeded: 2 \(changed=1\)\nFailed: +1\nWarnings: +1\n-+\nTotal states run: +3\nTotal run time: +[\d.]+ m?s$'
          lacks: ["Success %", "\e["]
  terse:
    title: terse gives one line to each state, and --force-color shows success in green and failure in red
    steps:
      - run: salt-call --local state.apply three --state-output=terse --force-color
        expect:
          exit: 1
          matches:
            - '\x1b\[0;32m Name: clean-name - Function: test.succeed_without_changes - Result: Clean'
            - 'Name: changed-name - Function: test.configurable_test_state - Result: Changed'
            - '\x1b\[0;31m Name: broken-name - Function: test.fail_without_changes - Result: Failed'
          lacks: "ID:"
  mixed:
    title: mixed shows only failures in full; a dry run counts what would change
    steps:
      - run: salt-call --local state.apply three test=True --state-output=mixed
        expect:
          exit: 1
          matches: ['clean-name - .* Result: Clean', 'changed-name - .* Result: Differs', 'ID: broken$', '^Succeeded: 2 \(unchanged=1, changed=1\)$']
          lacks: ["ID: clean", "ID: changed"]
  changes_id:
    title: changes shows changes and failures in full, and _id puts the ID in place of the name
    steps:
      - run: salt-call --local state.apply three --state-output=changes_id
        expect: {exit: 1, contains: ["Name: clean - Function", "ID: changed", "ID: broken"], lacks: ["ID: clean", -name]}
  not_verbose:
    title: --state-verbose=False leaves out the states that had nothing to do, and still counts them
    steps:
      - run: salt-call --local state.apply three --state-verbose=False
        expect: {exit: 1, contains: ["ID: changed", "ID: broken", "Succeeded: 2"], lacks: clean}
  output_diff:
    title: --output-diff leaves out the states that had nothing to do
    steps:
      - run: salt-call --local state.apply three --output-diff
        expect: {exit: 1, contains: ["ID: changed", "ID: broken"], lacks: clean}
  filter:
    title: filter leaves out or shortens states by their result, and state_output_profile turns the times off
    steps:
      - run: salt-call --local -c /opt/filter state.apply three
        expect:
          exit: 1
          matches: 'Name: broken-name - Function: test.fail_without_changes - Result: Failed$'
          lacks: [clean-name, changed-name, Total run time]
  compact:
    title: state_tabular aligns the lines, state_compress_ids joins the names of an ID, and state_output_pct adds shares
    steps:
      - run: salt-call --local -c /opt/compact state.apply names
        expect:
          exit: 1
          matches: ['Clean +Name: many \(3\)$', '^Succeeded: 3$', '^Success %: 75.0$', '^Failure %: 25.0$']
