title: The flags of salt and salt-run, and their exit status
doc: ref/cli/salt.rst
defaults: package
nodes:
  master:
    master: {gather_job_timeout: 8, runner_dirs: [/opt/runners]}
    files:
      /opt/runners/probe.py: |
        def fail():
            raise RuntimeError("boom")
    minion: {id: db}
  web: {minion: {}}
setup:
  # An accepted key with no minion behind it stands for a machine that is down.
  - run: cd /etc/salt/pki/master/minions && cp -p web gone
checks:
  one_document_per_minion:
    title: Each minion's return is a JSON document of its own, on one line with a negative --out-indent; --out-file takes them all
    steps:
      - run: echo old >/tmp/returns; salt -t 30 -L web,db test.ping --out=json --out-indent=-1 --out-file=/tmp/returns
        expect: {stdout: ""}
      - run: sort /tmp/returns
        expect: {stdout: "{\"db\": true}\n{\"web\": true}"}
  static:
    title: --static prints all returns as one document
    steps:
      - run: salt -t 30 -L web,db test.echo hi --static --out=json
        expect: {json: {web: hi, db: hi}, exact: true}
  async:
    title: --async prints the job's id and no return, and the job runs
    steps:
      - run: salt --async web test.echo later | sed -n 's/^Executed command with job ID. \([0-9]\{20\}\)$/\1/p'
        save: JID
        expect: {matches: '^\d{20}$'}
      - event: salt/job/$JID/ret/web
        data: {return: later}
  show_jid:
    title: --show-jid prints the job's id before the returns
    steps:
      - run: "salt -t 30 --show-jid web test.echo shown --out=txt >/tmp/shown; sed -n '1s/^jid: //p' /tmp/shown"
        save: JID
        expect: {matches: '^\d{20}$'}
      - event: salt/job/$JID/ret/web
        data: {return: shown}
      - run: sed 1d /tmp/shown
        expect: {stdout: "web: shown"}
  summary:
    title: -v prints the job's id, and --summary counts the minions that returned, failed and stayed silent
    steps:
      - run: salt -v --summary '*' cmd.run 'test -e /opt/runners'
        expect:
          exit: 1
          matches:
            - '^Executing job with jid \d{20}$'
            - '^gone:\n +Minion did not return'
            - 'targeted: 3\n.*returned: 2\n.*did not return: 1\n.*with errors: 1$'
            - '^Minions with failures: web$'
  silent_minion:
    title: A minion that does not return is named, and makes the exit status 1
    steps:
      - run: salt -L web,gone test.ping --out=txt
        expect: {exit: 1, contains: ["web: True", "gone: Minion did not return"], lacks: Summary}
  outlasts_timeout:
    title: salt goes on waiting after -t for a minion that still runs the job
    steps:
      - run: salt -t 2 web test.sleep 4 --out=json
        expect: {json: {web: true}, exact: true}
  compound:
    title: A compound command runs its functions in order, each with its own arguments
    doc: topics/execution/remote_execution.rst
    steps:
      - run: salt -t 30 web file.write,test.ping,file.read /tmp/order first,,/tmp/order --out=json
        expect: {json: {web: {test.ping: true, file.read: "first\n"}}}
  compound_with_commas:
    title: With spaces around the separators, an argument of a compound command may hold commas
    doc: topics/execution/remote_execution.rst
    steps:
      - run: salt -t 30 web test.echo,test.ping,test.arg_clean a,b , , 1 k=2 --out=json
        expect: {json: {web: {test.echo: "a,b", test.ping: true, test.arg_clean: {args: [1], kwargs: {k: 2}}}}, exact: true}
  args_separator:
    title: --args-separator replaces the comma, and one failed function of a compound command makes the exit status 1
    doc: topics/execution/remote_execution.rst
    steps:
      - run: "salt -t 30 --args-separator=:: web test.arg_clean,test.retcode a , b :: 3 --out=json"
        expect: {exit: 1, json: {web: {test.arg_clean: {args: [a, ",", b]}, test.retcode: true}}}
  no_parse:
    title: --no-parse passes the named keyword arguments as text
    steps:
      - run: salt -t 30 --no-parse=a,b web test.arg_clean a=1.10 b=True c=1.10 --out=json
        expect: {json: {web: {args: [], kwargs: {a: "1.10", b: "True", c: 1.1}}}, exact: true}
  documentation:
    title: -d prints the documentation of a function, and does not run it
    steps:
      - run: salt -t 30 web -d test.echo
        expect: {matches: '^test.echo:$', contains: "salt '*' test.echo", lacks: test.ping}
  exception:
    title: salt exits 1 when the function raises an exception
    doc: topics/return_codes/index.rst
    steps:
      - run: salt -t 30 web test.exception boom
        expect: {exit: 1, contains: "Exception: boom"}
  false_result:
    title: salt exits 1 when the function returns a mapping whose result or success is False
    doc: topics/return_codes/index.rst
    steps:
      - run: "salt -t 30 web test.echo '{result: False}' --out=json"
        expect: {exit: 1, json: {web: {result: false}}}
      - run: "salt -t 30 web test.echo '{result: True, success: False}' --out=json"
        expect: {exit: 1, json: {web: {success: false}}}
  unknown_function:
    title: salt exits 1 when the minion has no such function
    doc: topics/return_codes/index.rst
    steps:
      - run: salt -t 30 web nosuch.thing
        expect: {exit: 1, contains: "'nosuch.thing' is not available"}
  unknown_keyword:
    title: A function is not run with a keyword argument that it does not take
    doc: topics/execution/remote_execution.rst
    steps:
      - run: salt -t 30 web file.touch /tmp/typo nosuch=1
        expect: {exit: 1, contains: "not valid: nosuch=1"}
      - run: test ! -e /tmp/typo
        node: web
  runner_documentation:
    title: salt-run -d prints the documentation of one runner function
    doc: ref/cli/salt-run.rst
    steps:
      - run: salt-run -d jobs.active
        expect: {matches: '^jobs.active:$', contains: salt-run jobs.active, lacks: jobs.lookup_jid}
  runner_exception:
    title: salt-run fails when the runner raises an exception, and uses the id that --jid gives
    doc: ref/cli/salt-run.rst
    steps:
      - run: salt-run probe.fail --jid=20990101000000000007
        expect: {exit: nonzero, contains: "RuntimeError: boom"}
      - event: salt/run/20990101000000000007/ret
        data: {fun: runner.probe.fail, success: false}
  runner_async:
    title: salt-run --async names the job's tag and prints no return, and the runner runs
    doc: ref/cli/salt-run.rst
    steps:
      - run: salt-run --async test.arg later
        expect: {matches: 'under tag salt/run/\d{20}', lacks: later}
      - event: salt/run/*/ret
        data: {return: {args: [later]}}
  hide_timeout:
    title: --hide-timeout prints only the minions that returned
    steps:
      - run: salt --hide-timeout -L web,gone test.ping --out=json
        expect: {exit: any, json: {web: true}, exact: true}
  compound_exception:
    title: salt exits 1 when a function of a compound command raises an exception
    doc: topics/return_codes/index.rst
    steps:
      - run: salt -t 30 web test.ping,test.exception , boom >&2; echo "status $?"
        expect: {stdout: status 1, contains: "Exception: boom"}
