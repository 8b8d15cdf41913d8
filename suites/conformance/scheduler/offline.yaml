title: With offline, the schedule module and states edit the saved schedule of a minion that is not running
doc: ref/modules/all/salt.modules.schedule.rst
defaults: package
nodes:
  box:
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    files:
      /srv/prelude.py: |
        import os, yaml
        import salt.client, salt.config

        call = salt.client.Caller(mopts={**salt.config.minion_config("/etc/salt/minion"), "file_client": "local"}).cmd
        path = "/etc/salt/minion.d/_schedule.conf"

        def after(function, /, *args, **kwargs):
            """Makes a call on a file of three jobs. Gives its result, its changes, and each saved job's hours."""
            os.makedirs(os.path.dirname(path), exist_ok=True)
            job = {"function": "test.ping", "enabled": True, "maxrunning": 1, "jid_include": True}
            with open(path, "w") as file:
                yaml.safe_dump({"schedule": {name: {**job, "name": name, "hours": 1} for name in ("a", "b", "__own")}}, file)
            answer = call(function, *args, offline=True, **kwargs)
            if function == "state.single":
                [answer] = answer.values()
            saved = yaml.safe_load(open(path))["schedule"]
            return [answer["result"], answer.get("changes", {}), {name: job.get("hours") for name, job in saved.items()}]
setup:
  - run: py 0
checks:
  add:
    title: schedule.add keeps the jobs that are saved
    steps:
      - run: py 'after("schedule.add", "c", function="test.ping", hours=2)'
        expect: {json: [true, {c: added}, {a: 1, b: 1, c: 2, __own: 1}], exact: true}
  add_taken:
    title: schedule.add refuses a name that is saved
    steps:
      - run: py 'after("schedule.add", "a", function="test.ping", hours=2)'
        expect: {json: &refused [false, {}, {a: 1, b: 1, __own: 1}], exact: true}
  delete:
    title: schedule.delete removes one job
    steps:
      - run: py 'after("schedule.delete", "a")'
        expect: {json: [true, {a: removed}, {b: 1, __own: 1}], exact: true}
  purge:
    title: schedule.purge removes all but the internal jobs
    steps:
      - run: py 'after("schedule.purge")'
        expect: {json: [true, {a: removed, b: removed}, {__own: 1}], exact: true}
  modify:
    title: schedule.modify changes one job
    steps:
      - run: py 'after("schedule.modify", "a", hours=2)'
        expect: {json: [true, {a: {old: {hours: 1}, new: {hours: 2, function: test.ping}}}, {a: 2, b: 1, __own: 1}]}
  modify_same:
    title: schedule.modify reports no change if the job is as asked
    steps:
      - run: py 'after("schedule.modify", "a", hours=1)'
        expect: {json: &same [true, {}, {a: 1, b: 1, __own: 1}], exact: true}
  modify_refused:
    title: schedule.modify refuses clashing times and arguments of the wrong type
    steps:
      - run: py 'after("schedule.modify", "a", hours=2, when="5pm")'
        expect: {json: *refused, exact: true}
      - run: py 'after("schedule.modify", "a", hours=2, cron="* * * * *")'
        expect: {json: *refused, exact: true}
      - run: py 'after("schedule.modify", "a", when="5pm", cron="* * * * *")'
        expect: {json: *refused, exact: true}
      - run: py 'after("schedule.modify", "a", hours=2, job_args="text")'
        expect: {json: *refused, exact: true}
  dry_runs:
    title: With test, delete and purge leave the file alone
    steps:
      - run: py 'after("schedule.delete", "a", test=True)'
        expect: {json: *same, exact: true}
      - run: py 'after("schedule.purge", test=True)'
        expect: {json: *same, exact: true}
  item_refused:
    title: schedule.build_schedule_item refuses clashing times and an empty name
    steps:
      - run: |
          py '
            cases = [("a", {"days": 1, "when": "5pm"}), ("a", {"days": 1, "cron": "* * * * *"}), ("a", {"when": "5pm", "cron": "* * * * *"}), ("", {})]
            [call("schedule.build_schedule_item", name, function="test.ping", **times)["result"] for name, times in cases]'
        expect: {json: [false, false, false, false]}
  present:
    title: schedule.present saves a new job
    doc: ref/states/all/salt.states.schedule.rst
    steps:
      - run: py 'after("state.single", "schedule.present", "c", function="test.ping", hours=2)'
        expect: {json: [true, {c: added}, {a: 1, b: 1, c: 2, __own: 1}], exact: true}
  present_changed:
    title: schedule.present brings a saved job into line
    doc: ref/states/all/salt.states.schedule.rst
    steps:
      - run: py 'after("state.single", "schedule.present", "a", function="test.ping", hours=2)'
        expect: {json: [true, {a: {old: {hours: 1}, new: {hours: 2}}}, {a: 2, b: 1, __own: 1}]}
  present_refused:
    title: schedule.present fails on clashing times for a job that exists, and leaves it alone
    doc: ref/states/all/salt.states.schedule.rst
    steps:
      - run: py 'after("state.single", "schedule.present", "a", function="test.ping", hours=2, when="5pm")'
        expect: {json: *refused, exact: true}
  absent:
    title: schedule.absent removes a saved job
    doc: ref/states/all/salt.states.schedule.rst
    steps:
      - run: py 'after("state.single", "schedule.absent", "a")'
        expect: {json: [true, {a: removed}, {b: 1, __own: 1}], exact: true}
