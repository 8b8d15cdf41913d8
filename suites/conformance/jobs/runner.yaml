title: The jobs runner finds past jobs in the master's cache
doc: ref/runners/all/salt.runners.jobs.rst
defaults: package
nodes:
  master:
    master: {worker_threads: 1, job_cache_store_endtime: true, runner_dirs: [/opt/runners]}
    minion: {id: web}
    files:
      /srv/salt/app.sls: "step: test.nop"
      # One salt-run makes all the queries, since starting it costs more than they do.
      /opt/runners/queries.py: |
        def run(**queries):
            return {
                label: __salt__["jobs." + query.pop("fun")](**query)
                for label, query in queries.items()
                if not label.startswith("__")
            }
setup:
  # An accepted key with no minion behind it stands for a machine that is down.
  - run: cd /etc/salt/pki/master/minions && cp -p web gone
  - run: "salt --async '*' test.echo first --metadata='{ticket: 1, team: ops}' | grep -oE '[0-9]{20}'"
    save: ECHO
  - run: "salt -t 30 --show-jid -L web test.false --metadata='{ticket: 2}' | grep -oE '[0-9]{20}'; date '+%F %T.%6N' >/tmp/between"
    save: FAILED
  - run: salt -t 30 --show-jid 'w*' state.apply app | grep -oE '[0-9]{20}'
    save: STATE
  - run: |
      salt-run queries.run --out=json >/tmp/raw.json \
        newest='{fun: list_jobs_filter, count: 1}' \
        job="{fun: list_job, jid: '$ECHO'}" \
        printed="{fun: print_job, jid: '$FAILED'}" \
        unknown="{fun: lookup_jid, jid: '20010101000000000000'}" \
        lookup="{fun: lookup_jid, jid: '$ECHO'}" \
        missing="{fun: lookup_jid, jid: '$ECHO', missing: true}" \
        only_missing="{fun: lookup_jid, jid: '$ECHO', missing: true, returned: false}" \
        success="{fun: exit_success, jid: '$ECHO'}" \
        failure="{fun: exit_success, jid: '$FAILED'}" \
        function='{fun: list_jobs, search_function: "test.*"}' \
        function_list='{fun: list_jobs, search_function: [test.echo, "state.*"]}' \
        function_commas='{fun: list_jobs, search_function: "test.false,state.apply"}' \
        target='{fun: list_jobs, search_target: "we?"}' \
        target_commas='{fun: list_jobs, search_target: "web,w?"}' \
        metadata='{fun: list_jobs, search_metadata: {ticket: 2}}' \
        metadata_any='{fun: list_jobs, search_metadata: {ticket: 2, team: ops}}' \
        all_filters='{fun: list_jobs, search_function: "test.*", search_target: "w*"}' \
        start="{fun: list_jobs, start_time: '$(cat /tmp/between)'}" \
        end="{fun: list_jobs, end_time: '$(cat /tmp/between)'}" \
        last_function='{fun: last_run, function: "test.*"}' \
        last_target='{fun: last_run, target: "[*]"}' \
        last_metadata='{fun: last_run, metadata: {team: ops}}' \
        last_none='{fun: last_run, function: nosuch.thing}'
      sed "s/$ECHO/ECHO/g; s/$FAILED/FAILED/g; s/$STATE/STATE/g" /tmp/raw.json >/tmp/results.json
      # Of each list of jobs, this keeps the names of the three above.
      jq 'map_values((objects // {}) | keys | map(select(test("^[A-Z]+$"))) | join(" "))' /tmp/results.json >/tmp/found.json
    timeout: 300
    expect: {exit: any}
checks:
  list_job:
    title: list_job gives the call, its metadata, the minions that were meant, and each return
    steps:
      - run: jq '.job | .Minions |= sort' /tmp/results.json
        expect:
          json:
            jid: ECHO
            Function: test.echo
            Arguments: [first]
            Target: '*'
            Target-type: glob
            User: root
            Metadata: {ticket: 1, team: ops}
            Minions: [gone, web]
            Result: {web: {return: first, retcode: 0}}
  print_job:
    title: print_job gives the same under the job's id
    steps:
      - run: jq .printed /tmp/results.json
        expect: {json: {FAILED: {Function: test.false, Target: [web], Target-type: list, Result: {web: {return: false}}}}}
  times:
    title: A job has its start time, and with job_cache_store_endtime its end time
    doc: ref/configuration/master.rst
    steps:
      - run: jq -r '.job, .printed[] | "\(.StartTime) to \(.EndTime)"' /tmp/results.json | grep -cE '^[0-9]{4}, .* to [0-9]{4}, '
        expect: {stdout: "2"}
  lookup_missing:
    title: lookup_jid names silent minions only with missing, and leaves out the others with returned=False
    steps:
      - run: jq '{lookup, missing, only_missing, unknown}' /tmp/results.json
        expect:
          exact: true
          json:
            lookup: {web: first}
            missing: {web: first, gone: Minion did not return}
            only_missing: {gone: Minion did not return}
            unknown: {}
  lookup_state_run:
    title: lookup_jid prints a state run as the salt command did
    doc: topics/jobs/index.rst
    steps:
      - run: salt-run jobs.lookup_jid $STATE
        expect: {contains: ["ID: step", Summary for web]}
  exit_success:
    title: exit_success is false for a minion that failed or did not return
    steps:
      - run: jq '{success, failure}' /tmp/results.json
        expect: {json: {success: {web: true, gone: false}, failure: {web: false}}, exact: true}
  search_function:
    title: search_function takes a glob, a list, or names with commas
    steps:
      - run: cat /tmp/found.json
        expect: {json: {function: ECHO FAILED, function_list: ECHO STATE, function_commas: FAILED STATE}}
  search_target:
    title: search_target takes a glob, or several with commas
    steps:
      - run: cat /tmp/found.json
        expect: {json: {target: FAILED, target_commas: FAILED STATE}}
  search_metadata:
    title: search_metadata finds the jobs that have any of its pairs
    steps:
      - run: cat /tmp/found.json
        expect: {json: {metadata: FAILED, metadata_any: ECHO FAILED}}
  filters_combine:
    title: A job must match all the filters that are given
    steps:
      - run: cat /tmp/found.json
        expect: {json: {all_filters: FAILED}}
  start_and_end_time:
    title: start_time keeps the later jobs, and end_time the earlier ones
    steps:
      - run: cat /tmp/found.json
        expect: {json: {start: STATE, end: ECHO FAILED}}
  list_jobs_filter:
    title: list_jobs_filter gives as many of the newest jobs as it is asked for
    steps:
      - run: jq .newest /tmp/results.json
        expect: {json: [{JID: STATE, Function: state.apply}]}
  last_run:
    title: last_run gives the newest job that matches, or False
    steps:
      - run: cat /tmp/found.json
        expect: {json: {last_function: FAILED, last_target: ECHO, last_metadata: ECHO}}
      - run: jq .last_none /tmp/results.json
        expect: {stdout: "false"}
  salt_call_is_recorded:
    title: The master records a salt-call as a job, unless it has --no-return-event
    doc: ref/cli/salt-call.rst
    steps:
      - run: salt-call --no-return-event test.echo private --out=json
        expect: {json: {local: private}}
      - run: "salt-call test.echo public --set-metadata='{ticket: 3}'"
      - run: salt-run jobs.list_jobs search_function=test.echo search_target=web --out=json | jq 'map({Arguments, Metadata})'
        within: 20
        expect: {json: [{Arguments: [public], Metadata: {ticket: 3}}]}
