title: Each function of the cmd module heeds the arguments that they all share
doc: ref/modules/all/salt.modules.cmdmod.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /etc/salt/minion: "file_roots: {base: [/srv/salt], other: [/srv/other]}"
      /usr/local/bin/statuses:
        mode: 0755
        content: |
          #!/bin/sh
          # Usage: statuses CASE. Gives the status with which each function ended the job.
          result status "with_entries(select(.key | startswith(\"$1.\")) | .key |= ltrimstr(\"$1.\"))"
      /usr/local/bin/written:
        mode: 0755
        content: |
          #!/bin/sh
          # Usage: written CASE. Tells how many functions wrote each line.
          cat /work/"$1".* | LC_ALL=C sort | uniq -c | sed 's/^ *//'
      /srv/salt/run.sh: "#!/bin/sh\neval \"$CODE\"\n"
      /srv/salt/word.txt: usual
      /srv/other/word.txt: other
      /srv/salt/sum.sh: "#!/bin/sh\necho '{{ 2 + 3 }}'\n"
      /srv/other/sum.sh: "#!/bin/sh\necho other '{{ 2 + 3 }}'\n"
      /srv/salt/bare: 'readlink /proc/$$/exe >$OUT'
      /srv/cases.py: |
        import json

        COMMANDS = ["run", "shell", "run_stdout", "run_stderr", "run_all", "retcode"]
        SCRIPTS = ["script", "script_retcode"]
        WAITING = COMMANDS + SCRIPTS + ["exec_code", "exec_code_all"]
        calls = {}

        def case(name, code, functions=WAITING, **kwargs):
            """Has each function run the shell code, with a file of its own in $OUT."""
            for function in functions:
                given = {"env": {"CODE": code, "OUT": f"/work/{name}.{function}"}, **kwargs}
                if function in SCRIPTS:
                    args = ["salt://run.sh"]
                elif function.startswith("exec_code"):
                    args = ["sh", code]
                else:
                    args, given = [code], {"python_shell": True, **given}
                calls[f"{name}.{function}"] = [f"cmd.{function}", *args, given]

        noisy = "echo out; echo err >&2; exit 3"
        case("failing", noisy)
        case("retcodes", noisy, success_retcodes=[2, 3])
        case("stdout", noisy, success_stdout=["none", "out"])
        case("unlisted", noisy, success_retcodes=[2], success_stdout=["none"], success_stderr=["none"])
        case("stderr", noisy, ["run", "shell"], success_stderr=["none", "err"], redirect_stderr=False)
        case("stderr", noisy, [f for f in WAITING if f not in ("run", "shell", "retcode")], success_stderr=["none", "err"])
        case("merged", noisy, ["retcode"], success_stderr=["err"])
        case("ignored", noisy, ignore_retcode=True)
        terminal = "kind=pipe; test -t 1 && kind=terminal; echo $kind >$OUT"
        case("vt", terminal, COMMANDS + SCRIPTS, use_vt=True)
        case("no_vt", terminal)
        case("cooked", "{ cat; echo; } >$OUT", stdin="a\\nb")
        case("raw", "{ cat; echo; } >$OUT", stdin="a\\nb", stdin_raw_newlines=True)
        gate = "exec >/dev/null 2>&1; timeout 200 sh -c 'until test -e /work/go; do sleep 1; done' && echo late >$OUT"
        case("bg", gate, ["run", "shell", "run_all"], bg=True)
        case("saltenv", "echo {% include 'word.txt' %} >$OUT", COMMANDS + ["run_bg"], template="jinja", saltenv="other")
        case("context", "echo {{ salt['test.echo']('called') }} {{ opts.id }} $PWD", ["run"], template="jinja", cwd="/{{ 'work' }}")
        case("untouched", "echo '{{ 2 + 3 }}' >$OUT", COMMANDS + ["run_bg"])
        case("bg_shell", "echo $0 ${PATH%%:*} >$OUT", ["run_bg"], shell="/bin/dash", prepend_path="/opt/first")
        for function in COMMANDS + ["run_bg"]:
            if function != "shell":
                calls[f"words.{function}"] = [f"cmd.{function}", f"touch {function};x", {"cwd": "/words", "python_shell": False}]
        case("hidden", noisy, ["script", "exec_code", "exec_code_all"], hide_output=True)
        case("encoded", r"printf '\351'; printf '\350' >&2", ["script", "exec_code_all"], output_encoding="latin-1")
        case("encoded_status", r"printf '\351'; exit 3", ["retcode", "script_retcode"], output_encoding="latin-1", success_stdout=["é"])
        case("timeout", "exec sleep 20", ["script", "exec_code_all"], timeout=0.2)
        case("copy", "echo $0 >$OUT", SCRIPTS + ["exec_code", "exec_code_all"])
        case("locale", "env | grep -E '^(LC_|LANGUAGE)' | grep -v ^LC_ALL >$OUT", ["run"])
        case("own_locale", "echo $LC_TIME $LC_NUMERIC", ["run"], env={"LC_TIME": "POSIX"})
        case("raised", noisy, ["run"], raise_err=True)
        case("raised_hidden", noisy, ["run"], raise_err=True, hide_output=True)
        case("not_raised", "echo fine", ["run"], raise_err=True)
        for function in SCRIPTS:
            for shell in "bash", "dash":
                calls[f"{shell}.{function}"] = [f"cmd.{function}", "salt://bare",
                    {"shell": f"/bin/{shell}", "python_shell": True, "env": {"OUT": f"/work/{shell}.{function}"}}]
        calls["script_plain"] = ["cmd.script", "salt://sum.sh"]
        calls["script_other"] = ["cmd.script", "salt://sum.sh", {"saltenv": "other"}]
        calls["script_rendered"] = ["cmd.script", "salt://sum.sh", {"saltenv": "other", "template": "jinja"}]
        calls["script_missing"] = ["cmd.script", "salt://missing.sh", {"cwd": "/empty"}]
        calls["template_missing"] = ["cmd.script", "salt://missing.sh", {"cwd": "/empty", "template": "jinja"}]
        print(json.dumps(calls))
    prepare:
      - mkdir /work /words /empty
      - python3 /srv/cases.py >/srv/calls.yaml
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
checks:
  failing:
    title: A command's failure is the job's failure in each function, when nothing that is listed as success fits
    steps:
      - run: statuses failing | jq '[.[]] | [length, unique]'
        expect: {json: [10, [3]], exact: true}
      - run: statuses unlisted | jq '[.[]] | [length, unique]'
        expect: {json: [10, [3]], exact: true}
  success_retcodes:
    title: Each function takes a status in success_retcodes for success
    steps:
      - run: statuses retcodes | jq '[.[]] | [length, unique]'
        expect: {json: [10, [0]], exact: true}
  success_stdout:
    title: Each function takes a text in success_stdout for success
    steps:
      - run: statuses stdout | jq '[.[]] | [length, unique]'
        expect: {json: [10, [0]], exact: true}
  success_stderr:
    title: Each function that keeps stderr apart takes a text in success_stderr for success
    steps:
      - run: statuses stderr | jq '[.[]] | [length, unique]'
        expect: {json: [9, [0]], exact: true}
  ignore_retcode:
    title: With ignore_retcode a status is no error in any function, and is still returned
    steps:
      - run: statuses ignored | jq '[.[]] | [length, unique]'
        expect: {json: [10, [0]], exact: true}
      - run: result ignored.retcode; result ignored.script_retcode; result ignored.run_all .retcode
        expect: {stdout: "3\n3\n3"}
  use_vt:
    title: Each function gives its command a terminal with use_vt, and only then
    steps:
      - run: written vt; written no_vt
        expect: {stdout: "8 terminal\n10 pipe"}
  stdin_raw_newlines:
    title: Each function leaves a backslash and an n in stdin alone with stdin_raw_newlines, and only then
    steps:
      - run: written cooked; written raw
        expect: {stdout: "10 a\n10 b\n10 a\\nb"}
  bg:
    title: With bg, cmd.run, cmd.shell and cmd.run_all return while their command goes on
    steps:
      - run: ls /work
        expect: {lacks: [bg.run, bg.shell]}
      - run: touch /work/go
      - run: written bg
        within: 30
        expect: {stdout: "3 late"}
  saltenv:
    title: In each function a command's template includes files from saltenv
    steps:
      - run: written saltenv
        within: 20
        expect: {stdout: "7 other"}
  template_context:
    title: A template has salt and opts, and cwd is rendered too
    steps:
      - run: result context.run
        expect: {stdout: "called box /work"}
  no_template:
    title: No function renders a command without template
    steps:
      - run: written untouched
        within: 20
        expect: {stdout: "7 {{ 2 + 3 }}"}
  run_bg:
    title: cmd.run_bg takes shell and prepend_path
    steps:
      - run: written bg_shell
        within: 20
        expect: {stdout: "1 /bin/dash /opt/first"}
  no_python_shell:
    title: With python_shell off, a semicolon is part of a word in each function
    steps:
      - run: LC_ALL=C ls /words | xargs
        within: 20
        expect: {stdout: "retcode;x run;x run_all;x run_bg;x run_stderr;x run_stdout;x"}
  hide_output:
    title: hide_output empties the output of a script or of code, and keeps the status
    steps:
      - run: result hidden.script
        expect: {json: {stdout: '', stderr: '', retcode: 3}}
      - run: result hidden.exec_code_all
        expect: {json: {stdout: '', stderr: '', retcode: 3}}
      - run: result hidden.exec_code '[.]'
        expect: {json: ['']}
  output_encoding:
    title: output_encoding decodes the streams of a script or of code
    steps:
      - run: result encoded.script
        expect: {json: {stdout: é, stderr: è}}
      - run: result encoded.exec_code_all
        expect: {json: {stdout: é, stderr: è}}
  encoding_and_status:
    title: The functions that give only a status decode the output before they look for success_stdout
    steps:
      - run: result encoded_status.retcode; result encoded_status.script_retcode
        expect: {stdout: "0\n0"}
  timeout:
    title: A script or code that outlasts its timeout is ended, and fails
    steps:
      - run: result timeout.script
        expect: {json: {retcode: 1}, contains: Timed out}
      - run: result timeout.exec_code_all
        expect: {json: {retcode: 1}, contains: Timed out}
  copies_removed:
    title: The temporary file of a script or of code is gone after the run
    steps:
      - run: for file in $(cat /work/copy.*); do test -e $file && echo left || echo gone; done | xargs
        expect: {stdout: "gone gone gone gone"}
  locale:
    title: Each category of a command's locale is C, unless env sets it
    steps:
      - run: sed -n 's/=C$//p' /work/locale.run | LC_ALL=C sort | xargs
        expect: {stdout: LANGUAGE LC_ADDRESS LC_COLLATE LC_CTYPE LC_IDENTIFICATION LC_MEASUREMENT LC_MESSAGES LC_MONETARY LC_NAME LC_NUMERIC LC_PAPER LC_TELEPHONE LC_TIME}
      - run: result own_locale.run
        expect: {stdout: "POSIX C"}
  raise_err:
    title: The error of raise_err has the output unless hide_output is set, and a success raises none
    steps:
      - run: result raised.run .raised
        expect: {stdout: "out\nerr"}
      - run: result raised_hidden.run
        expect: {json: {raised: ''}, exact: true}
      - run: result not_raised.run
        expect: {stdout: "fine"}
  script_shell:
    title: shell picks the shell of a script that names no interpreter
    steps:
      - run: written bash | sed 's,/.*/,,'; written dash | sed 's,/.*/,,'
        expect: {stdout: "2 bash\n2 dash"}
  script_source:
    title: cmd.script takes its file from saltenv, and renders it only with template
    steps:
      - run: for call in plain other rendered; do result script_$call .stdout; done
        expect: {stdout: "{{ 2 + 3 }}\nother {{ 2 + 3 }}\nother 5"}
  script_missing:
    title: A script that the file server lacks fails, and leaves nothing in cwd
    steps:
      - run: result script_missing .retcode; result template_missing .retcode; ls -A /empty
        expect: {stdout: "1\n1"}
  retcode_success_stderr:
    title: cmd.retcode takes a text in success_stderr for success
    steps:
      - run: |
          result merged.retcode '{status: .}'
        expect: {json: {status: 0}}
