title: A file that cannot be rendered is refused, with the cause and the place
doc: topics/jinja/index.rst
defaults: package
nodes:
  box:
    folders:
      /srv/caller.py: tools/caller.py
    files:
      /srv/salt/undefined.sls: "a: test.nop\nb: {{ pillar['nothing'] }}\nc: test.nop\n"
      /srv/salt/syntax.sls: "a: test.nop\n\n{% fi %}\n"
      /srv/salt/raised.sls: "a: test.nop\n{{ raise('Not ' ~ 'today') }}\n"
      /srv/salt/function.sls: "a: test.nop\n{{ salt['file.stats']('/nothing') }}\n"
      /srv/salt/no_function.sls: "{{ salt['no.such']() }}\n"
      /srv/salt/no_import.sls: "{% import 'nothing.jinja' as lib %}\n"
      /srv/salt/lib.jinja: "{% macro bad() %}\nfine\n{{ nothing }}\n{% endmacro %}\n"
      /srv/salt/in_macro.sls: "{% from 'lib.jinja' import bad %}\n{{ bad() }}\n"
      /srv/salt/bad_data.sls: "{% load_yaml as data %}a: [{% endload %}\n"
      /srv/salt/bad_json.sls: "{{ '{a}' | load_json }}\n"
      /srv/salt/serialized.sls: "a: {test.nop: [name: {{ [nothing] | json }}]}\n"
      /srv/salt/private.sls: "a: {test.nop: [name: {{ ''.__class__ }}]}\n"
      /srv/salt/tab.sls: "a:\n\ttest.nop\n"
      /srv/salt/twice.sls: "a: test.nop\nb: test.nop\na: test.nop\n"
      /srv/salt/percent.sls: "a:\n  test.nop:\n    - name: %h/keys\n"
      /srv/salt/short.sls: "a:\n  test.nop\n  cmd.run:\n    - name: x\n"
      /srv/salt/shallow.sls: "a:\n  file.managed:\n    - contents: |\n      one\n      two\n      three\n"
      /srv/salt/long_key.sls: "{{ 'k' * 1025 }}: test.nop\n"
      /srv/salt/text.sls: "#!jinja\na: test.nop\n"
      /srv/salt/python.sls: "#!py\ndef run():\n    raise ValueError('Not ' + 'today')\n"
      /srv/salt/json.sls: "#!json\n{a: 1}\n"
      /srv/salt/good.sls: "/tmp/good: file.touch\n"
      /srv/salt/template.jinja: "one\n{{ nothing }}\n"
      /tmp/kept: "old\n"
      /usr/local/bin/error:
        mode: 0755
        content: |
          #!/bin/bash
          # Prints the error of the SLS file $1.
          jq -r --arg sls "$1" '.[] | select(test("base:\($sls)\\b|SLS \($sls) "))' /tmp/errors.json
      # salt-call takes a second to start, so one masterless Caller serves every `call FUNCTION ARGUMENT...`.
      # Text is printed as it is, other values as JSON, and an exception after "error: ".
      /usr/local/bin/call:
        mode: 0755
        content: |
          #!/bin/bash
          printf '%s\0' "$@" >/tmp/request && cat /tmp/reply
setup:
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
  # One call reports the errors of all the files that it is given.
  - run: |
      call state.show_sls "$(cd /srv/salt; ls *.sls | cut -d. -f1 | paste -sd,)" >/tmp/errors.json
    expect: {exit: any}
checks:
  undefined:
    title: A missing key is an error, shown with its line and an arrow
    steps:
      - run: error undefined
        expect:
          matches:
            - "Rendering SLS 'base:undefined' failed: Jinja variable .* has no attribute 'nothing'; line 2"
            - '^a: test.nop\nb: .* <=+\nc: test.nop$'
  syntax:
    title: A syntax error is shown with its line
    steps:
      - run: error syntax
        expect: {matches: ["Jinja syntax error: .*'fi'.*; line 3", '^\{% fi %\} +<=+$']}
  raise:
    title: raise fails the rendering with its message
    steps:
      - run: error raised
        expect: {contains: "TemplateError: Not today"}
  failing_function:
    title: A function that fails or does not exist fails the rendering
    steps:
      - run: error function
        expect: {contains: "Problem running salt function in Jinja template: Path not found: /nothing; line 2"}
      - run: error no_function
        expect: {matches: "failed: Jinja variable .*'no.such'"}
  missing_import:
    title: A missing import is named
    steps:
      - run: error no_import
        expect: {matches: 'failed: Jinja error: nothing.jinja'}
  in_macro:
    title: An error in an imported macro is shown in the macro's file
    steps:
      - run: error in_macro
        expect: {matches: ["'nothing' is undefined", 'lib.jinja\(3\)', '^\{\{ nothing \}\} +<=+$']}
  bad_data:
    title: Data that load_yaml or load_json cannot read is an error
    steps:
      - run: error bad_data; error bad_json
        expect: {contains: [Encountered error loading yaml, "Unable to load json from {a}"]}
  undefined_in_data:
    title: An undefined variable within serialized data is an error
    steps:
      - run: error serialized
        expect: {contains: "'nothing' is undefined"}
  sandbox:
    title: A template may not reach Python's private attributes
    steps:
      - run: error private
        expect: {contains: "access to attribute '__class__' of 'str' object is unsafe"}
  tab:
    title: A tab in the indentation is refused
    doc: topics/troubleshooting/yaml_idiosyncrasies.rst
    steps:
      - run: error tab
        expect: {matches: 'failed: (found character|Illegal tab)'}
  duplicate_id:
    title: An ID that occurs twice in a file is refused
    doc: topics/troubleshooting/yaml_idiosyncrasies.rst
    steps:
      - run: error twice
        expect: {contains: ["found conflicting ID 'a'", line 3]}
  bad_yaml:
    title: A bare percent sign, a short form beside another, and a key of over 1024 characters are refused
    doc: topics/troubleshooting/yaml_idiosyncrasies.rst
    steps:
      - run: error percent; error short; error long_key
        expect: {matches: ["percent' failed: found character", "short' failed: mapping values", "long_key' failed: mapping values"]}
  shallow_text:
    title: Text that is not indented twice is refused
    doc: topics/troubleshooting/yaml_idiosyncrasies.rst
    steps:
      - run: error shallow
        expect: {contains: "Rendering SLS 'base:shallow' failed: could not find expected ':'"}
  yaml_context:
    title: A YAML error gives its line, and shows it with an arrow
    doc: topics/troubleshooting/yaml_idiosyncrasies.rst
    steps:
      - run: error shallow
        expect: {matches: ['; line 5', 'two +<=+']}
  text_renderer_alone:
    title: A pipe that ends in text gives no states
    doc: ref/renderers/index.rst
    steps:
      - run: error text
        expect: {contains: does not render to a dictionary}
  other_renderers:
    title: An exception in a py file and bad JSON are reported
    doc: ref/renderers/index.rst
    steps:
      - run: error python; error json
        expect: {contains: ["ValueError: Not today", Expecting property name]}
  nothing_runs:
    title: If one file fails to render, the states of the others do not run
    steps:
      - run: call state.apply good,syntax; test ! -e /tmp/good
        expect: {contains: "Rendering SLS 'base:syntax' failed"}
  managed_file:
    title: An error in a managed file's template fails the state and leaves the file alone
    steps:
      - run: call state.single file.managed /tmp/kept source=salt://template.jinja template=jinja | jq -r '.[] | .result, .comment'; cat /tmp/kept
        expect: {matches: ['\Afalse\n.*''nothing'' is undefined; line 2', '^old$']}
