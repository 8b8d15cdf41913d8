title: The schedule module and states say what they did, save it unless told not to, and leave pillar's jobs alone
doc: ref/modules/all/salt.modules.schedule.rst
defaults: package
nodes:
  box:
    master: {worker_threads: 1}
    minion: {returner_dirs: [/srv/returners]}
    prepare: [mkdir /work]
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    files:
      /srv/pillar/top.sls: "base: {box: [jobs]}"
      /srv/pillar/jobs.sls: |
        schedule:
          from_pillar: {function: file.touch, args: [/work/from_pillar], days: 2, run_on_start: false, enabled: true}
          bare_in_pillar: {function: test.ping, days: 2, run_on_start: false}
          off_in_pillar: {function: test.ping, days: 2, enabled: false}
      /srv/returners/first.py: &returner |
        import json

        def returner(ret):
            with open("/work/%s.%s" % (ret["schedule"], __name__.split(".")[-1]), "a") as file:
                print(json.dumps(ret), file=file)
      /srv/returners/second.py: *returner
      /srv/prelude.py: |
        import yaml
        import salt.client

        call = salt.client.Caller().cmd
        quiet = {"function": "test.ping", "days": 1, "run_on_start": False}
        def add(name, **options): return call("schedule.add", name, **{**quiet, **options})
        def jobs(): return call("schedule.list", return_yaml=False)
        def saved():
            jobs()  # The minion answers this only when it has written the file for the call before.
            return yaml.safe_load(open("/etc/salt/minion.d/_schedule.conf"))["schedule"]
        def state(function, name, /, **options):
            [answer] = call("state.single", "schedule." + function, name, **{"test": False, **options}).values()
            return answer
setup:
  - {run: py 'add("standing")', expect: {exit: any}}
checks:
  switch_job:
    title: disable_job and enable_job report the change, and touch no other job
    steps:
      - run: |
          py '
            add("switched")
            [call("schedule.disable_job", "switched")["changes"], jobs()["standing"]["enabled"], call("schedule.enable_job", "switched")["changes"]]'
        expect: {json: [{switched: disabled}, true, {switched: enabled}], exact: true}
  switch_all:
    title: schedule.disable and schedule.enable report the change and save it
    steps:
      - run: py '[[call("schedule." + name), saved()["enabled"]] for name in ("disable", "enable")]'
        expect: {json: [[{result: true, changes: {schedule: disabled}}, false], [{result: true, changes: {schedule: enabled}}, true]]}
  switch_all_unsaved:
    title: With persist off, schedule.disable and schedule.enable act and save nothing
    steps:
      - run: |
          py '
            def after(name, **options):
                call("schedule." + name, **options)
                return [call("schedule.is_enabled"), saved()["enabled"]]
            [after("enable"), after("disable", persist=False), after("disable"), after("enable", persist=False), after("enable")]'
        expect: {json: [[true, true], [false, true], [false, false], [true, false], [true, true]]}
  enable_dry:
    title: With test, schedule.enable leaves the scheduler off
    steps:
      - run: |
          py '
            call("schedule.disable")
            [call("schedule.enable", test=True)["result"], call("schedule.is_enabled"), call("schedule.enable")["result"]]'
        expect: {json: [true, false, true]}
  enable_job_unsaved:
    title: With persist off, enable_job leaves the saved job disabled
    steps:
      - run: |
          py '
            add("lent", enabled=False), call("schedule.enable_job", "lent", persist=False)
            [jobs()["lent"]["enabled"], saved()["lent"]["enabled"]]'
        expect: {json: [true, false]}
  list_saved:
    title: schedule.list tells a saved job from one that is not saved
    steps:
      - run: |
          py '
            add("kept"), add("fleeting", persist=False)
            yaml.safe_load(call("schedule.list"))'
        expect: {json: {schedule: {kept: {saved: true}, fleeting: {saved: false}}}}
  list_clean:
    title: schedule.list shows a job that has run with its options, and none of the scheduler's notes
    steps:
      - run: py 'add("listed", run_on_start=True, returner="first")' && timeout 30 sh -c 'until test -s /work/listed.first; do sleep 0.2; done'
      - run: py 'jobs()["listed"]'
        expect:
          json: {name: listed, function: test.ping, days: 1, run_on_start: true, returner: first, enabled: true, maxrunning: 1, jid_include: true}
          exact: true
  save_own_only:
    title: schedule.save writes neither the jobs of pillar nor the scheduler's notes
    steps:
      - {run: "py 'call(\"schedule.show_next_fire_time\", \"standing\")' | jq -e .next_fire_time", within: 20}
      - run: |
          py '[call("schedule.save")["result"], "from_pillar" in saved(), [key for key in saved()["standing"] if key.startswith("_")]]'
        expect: {json: [true, false, []]}
  status_times:
    title: job_status writes a job's times as time_fmt says, and as ISO 8601 by default
    steps:
      - run: py 'call("schedule.add", "dated", function="test.ping", when="March 4 2099 5:06pm")'
      - run: py '[call("schedule.job_status", "dated"), call("schedule.job_status", "dated", time_fmt="%d.%m.%Y at %H")]'
        within: 20
        expect: {contains: ['"2099-03-04T17:06:00"', '"04.03.2099 at 17"']}
  status_unknown:
    title: A job that does not exist has no status and no next fire time
    steps:
      - run: py '[call("schedule.job_status", "none"), call("schedule.show_next_fire_time", "none").get("next_fire_time")]'
        expect: {json: [{}, null], exact: true}
  skip_and_postpone:
    title: skip_job and postpone_job succeed with a time in the default format or in that of time_fmt
    steps:
      - run: |
          py '
            add("put_off")
            [call("schedule.skip_job", "put_off", "2099-01-01T00:00:00")["result"],
             call("schedule.skip_job", "put_off", "2.1.2099", time_fmt="%d.%m.%Y")["result"],
             call("schedule.postpone_job", "put_off", "2099-01-03T00:00:00", "2099-01-04T00:00:00")["result"],
             call("schedule.skip_job", "put_off", "2099-01-01T00:00:00", time_fmt="%d.%m.%Y")["result"],
             call("schedule.delete", "put_off")["result"]]'
        expect: {json: [true, true, true, false, true]}
  pillar_job_fixed:
    title: A job from pillar is not modified, enabled or replaced, and switching it fails
    steps:
      - run: |
          py '
            call("schedule.modify", "from_pillar", days=9)
            [call("schedule.enable_job", "off_in_pillar")["result"], call("schedule.disable_job", "from_pillar")["result"],
             add("from_pillar")["result"], jobs()]'
        expect: {json: [false, false, false, {from_pillar: {days: 2, enabled: true}, off_in_pillar: {enabled: false}}]}
  run_pillar_job:
    title: schedule.run_job runs a job from pillar
    steps:
      - {run: "test ! -e /work/from_pillar && py 'call(\"schedule.run_job\", \"from_pillar\")'", expect: {json: {result: true}}}
      - {run: test -e /work/from_pillar, within: 30}
  reload_pillar:
    title: schedule.reload brings in a job that is new in pillar
    steps:
      - run: |
          echo '  newcomer: {function: test.ping, days: 3, run_on_start: false}' >>/srv/pillar/jobs.sls
          py '"newcomer" in jobs()'
        expect: {json: false}
      - {run: salt-call schedule.reload --out=json, expect: {json: {local: {result: true}}}}
      - {run: py 'jobs()', within: 30, expect: {json: {newcomer: {days: 3}}}}
  returners:
    title: Each returner in a job's list gets the result, with the function's arguments and a job id
    doc: topics/jobs/index.rst
    steps:
      - run: |
          py 'add("told", function="test.arg_clean", job_args=[1], job_kwargs={"k": 2}, run_on_start=True, returner=["first", "missing", "second"])'
      - run: jq -s 'map(.jid |= test("^[0-9]{20}$"))' /work/told.first /work/told.second
        within: 30
        expect: {json: [&told {fun_args: [1, {k: 2}], return: {args: [1], kwargs: {k: 2}}, jid: true}, *told]}
  jid_include:
    title: A running job is among the minion's jobs unless jid_include is off
    doc: &state ref/states/all/salt.states.schedule.rst
    steps:
      - run: |
          py '[add(name, function="cmd.run", job_args=["touch /work/%s; until test -e /work/release; do sleep 0.3; done" % name],
                   job_kwargs={"python_shell": True}, run_on_start=True, **options)
               for name, options in [("seen", {}), ("unseen", {"jid_include": False})]]'
      - {run: ls /work/seen /work/unseen, within: 30}
      - run: |
          py '[[job["schedule"] for job in call("saltutil.is_running", glob)] for glob in ("cmd.*", "pkg.*")]'
          touch /work/release
        expect: {json: [[seen], []]}
  states_unsaved:
    title: With persist off, schedule.disabled, enabled and absent change only the running minion
    doc: *state
    steps:
      - run: |
          py '
            add("was_on"), add("was_off", enabled=False), add("was_there")
            results = [state(*args, persist=False)["result"] for args in [("disabled", "was_on"), ("enabled", "was_off"), ("absent", "was_there")]]
            [results] + [[view.get(name, {}).get("enabled") for name in ("was_on", "was_off", "was_there")] for view in (jobs(), saved())]'
        expect: {json: [[true, true, true], [false, true, null], [true, false, true]]}
  states_fail:
    title: schedule.absent, disabled and enabled fail on a job that they cannot change
    doc: *state
    steps:
      - run: py '[state(*args)["result"] for args in [("absent", "from_pillar"), ("disabled", "from_pillar"), ("enabled", "off_in_pillar")]]'
        expect: {json: [false, false, false]}
  present_dry_changes:
    title: A dry run of schedule.present shows how it would change a job
    doc: *state
    steps:
      - run: |
          py '[state("present", "standing", test=True, **{**quiet, "days": 5})["changes"], jobs()["standing"]["days"]]'
        expect: {json: [{standing: {old: {days: 1}, new: {days: 5}}}, 1]}
  present_options:
    title: schedule.present with many options changes nothing the second time, and drops an option that is left out
    doc: *state
    steps:
      - run: |
          py '
            options = dict(quiet, splay={"start": 1, "end": 2}, enabled=False, maxrunning=3, until="2099-01-01", return_job=False, metadata={"a": 1})
            [bool(state("present", "rich", **given)["changes"]) for given in (options, options, quiet)] + ["until" in jobs()["rich"]]'
        expect: {json: [true, false, true, false]}
  metadata_search:
    title: A scheduled job is in the master's job cache, where its metadata finds it
    doc: topics/jobs/index.rst
    steps:
      - run: |
          py '[add(team, function="test.echo", job_args=[team], run_on_start=True, metadata={"team": team}) for team in ("red", "blue")]'
      - {event: salt/job/*/ret/box, data: {schedule: blue}}
      - run: salt-run jobs.list_jobs search_metadata='{"team":"red"}' --out=json | jq 'map([.Function, .Metadata.team])'
        within: 20
        expect: {json: [[test.echo, red]]}
  disable_job_truthful:
    title: disable_job does not report success while the job stays enabled
    steps:
      - run: |
          py '{"succeeded": call("schedule.disable_job", "bare_in_pillar")["result"], "enabled": jobs()["bare_in_pillar"]["enabled"]}'
        expect: {json: {succeeded: false, enabled: true}, exact: true}
