title: Jobs follow cron lines and dates, can be skipped, postponed and handed to another minion, and report how they ended
doc: ref/modules/all/salt.modules.schedule.rst
defaults: package
nodes:
  box:
    master: {worker_threads: 1, peer: {box: [schedule.add]}}
    minion:
      # A job for a set time is dropped if the minion is later than this, which a busy machine could cause.
      loop_interval: 4
      returner_dirs: [/srv/returners]
      schedule_returner: [everyone]
      grains: {whens: {far off: '2099-03-04 05:06:07'}}
      schedule:
        from_grain: {function: test.ping, when: far off}
    prepare: [mkdir /work]
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    files:
      /srv/pillar/top.sls: "base: {box: [jobs]}"
      /srv/pillar/jobs.sls: "schedule: {from_pillar: {function: test.ping, days: 2, run_on_start: false}}"
      /srv/returners/everyone.py: &returner |
        import json

        def returner(ret):
            with open("/work/%s.%s" % (ret["schedule"], __name__.split(".")[-1]), "a") as file:
                print(json.dumps(ret), file=file)
      /srv/returners/own.py: *returner
      /srv/prelude.py: |
        import datetime, time
        import salt.client

        call = salt.client.Caller().cmd
        def at(moment, form="%Y-%m-%dT%H:%M:%S"): return time.strftime(form, time.localtime(moment))
        def add(name, **options):
            """Adds a job that notes in /work/NAME the times at which it runs."""
            job = {"function": "cmd.run", "job_args": ["date +%s >>/work/" + name], "job_kwargs": {"python_shell": True}, "run_on_start": False}
            return call("schedule.add", name, **{**job, **options})["result"]
        def jobs(): return call("schedule.list", return_yaml=False)
        def next_time(name): return call("schedule.show_next_fire_time", name)["next_fire_time"]
  other: {minion: {}}
setup:
  - run: |
      py '
        add("each_minute", cron="* * * * *")
        add("new_year", cron="7 5 1 1 *")
        add("weekday", when=["2099-05-06 5:00pm", "2099-05-05 3:00pm"])
        add("far_once", once="2099-01-02T03:04:05")
        add("bad_cron", cron="every minute")
        add("bad_once", once="tomorrow")
        past, future = "2001-01-01", "2099-01-01"
        add("range_text", seconds=1, range="always")
        add("range_start", seconds=1, range={"start": "no time", "end": future})
        add("range_end", seconds=1, range={"start": past, "end": "no time"})
        add("range_backwards", seconds=1, range={"start": future, "end": past, "invert": True})
        add("skip_text", seconds=1, skip_during_range="never")
        add("skip_start", seconds=1, skip_during_range={"start": "no time", "end": past})
        add("skip_end", seconds=1, skip_during_range={"start": future, "end": "no time"})
        add("skip_backwards", seconds=1, skip_during_range={"start": future, "end": past})
        zero = int(time.time())
        add("skipped", when=[at(zero + 12), at(zero + 20)])
        call("schedule.skip_job", "skipped", at(zero + 12))
        add("postponed", when=at(zero + 13))
        form = "%d.%m.%Y %H-%M-%S"
        call("schedule.postpone_job", "postponed", at(zero + 13, form), at(zero + 20, form), time_fmt=form)
        add("last", when=at(time.time() + 5))
        zero' >/work/zero
    timeout: 120
checks:
  cron_runs:
    title: A job with cron runs at the minute that its line names
    doc: topics/jobs/index.rst
    steps:
      - run: test -s /work/each_minute
        within: 90
      - run: echo $(($(head -1 /work/each_minute) % 60))
        expect: {at_most: 20}
  cron_next:
    title: A job with cron waits for the next time that its line names
    doc: topics/jobs/index.rst
    steps:
      - run: test -s /work/last
        within: 60
      - run: test ! -e /work/new_year
      - run: py 'next_time("new_year")[4:]'
        expect: {json: "-01-01T05:07:00"}
  when_next:
    title: Of a list for when, the earliest time comes first
    doc: topics/jobs/index.rst
    steps:
      - run: test -s /work/last
        within: 60
      - run: test ! -e /work/weekday
      - run: py 'next_time("weekday")'
        expect: {json: "2099-05-05T15:00:00"}
  once_next:
    title: A job with once waits for that time
    doc: topics/jobs/index.rst
    steps:
      - run: test -s /work/last
        within: 60
      - run: test ! -e /work/far_once
      - run: py 'next_time("far_once")'
        expect: {json: "2099-01-02T03:04:05"}
  whens_grain:
    title: A name for when is looked up in the grain whens
    doc: topics/jobs/index.rst
    steps:
      - run: py 'next_time("from_grain")'
        expect: {json: "2099-03-04T05:06:07"}
  bad_times:
    title: A job whose cron or once cannot be read never runs
    doc: topics/jobs/index.rst
    steps:
      - run: test -s /work/last
        within: 60
      - run: test ! -e /work/bad_cron && test ! -e /work/bad_once
      - run: py '[next_time("bad_cron"), next_time("bad_once")]'
        expect: {json: [null, null]}
  bad_range:
    title: A job does not run with a range that is no mapping, cannot be read, or ends before it starts
    doc: topics/jobs/index.rst
    steps:
      - run: test -s /work/last
        within: 60
      - run: test ! -e /work/range_text && test ! -e /work/range_start && test ! -e /work/range_end && test ! -e /work/range_backwards
  bad_skip_range:
    title: A job does not run with a skip_during_range that is no mapping, cannot be read, or ends before it starts
    doc: ref/states/all/salt.states.schedule.rst
    steps:
      - run: test -s /work/last
        within: 60
      - run: test ! -e /work/skip_text && test ! -e /work/skip_start && test ! -e /work/skip_end && test ! -e /work/skip_backwards
  skip_job:
    title: schedule.skip_job leaves out one run, and the next takes place
    steps:
      - run: test -s /work/skipped
        within: 60
      - run: echo $(($(head -1 /work/skipped) - $(cat /work/zero)))
        expect: {at_least: 20}
  postpone_job:
    title: schedule.postpone_job moves a run to the new time, written as time_fmt says
    steps:
      - run: test -s /work/postponed
        within: 60
      - run: echo $(($(head -1 /work/postponed) - $(cat /work/zero)))
        expect: {at_least: 20}
  skip_refused:
    title: schedule.skip_job refuses a time that it cannot read and a job that does not exist
    steps:
      - run: py '[call("schedule.skip_job", *args)["result"] for args in [("weekday", "soon"), ("none", "2099-01-01T00:00:00")]]'
        expect: {json: [false, false]}
      - run: py '"skip_explicit" in call("schedule.job_status", "weekday")'
        expect: {json: false}
  postpone_refused:
    title: schedule.postpone_job refuses a time that is missing or unreadable, and a job that does not exist
    steps:
      - run: |
          py '
            good = "2099-01-01T00:00:00"
            cases = [("weekday", "soon", good), ("weekday", good, "soon"), ("weekday", "", good), ("weekday", good, ""), ("none", good, good)]
            [call("schedule.postpone_job", *args)["result"] for args in cases]'
        expect: {json: [false, false, false, false, false]}
  copy:
    title: schedule.copy gives another minion a job and keeps it
    steps:
      - run: |
          py '
            add("copied", days=3)
            answer = call("schedule.copy", "copied", "other")
            [answer["result"], "copied" in jobs()]'
        expect: {json: [true, true]}
      - run: cat /etc/salt/minion.d/_schedule.conf
        node: other
        within: 20
        expect: {contains: ['copied:', 'days: 3']}
  move:
    title: schedule.move gives another minion a job and removes it here
    steps:
      - run: |
          py '
            add("moved", days=4)
            answer = call("schedule.move", "moved", "other")
            [answer["result"], answer["minions"], "moved" in jobs()]'
        expect: {json: [true, [other], false]}
      - run: cat /etc/salt/minion.d/_schedule.conf
        node: other
        within: 20
        expect: {contains: ['moved:', 'days: 4']}
  hand_over_dry:
    title: With test, schedule.copy and schedule.move do nothing
    steps:
      - run: |
          py '
            add("staying", days=5)
            [call("schedule." + name, "staying", "other", test=True)["result"] for name in ("copy", "move")] + ["staying" in jobs()]'
        expect: {json: [true, true, true]}
      - {run: '! grep -r staying /etc/salt', node: other}
  hand_over_unknown:
    title: A job that does not exist cannot be copied or moved
    steps:
      - run: py '[call("schedule." + name, "none", "other")["result"] for name in ("copy", "move")]'
        expect: {json: [false, false]}
  pillar_job:
    title: A job from pillar cannot be deleted or disabled on the minion
    steps:
      - run: |
          py '
            call("schedule.disable_job", "from_pillar")
            [call("schedule.delete", "from_pillar")["result"], jobs()["from_pillar"]]'
        expect: {json: [false, {days: 2, enabled: true}]}
  switch_dry:
    title: With test, schedule.disable leaves the scheduler on
    steps:
      - run: py '[call("schedule.disable", test=True)["result"], call("schedule.is_enabled")]'
        expect: {json: [true, true]}
  save_dry:
    title: With test, schedule.save writes nothing
    steps:
      - run: py '[add("unsaved", days=1, persist=False), call("schedule.save", test=True)["result"], "unsaved" in call("schedule.list", return_yaml=False, offline=True)]'
        expect: {json: [true, true, false]}
  states_dry:
    title: A dry run of schedule.enabled or schedule.disabled does not switch a job
    doc: ref/states/all/salt.states.schedule.rst
    steps:
      - run: |
          py '
            add("is_on", days=1), add("is_off", days=1, enabled=False)
            call("state.single", "schedule.disabled", "is_on", test=True), call("state.single", "schedule.enabled", "is_off", test=True)
            [jobs()[name]["enabled"] for name in ("is_on", "is_off")]'
        expect: {json: [true, false]}
  schedule_returner:
    title: A job goes to schedule_returner as well as to its own returner
    doc: topics/jobs/index.rst
    steps:
      - run: py 'add("both", function="test.echo", job_args=["hi"], job_kwargs={}, days=1, run_on_start=True, returner="own")'
        expect: {json: true}
      - run: jq -s . /work/both.own /work/both.everyone
        within: 30
        expect: {json: [&return {id: box, fun: test.echo, return: hi, success: true, retcode: 0}, *return]}
  metadata:
    title: Metadata goes with a job's return if it is a mapping, and is ignored if not
    doc: topics/jobs/index.rst
    steps:
      - run: |
          py '[add(name, days=1, run_on_start=True, metadata=data) for name, data in [("tagged", {"team": "ops"}), ("untagged", "ops")]]'
        expect: {json: [true, true]}
      - run: jq -s 'map(.metadata)' /work/tagged.everyone /work/untagged.everyone
        within: 30
        expect: {json: [{team: ops}, null]}
  exit_code:
    title: The master learns the exit code of a scheduled job
    doc: topics/jobs/index.rst
    steps:
      - run: py 'add("coded", function="test.retcode", job_args=[7], job_kwargs={}, days=1, run_on_start=True)'
        expect: {json: true}
      - {event: salt/job/*/ret/box, data: {schedule: coded, fun: test.retcode, retcode: 7}}
  failures:
    title: The master learns that a scheduled job raised, or that its function does not exist
    doc: topics/jobs/index.rst
    steps:
      - run: py '[add(name, function="test." + name, job_args=[], job_kwargs={}, days=1, run_on_start=True) for name in ("exception", "nowhere")]'
        expect: {json: [true, true]}
      - {event: salt/job/*/ret/box, data: {schedule: exception, success: false}}
      - {event: salt/job/*/ret/box, data: {schedule: nowhere, success: false, return: "'test.nowhere' is not available."}}
