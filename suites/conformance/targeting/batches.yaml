title: A batch or a subset limits how many minions run a job
doc: topics/targeting/batch.rst
defaults: package
nodes:
  master:
    master: {}
    minion: {id: web1}
    files:
      # Nodes share a clock, so the times that the minions print show who worked at once.
      /usr/local/bin/spans:
        mode: 0755
        content: |
          #!/usr/bin/env python3
          # spans SECONDS OPTION... runs a job of that length, and tells how the runs lay in time
          # and how many minions Salt named for the first go.
          import json, re, subprocess, sys
          job = f"echo span $(date +%s.%N; sleep {sys.argv[1]}; date +%s.%N)"
          command = ["salt", "-t", "30", "--out=txt", *sys.argv[2:], "cmd.shell", job]
          output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
          spans = sorted({(float(a), float(b)) for a, b in re.findall(r"span ([\d.]+) ([\d.]+)", output)})
          print(json.dumps({
              "ran": len(spans),
              "first": re.search(r"Executing run on (.*)", output)[1].count(",") + 1,
              "at_once": max(sum(a <= start < b for a, b in spans) for start, _ in spans),
              "pause": min([later[0] - earlier[1] for earlier, later in zip(spans, spans[1:])], default=0),
          }))
  web2:
    minion: {}
  db1:
    minion: {}
checks:
  two:
    title: A batch of two starts on two minions, never runs on three, and reaches all
    steps:
      - run: spans 2 --batch-size 2 '*'
        timeout: 180
        expect: {json: {ran: 3, first: 2}, matches: '"at_once": [12],'}
  percent:
    title: A batch size may be a share of the targeted minions
    steps:
      - run: spans 0 -b 67% -G kernel:Linux
        timeout: 180
        expect: {json: {ran: 3, first: 2}}
  small_percent:
    title: A share that is less than one minion still runs on one at a time
    steps:
      - run: spans 1 -b 10% -C 'web*'
        timeout: 180
        expect: {json: {ran: 2, first: 1, at_once: 1}}
  wait:
    title: --batch-wait leaves that time between one minion and the next
    steps:
      - run: spans 0 -b 1 --batch-wait 4 -L web1,db1 | jq .pause
        timeout: 180
        expect: {at_least: 4}
  safe_limit:
    title: A job for as many minions as --batch-safe-limit runs in batches of --batch-safe-size
    doc: ref/cli/salt.rst
    steps:
      - run: spans 1 --batch-safe-limit 2 --batch-safe-size 1 'web*'
        timeout: 180
        expect: {json: {ran: 2, at_once: 1}}
  below_safe_limit:
    title: A job for fewer minions than --batch-safe-limit is not batched
    doc: ref/cli/salt.rst
    steps:
      - run: salt -t 30 --batch-safe-limit 2 --batch-safe-size 1 web1 test.ping --out=txt
        expect: {stdout: "web1: True"}
  failure:
    title: Without --failhard a batch goes on after a failure, and exits with an error
    steps:
      - run: salt -t 30 -b 1 'web*' cmd.run 'echo ran; false' python_shell=True --out=txt
        timeout: 180
        expect: {exit: nonzero, contains: ["web1: ran", "web2: ran"]}
  failhard:
    title: With --failhard a batch stops at the first minion that fails
    doc: ref/cli/salt.rst
    steps:
      - run: salt -t 30 -b 1 --failhard '*' cmd.run false
        timeout: 180
        expect: {exit: nonzero}
      - {event: salt/job/*/ret/*, data: {fun: cmd.run}, count: 1, within: 2}
  subset:
    title: --subset runs a job on that many of the targeted minions
    doc: ref/cli/salt.rst
    steps:
      - run: salt -t 30 --subset 1 'web*' test.echo some --out=txt
        timeout: 180
        expect: {matches: '\Aweb[12]: some\s*\z'}
  subset_static:
    title: --subset holds with --static too
    doc: ref/cli/salt.rst
    steps:
      - run: echo ran on $(salt -t 30 --subset 1 --static 'web*' test.echo some --out=txt | grep -c some)
        timeout: 180
        expect: {stdout: ran on 1}
