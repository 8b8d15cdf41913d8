title: Under a simulated clock, each job runs at exactly the seconds that its options name
doc: topics/jobs/index.rst
defaults: package
nodes:
  box:
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    files:
      /srv/prelude.py: |
        import datetime
        import salt.config, salt.utils.schedule

        opts = salt.config.minion_config("/etc/salt/minion")
        zero = datetime.datetime(2040, 1, 2, 12)

        def at(seconds): return (zero + datetime.timedelta(seconds=seconds)).isoformat()
        def span(start, end, **more): return {"start": at(start), "end": at(end), **more}
        def runs(length, step=1, skip=(), postpone=(), **job):
            """Gives the seconds after `zero` at which a job starts. Schedule.eval takes the time, and names the jobs that it starts."""
            jobs = {"job": {"function": "test.ping", "dry_run": True, "run_on_start": False, **job}}
            schedule = salt.utils.schedule.Schedule(
                {**opts, "schedule": jobs, "pillar": {}}, {"test.ping": bool}, returners={}, utils={"none": None}, new_instance=True)
            for time in skip:
                schedule.skip_job("job", {"time": at(time)}, fire_event=False)
            for time, new_time in postpone:
                schedule.postpone_job("job", {"time": at(time), "new_time": at(new_time)}, fire_event=False)
            # A minion looks at its schedule once a second, and hardly ever on the full second.
            return [second for second in range(0, length + 1, step) if schedule.eval(now=zero + datetime.timedelta(seconds=second + 0.5))]
        def first_runs(length, **job): return sorted({runs(length, **job)[0] for _ in range(80)})
setup:
  - run: py 0
checks:
  seconds:
    title: A job with seconds runs exactly that far apart
    steps:
      - {run: "py 'runs(22, seconds=7)'", expect: {json: [7, 14, 21]}}
  larger_units:
    title: Minutes, hours and days each give an interval on their own
    steps:
      - run: py '[runs(250, minutes=2), runs(15000, 60, hours=2), runs(350000, 1800, days=2)]'
        expect: {json: [[120, 240], [7200, 14400], [172800, 345600]]}
  run_on_start:
    title: With run_on_start a job runs at once, and from then on at its interval
    steps:
      - {run: "py 'runs(22, seconds=10, run_on_start=True)'", expect: {json: [0, 10, 20]}}
  cron:
    title: A job with cron runs one time at each minute that its line names
    steps:
      - {run: "py 'runs(400, cron=\"*/2 * * * *\")'", expect: {json: [120, 240, 360]}}
  when:
    title: A job runs one time at each time in when, in whatever order they are listed
    steps:
      - {run: "py 'runs(40, when=[at(30), at(-50), at(5), at(17)])'", expect: {json: [5, 17, 30]}}
  once:
    title: A job with once runs exactly one time
    steps:
      - {run: "py 'runs(20, once=at(5))'", expect: {json: [5]}}
  once_date:
    title: once takes a time that YAML has already read as a date
    steps:
      - {run: "py 'runs(20, once=zero.replace(second=6))'", expect: {json: [6]}}
  range:
    title: A job runs from the start of its range to the end, and neither before nor after
    steps:
      - {run: "py 'runs(20, seconds=1, range=span(5, 9))'", expect: {json: [5, 6, 7, 8]}}
  range_inverted:
    title: With invert a job runs both before and after its range, and with invert off inside it
    steps:
      - run: py '[runs(9, seconds=1, range=span(3, 8, invert=invert)) for invert in (True, False)]'
        expect: {json: [[1, 2, 8, 9], [3, 4, 5, 6, 7]]}
  skip_during_range:
    title: A job leaves out the runs in its skip_during_range, and then keeps to its interval
    doc: &state ref/states/all/salt.states.schedule.rst
    steps:
      - {run: "py 'runs(50, seconds=10, skip_during_range=span(15, 35))'", expect: {json: [10, 40, 50]}}
  run_after_skip_range:
    title: With run_after_skip_range, a job that was left out runs as soon as the range ends
    doc: *state
    steps:
      - run: py '[second for second in runs(39, seconds=10, skip_during_range=span(15, 33), run_after_skip_range=True) if second != 10]' | jq -c 'map(. >= 33 and . <= 35)'
        expect: {json: [true]}
      - {run: "py 'runs(39, seconds=10, skip_during_range=span(15, 33), run_after_skip_range=False)'", expect: {json: [10]}}
  until:
    title: A job stops running when its until passes
    steps:
      - {run: "py 'runs(60, seconds=10, until=at(35))'", expect: {json: [10, 20, 30]}}
  after:
    title: A job begins to run at its interval when its after passes
    steps:
      - {run: "py 'runs(60, seconds=10, after=at(35))'", expect: {json: [40, 50, 60]}}
  limits_on_dates:
    title: after and until also hold for jobs with cron and when
    steps:
      - run: py '[runs(200, cron="* * * * *", after=at(90)), runs(30, when=[at(5), at(25)], until=at(15))]'
        expect: {json: [[120, 180], [5]]}
  splay_range:
    title: A range for splay delays a run by any number of seconds from its start to its end
    steps:
      - run: |
          py 'first_runs(12, seconds=5, splay={"start": 3, "end": 5})'
        expect: {json: [8, 9, 10]}
  splay_number:
    title: A number for splay delays a run by varying times, up to that many seconds
    steps:
      - run: py 'first_runs(12, seconds=5, splay=3)' | jq -c '[min >= 5, max, length >= 3]'
        expect: {json: [true, 8, true]}
  splay_each_run:
    title: A job with splay goes on running, and each run is delayed
    steps:
      - run: |
          py 'runs(45, seconds=10, splay={"start": 3, "end": 3})' | jq -c '[length, .[0], .[1] >= 23, .[2] >= 33]'
        expect: {json: [3, 13, true, true]}
  splay_when:
    title: splay delays a job with when, which still runs one time
    steps:
      - run: |
          py 'runs(30, when=at(5), splay={"start": 4, "end": 4})'
        expect: {json: [9]}
  splay_cron:
    title: splay delays each run of a job with cron
    steps:
      - run: |
          py 'runs(140, cron="* * * * *", splay={"start": 4, "end": 4})'
        expect: {json: [64, 124]}
  skip_two:
    title: Two runs of a job can be skipped, and the later ones take place
    doc: &module ref/modules/all/salt.modules.schedule.rst
    steps:
      - {run: "py 'runs(40, seconds=10, skip=[10, 20])'", expect: {json: [30, 40]}}
  postpone:
    title: A postponed run takes place one time, at the new time, and the next is on time
    doc: *module
    steps:
      - {run: "py 'runs(40, when=[at(10), at(30)], postpone=[(10, 15)])'", expect: {json: [15, 30]}}
  skip_later_run:
    title: Skipping a later run leaves the runs before it alone
    doc: *module
    steps:
      - {run: "py 'runs(40, seconds=10, skip=[30])'", expect: {json: [10, 20, 40]}}
  range_and_skip:
    title: A job with a skip_during_range still runs only inside its range
    steps:
      - {run: "py 'runs(9, seconds=1, range=span(3, 8), skip_during_range=span(5, 6))'", expect: {json: [3, 4, 6, 7]}}
  present_run_after_skip_range:
    title: schedule.present gives a job its run_after_skip_range
    doc: *state
    steps:
      - run: >
          salt-call --local state.single schedule.present job function=test.ping hours=1 offline=True
          skip_during_range='{start: 2pm, end: 3pm}' run_after_skip_range=True
      - {run: cat /etc/salt/minion.d/_schedule.conf, expect: {contains: "run_after_skip_range: true"}}
