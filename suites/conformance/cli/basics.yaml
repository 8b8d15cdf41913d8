title: The salt command passes arguments, prints returns and reports failure
doc: ref/cli/salt.rst
defaults: package
nodes:
  master:
    master: {}
    files:
      /srv/salt/mixed.sls: |
        quiet: test.succeed_without_changes
        busy: test.succeed_with_changes
        broken: test.fail_without_changes
  web: {minion: {}}
checks:
  nested_by_default:
    title: A return is printed below the minion's id, and success exits 0
    steps:
      - run: salt -t 30 web test.echo hello
        expect: {stdout: "web:\n    hello"}
  arguments:
    title: Arguments are read as YAML, and NAME=VALUE is a keyword argument
    doc: topics/execution/remote_execution.rst
    steps:
      - run: |
          salt -t 30 web test.arg_clean word 7 1.5 True '[a, 2]' '{k: v}' 'say: hi' n=3 env='{NAME: "Joe"}' --out=json
        expect:
          exact: true
          json: {web: {args: [word, 7, 1.5, true, [a, 2], {k: v}, "say: hi"], kwargs: {n: 3, env: {NAME: Joe}}}}
  failed_state:
    title: A state run is printed with its counts, and a failed state exits 1
    doc: topics/return_codes/index.rst
    steps:
      - run: salt -t 30 web state.apply mixed
        expect:
          exit: 1
          matches:
            - 'ID: broken\n +Function: test.fail_without_changes\n +Result: False'
            - '^Summary for web\n-+\nSucceeded: 2 \(changed=1\)\nFailed: +1\n-+\nTotal states run: +3$'
  no_match:
    title: A target that matches no minion is an error
    steps:
      - run: salt nobody test.ping
        expect: {exit: nonzero, contains: No minions matched the target}
  salt_call_fails:
    title: salt-call exits 1 when the function fails
    doc: topics/return_codes/index.rst
    steps:
      - run: salt-call --local cmd.run 'echo oops; exit 3' --out=json
        node: web
        expect: {exit: 1, json: {local: oops}, exact: true}
  salt_run:
    title: salt-run passes arguments to a runner and prints its return
    doc: ref/cli/salt-run.rst
    steps:
      - run: salt-run test.arg word 7 flag=True --out=json
        expect: {json: {args: [word, 7], kwargs: {flag: true}}, exact: true}
