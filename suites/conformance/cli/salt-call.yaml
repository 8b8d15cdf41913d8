title: The flags of salt-call, how it reads arguments, and its exit status
doc: ref/cli/salt-call.rst
defaults: package
nodes:
  box:
    files:
      /opt/conf/minion: "{file_client: local, id: from-opt, grains: {role: spare}}"
      /opt/modules-a/first.py: |
        def both():
            return [__opts__["id"], __salt__["second.name"]()]
      /opt/modules-b/second.py: |
        def name():
            return "second"
      /opt/tree/greet.sls: |
        greet:
          custom.say: [name: {{ pillar.word }}]
      /opt/states/custom.py: |
        def say(name):
            return {"name": name, "result": True, "changes": {}, "comment": "said " + name}
      /opt/pillar/top.sls: "base: {'*': [words]}"
      /opt/pillar/words.sls: "word: hello"
      /opt/bad-pillar/top.sls: "base: {'*': [missing]}"
      /srv/salt/fails.sls: "broken: test.fail_without_changes"
checks:
  argument_types:
    title: Arguments are YAML, but text that only looks like YAML arrives whole
    doc: topics/execution/remote_execution.rst
    steps:
      - run: |
          salt-call --local --out=json -- test.arg_clean 12 '"12"' False None '{a: [1, {b: 2}]}' \
            'a: b' '- a' 'a # b' '#a' '' '|' '---' '{open' 1_000 2024-01-31 $'a\nb' 'a==b' 'echo a=b' \
            text='x=y' empty= list='[1, two]' dashed-name=1
        expect:
          exact: true
          json:
            local:
              args: [12, "12", false, null, {a: [1, {b: 2}]},
                "a: b", "- a", "a # b", "#a", "", "|", "---", "{open", "1_000", "2024-01-31", "a\nb", "a==b", "echo a=b"]
              kwargs: {text: x=y, empty: "", list: [1, two], dashed-name: 1}
  config_dir_and_grains:
    title: -c names the folder of the config, and -g prints the grains
    steps:
      - run: salt-call -c /opt/conf -g --out=json
        expect: {json: {local: {id: from-opt, role: spare, kernel: Linux}}}
  module_dirs_and_id:
    title: Each -m adds a folder of modules, and --id replaces the configured id
    steps:
      - run: salt-call -c /opt/conf -m /opt/modules-a -m /opt/modules-b --id=given first.both --out=json
        expect: {json: {local: [given, second]}}
  roots:
    title: --file-root, --pillar-root and --states-dir say where SLS files, pillar and state modules are
    steps:
      - run: cd /opt && salt-call --local --file-root=tree --pillar-root=pillar --states-dir=states state.apply greet --out=json
        expect: {json_at: {'local:*': {result: true, comment: said hello}}}
  skip_grains:
    title: --skip-grains loads no grains, and -l debug logs to the console
    steps:
      - run: salt-call --local --skip-grains -l debug grains.get kernel none-loaded --out=json
        expect: {json: {local: none-loaded}, contains: "[DEBUG"}
  documentation:
    title: -d prints the documentation of a function
    steps:
      - run: salt-call --local -d test.echo
        expect: {matches: '^test.echo:$', contains: "salt '*' test.echo", lacks: test.ping}
  version:
    title: --version prints the program's name and Salt's version
    steps:
      - run: salt-call --version
        expect: {matches: '^salt-call 30\d\d\.\d+'}
  metadata:
    title: --metadata prints the function's name and code with its return, and any code but 0 exits 1
    steps:
      - run: salt-call --local --metadata test.retcode 42 --out=json
        expect: {exit: 1, json: {local: {fun: test.retcode, retcode: 42, return: true}}}
  passthrough_compile_error:
    title: With --retcode-passthrough, a missing SLS exits 1
    doc: topics/return_codes/index.rst
    steps:
      - run: salt-call --local --retcode-passthrough state.apply nosuch
        expect: {exit: 1, contains: [Data failed to compile, No matching sls found for 'nosuch']}
  passthrough_failed_state:
    title: With --retcode-passthrough, a failed state exits 2
    doc: topics/return_codes/index.rst
    steps:
      - run: salt-call --local --retcode-passthrough state.apply fails
        expect: {exit: 2, contains: "ID: broken"}
  passthrough_pillar_error:
    title: With --retcode-passthrough, pillar that does not compile exits 5, and no state runs
    doc: topics/return_codes/index.rst
    steps:
      - run: salt-call --local --retcode-passthrough --pillar-root=/opt/bad-pillar state.apply fails
        expect: {exit: 5, contains: Pillar failed to render, lacks: "ID: broken"}
  false_result:
    title: A mapping whose result or success is False exits 1
    doc: topics/return_codes/index.rst
    steps:
      - run: "salt-call --local test.echo '{result: False}' --out=json"
        expect: {exit: 1, json: {local: {result: false}}}
      - run: "salt-call --local test.echo '{result: True, success: False}' --out=json"
        expect: {exit: 1, json: {local: {success: false}}}
  exception:
    title: An exception exits 1
    doc: topics/return_codes/index.rst
    steps:
      - run: salt-call --local test.raise_exception salt.exceptions.CommandExecutionError boom
        expect: {exit: 1, contains: boom}
  missing_argument:
    title: A call that lacks an argument exits 1
    doc: topics/return_codes/index.rst
    steps:
      - run: salt-call --local test.echo
        expect: {exit: 1, contains: Passed invalid arguments}
  unknown_function:
    title: A function that does not exist is an error
    doc: topics/return_codes/index.rst
    steps:
      - run: salt-call --local nosuch.thing
        expect: {exit: nonzero, contains: "'nosuch.thing' is not available"}
  args_stdin:
    title: --args-stdin reads one further option or argument from each line, and --no-parse keeps one as text
    steps:
      - run: printf '%s\n' --local --no-parse=a --out=json 'two words' a=1 b=1 | salt-call --args-stdin test.arg_clean first
        expect: {json: {local: {args: [first, two words], kwargs: {a: "1", b: 1}}}, exact: true}
  args_stdin_keeps_options:
    title: --args-stdin adds to the options on the command line
    steps:
      - run: printf '%s\n' --local hello | salt-call --args-stdin --out=txt test.echo | tr '\n' '|'
        expect: {stdout: "local: hello|"}
