title: The highstate outputter lays out, sums and colours any return as the manual says
doc: ref/output/all/salt.output.highstate.rst
defaults: package
nodes:
  box:
    folders:
      /srv/highstate.py: tools/highstate.py
    files:
      /srv/cases.yaml: |
        ok: &ok {result: true, changes: {}, comment: Fine, start_time: '10:00:00', duration: 100, __sls__: site, __id__: ok, __run_num__: 0}
        four: &four
          web:
            test_|-clean_|-clean-name_|-nop: *ok
            test_|-moved_|-moved-name_|-nop: {<<: *ok, changes: {a: b}, __run_num__: 1}
            test_|-due_|-due-name_|-nop: {<<: *ok, result: null, __run_num__: 2}
            test_|-broken_|-broken-name_|-nop: {<<: *ok, result: false, __run_num__: 3}
        warned: &warned {web: {test_|-ok_|-ok_|-nop: {<<: *ok, warnings: [Take care, Look twice]}}}
        cases:
          colours: {data: *four, state_output: terse, color: true}
          full_id: {data: *four, state_output: full_id}
          mixed_id: {data: *four, state_output: mixed_id}
          filter_lists: {data: *four, state_output: filter, state_output_exclude: 'True,None'}
          filter_arguments: {data: *four, state_output: filter, arg: [{__kwarg__: true, exclude: 'True,', terse: 'None,'}]}
          no_profile: {data: *four, state_output_profile: false}
          custom: {data: *four, state_output: terse, state_tabular: '{1}={4}'}
          tabular: {data: *four, state_output: terse, state_tabular: true}
          tabular_warnings: {data: *warned, state_output: terse, state_tabular: true}
          lines: {data: {web: {test_|-ok_|-ok_|-nop: {<<: *ok, comment: "One.\nTwo."}}}}
          errors: {data: {web: [First fault, Second fault]}}
          text: {data: {web: "Minion did not return"}}
          seconds:
            data: {web: {test_|-a_|-a_|-nop: {<<: *ok, duration: 1200}, test_|-b_|-b_|-nop: {<<: *ok, duration: 300.5}}}
          nested:
            data: {master: {salt_|-deploy_|-deploy_|-state: {<<: *ok, changes: {out: highstate, ret: *four}}}}
setup:
  - run: /opt/saltstack/salt/bin/python /srv/highstate.py
    expect: {exit: any}
checks:
  colours:
    title: A change is cyan, a pending change yellow, and a minion with a failure red
    steps:
      - run: cat /tmp/out/colours
        expect: {matches: ['\x1b\[0;36m Name: moved-name', '\x1b\[[01];(1;)?33m Name: due-name', '\x1b\[0;31mweb:']}
  full_id:
    title: full_id shows every state in full, without its name
    steps:
      - run: cat /tmp/out/full_id
        expect: {contains: ['ID: clean', 'ID: moved', 'ID: due', 'ID: broken'], lacks: -name}
  mixed_id:
    title: mixed_id gives one line with the ID to all but failures
    steps:
      - run: cat /tmp/out/mixed_id
        expect: {contains: ['Name: clean - ', 'Name: moved - ', 'Name: due - ', 'ID: broken'], lacks: -name}
  filter_lists:
    title: state_output_exclude takes several results, and the summary still counts them
    steps:
      - run: cat /tmp/out/filter_lists
        expect: {matches: ['ID: broken', '^Total states run: +4$'], lacks: [clean, moved, due]}
  filter_arguments:
    title: With filter, the arguments exclude and terse pick the results
    steps:
      - run: cat /tmp/out/filter_arguments
        expect: {contains: ['Name: due-name - ', 'ID: broken'], lacks: [clean, moved, 'ID: due']}
  no_profile:
    title: With state_output_profile off, a state in full has no start and no duration
    steps:
      - run: cat /tmp/out/no_profile
        expect: {contains: 'ID: clean', lacks: [Started, Duration]}
  custom:
    title: state_tabular may be a format of its own
    steps:
      - run: cat /tmp/out/custom
        expect: {matches: '^clean-name=Clean\nmoved-name=Changed\ndue-name=Differs\nbroken-name=Failed$'}
  tabular:
    title: state_tabular starts each line with the time and the duration
    steps:
      - run: cat /tmp/out/tabular
        expect: {matches: '^10:00:00 \[ +100 ms\] +test\.nop +Changed +Name: moved-name$'}
  tabular_warnings:
    title: Tabular output shows warnings
    steps:
      - run: cat /tmp/out/tabular_warnings
        expect: {matches: 'Warnings:\nTake care\nLook twice\n.*Name: ok'}
  lines:
    title: The lines of a comment stand below each other, and a name that is the ID is left out
    steps:
      - run: cat /tmp/out/lines
        expect: {matches: '^ {5}Comment: One\.\n {14}Two\.$', lacks: 'Name:'}
  errors:
    title: A list of errors is shown as a failure to compile, with no summary
    steps:
      - run: cat /tmp/out/errors
        expect: {matches: '(?s)web:.*failed to compile.*First fault.*Second fault', lacks: Summary}
  text:
    title: A return that is text is shown below its minion
    steps:
      - run: cat /tmp/out/text
        expect: {matches: '^web:\n +Minion did not return$', lacks: Summary}
  seconds:
    title: The total run time is the sum of the durations, in seconds once it reaches one
    steps:
      - run: cat /tmp/out/seconds
        expect: {matches: '^Total run time: +1\.50[01] s$'}
  nested:
    title: The states that an orchestration step ran are shown within its changes, with each minion's summary
    steps:
      - run: cat /tmp/out/nested
        expect: {matches: ['^ {14}web:$', '^ {24}ID: broken$', '^ {14}Summary for web$', '^Summary for master\n-+\nSucceeded: 1 \(changed=1\)\nFailed: +0$']}
