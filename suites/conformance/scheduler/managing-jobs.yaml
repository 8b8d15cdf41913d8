title: The schedule module and states change the schedule of a running minion, and save it
doc: ref/modules/all/salt.modules.schedule.rst
defaults: package
nodes:
  box:
    master: {worker_threads: 1}
    minion:
      schedule:
        from_config: {function: test.ping, days: 1, run_on_start: false}
    prepare: [mkdir /work]
    files:
      /srv/pillar/top.sls: "base: {'*': [jobs]}"
      /srv/pillar/jobs.sls: "schedule: {from_pillar: {function: test.ping, days: 2, run_on_start: false}}"
      /srv/salt/present.sls: |
        job:
          schedule.present: [function: test.arg, job_args: [1], job_kwargs: {a: 2}, hours: {{ pillar.hours }}, run_on_start: false]
        unsaved:
          schedule.present: [function: test.ping, hours: 1, run_on_start: false, persist: false]
        conflict:
          schedule.present: [function: test.ping, hours: 1, when: '2099-01-01']
      /srv/salt/disabled.sls: "job: schedule.disabled"
      /srv/salt/enabled.sls: "job: schedule.enabled"
      /srv/salt/absent.sls: "{job: schedule.absent, never_there: schedule.absent}"
      /srv/calls.sls: |
        {% set s = salt.schedule %}
        {% set quiet = {'function': 'test.ping', 'run_on_start': False} %}
        {% macro names() %}{{ s.list(return_yaml=False, **kwargs) | sort | tojson }}{% endmacro %}
        {# This gives a call's result, with the job as the minion then has it and as it is saved. #}
        {% macro then(result, name='job') -%}
          {{ dict(result, live=s.list(return_yaml=False).get(name), saved=s.list(return_yaml=False, offline=True).get(name)) | tojson }}
        {%- endmacro %}
        {% macro apply(sls, test=False, hours=1) -%}
          { {% for state in salt.state.apply(sls, test=test, pillar={'hours': hours}).values() %}{{ state.name }}: {{ then(state, state.name) }}, {% endfor %} }
        {%- endmacro %}
        list: {{ s.list() | load_yaml | tojson }}
        list_where: [{{ names(where='opts') }}, {{ names(where='pillar') }}]
        add_dry: {{ then(s.add('job', hours=1, test=True, **quiet)) }}
        add: {{ then(s.add('job', hours=1, **quiet)) }}
        add_again: {{ then(s.add('job', hours=9, **quiet)) }}
        refused:
          - {{ then(s.add('bad', seconds=1, when='2099-01-01', **quiet), 'bad') }}
          - {{ then(s.add('bad', days=1, cron='* * * * *', **quiet), 'bad') }}
          - {{ then(s.add('bad', when='2099-01-01', cron='* * * * *', **quiet), 'bad') }}
          - {{ then(s.add('bad', when='no time at all', **quiet), 'bad') }}
          - {{ then(s.add('bad', days=1, job_args='text', **quiet), 'bad') }}
          - {{ then(s.add('bad', days=1, job_kwargs=['list'], **quiet), 'bad') }}
        options: {{ then(s.add('options', function='test.arg', job_args=[1], job_kwargs={'a': 2}, seconds=1, minutes=2, hours=3, days=4,
          splay={'start': 5, 'end': 6}, maxrunning=7, enabled=False, return_job=False, metadata={'team': 'ops'}, returner='local',
          return_config='other', return_kwargs={'b': 3}, after='2001-01-01', until='2099-01-01', run_on_start=False,
          range={'start': '1am', 'end': '2am'}, skip_during_range={'start': '3am', 'end': '4am'}), 'options') }}
        times:
          - {{ s.build_schedule_item('a', function='test.ping', when=['5pm', '6pm'], splay=9) | tojson }}
          - {{ s.build_schedule_item('a', function='test.ping', once='2099', once_fmt='%Y') | tojson }}
          - {{ s.build_schedule_item('a', function='test.ping', cron='5 * * * *') | tojson }}
        {% do s.add('__hidden', days=1, **quiet) %}
        shown: [{{ names() }}, {{ names(show_disabled=False) }}, {{ ('__hidden' in s.list(return_yaml=False, show_all=True)) | tojson }}]
        modify_dry: {{ then(s.modify('job', minutes=90, test=True, **quiet)) }}
        modify: {{ then(s.modify('job', minutes=90, run_on_start=False)) }}
        disable_job_dry: {{ then(s.disable_job('job', test=True)) }}
        disable_job: {{ then(s.disable_job('job')) }}
        enable_job_dry: {{ then(s.enable_job('job', test=True)) }}
        enable_job: {{ then(s.enable_job('job')) }}
        is_enabled: {{ [s.is_enabled('job'), s.is_enabled('none')] | tojson }}
        status: {{ s.job_status('job') | tojson }}
        unknown:
          {% for call in [s.modify, s.delete, s.enable_job, s.disable_job, s.run_job] %}
          - {{ call('none').result | tojson }}
          {% endfor %}
        unsaved_modify: {{ then(s.modify('job', minutes=91, persist=False, **quiet)) }}
        unsaved_disable: {{ then(s.disable_job('job', persist=False)) }}
        unsaved_add: {{ then(s.add('unsaved', days=1, persist=False, **quiet), 'unsaved') }}
        save: {{ then(s.save(), 'unsaved') }}
        unsaved_delete: {{ then(s.delete('unsaved', persist=False), 'unsaved') }}
        delete_dry: {{ then(s.delete('job', test=True)) }}
        delete: {{ then(s.delete('job')) }}
        offline: {{ then(s.add('offline', days=1, offline=True, **quiet), 'offline') }}
        present_dry: {{ apply('present', test=True) }}
        present: {{ apply('present') }}
        present_again: {{ apply('present') }}
        changed_dry: {{ apply('present', test=True, hours=2) }}
        changed: {{ apply('present', hours=2) }}
        disabled: {{ apply('disabled') }}
        enabled: {{ apply('enabled') }}
        absent_dry: {{ apply('absent', test=True) }}
        absent: {{ apply('absent') }}
        purge_dry: [{{ s.purge(test=True).result | tojson }}, {{ names() }}]
        purge: [{{ s.purge().changes | tojson }}, {{ names() }}, {{ ('__hidden' in s.list(return_yaml=False, show_all=True)) | tojson }}]
      # The job makes a file whenever it runs.
      /srv/effects.sls: |
        {% set s = salt.schedule %}
        {% macro runs(name, seconds) %}{{ salt.cmd.shell('timeout %d sh -c "until rm /work/%s; do sleep 0.1; done" 2>/dev/null && echo true || echo false' % (seconds, name)) }}{% endmacro %}
        {% do s.add('manual', function='file.touch', job_args=['/work/manual'], days=1, run_on_start=False) %}
        {% do s.run_job('manual') %}
        run_job: {{ runs('manual', 20) }}
        {% do s.disable_job('manual') %}
        {% do s.run_job('manual') %}
        {% do s.disable() %}
        {% do s.add('often', function='file.touch', job_args=['/work/often'], seconds=1, run_on_start=False) %}
        all_disabled: [{{ s.is_enabled() | tojson }}, {{ runs('often', 4) }}]
        run_disabled: {{ runs('manual', 1) }}
        {% do s.enable() %}
        all_enabled: [{{ s.is_enabled() | tojson }}, {{ runs('often', 20) }}]
        {% do s.delete('often') %}
        {% do s.run_job('manual', force=True) %}
        forced: {{ runs('manual', 20) }}
setup:
  - run: |
      for name in calls effects; do
        salt-call --local slsutil.renderer /srv/$name.sls --out=json | jq .local >/tmp/$name.json
      done
    timeout: 400
    expect: {exit: any}
checks:
  list:
    title: schedule.list shows the jobs of the config and of pillar, or with where of only one
    steps:
      - run: jq .list.schedule /tmp/calls.json
        expect: {json: {from_config: {function: test.ping, days: 1, enabled: true}, from_pillar: {days: 2, enabled: true, saved: false}}}
      - {run: jq .list_where /tmp/calls.json, expect: {json: [[from_config], [from_pillar]]}}
  list_filters:
    title: schedule.list hides internal jobs unless show_all is on, and disabled ones if show_disabled is off
    steps:
      - run: jq .shown /tmp/calls.json
        expect: {json: [[from_config, from_pillar, job, options], [from_config, from_pillar, job], true]}
  add:
    title: schedule.add adds and saves a job that is enabled, runs once at a time and is in the job cache
    steps:
      - run: jq .add /tmp/calls.json
        expect:
          json:
            result: true
            changes: {job: added}
            live: &job {name: job, function: test.ping, hours: 1, enabled: true, maxrunning: 1, jid_include: true}
            saved: *job
  add_again:
    title: schedule.add refuses a name that is taken
    steps:
      - {run: jq .add_again /tmp/calls.json, expect: {json: {result: false, live: {hours: 1}}}}
  add_refused:
    title: schedule.add refuses clashing times, an unreadable time, and arguments of the wrong type
    steps:
      - run: jq '.refused | map([.result, .live]) | unique' /tmp/calls.json
        expect: {json: [[false, null]]}
  add_options:
    title: Every option of schedule.add reaches the job
    steps:
      - run: jq .options.live /tmp/calls.json
        expect:
          json: {function: test.arg, args: [1], kwargs: {a: 2}, seconds: 1, minutes: 2, hours: 3, days: 4,
            splay: {start: 5, end: 6}, maxrunning: 7, enabled: false, return_job: false, metadata: {team: ops},
            returner: local, return_config: other, return_kwargs: {b: 3}, after: "2001-01-01", until: "2099-01-01",
            run_on_start: false, range: {start: 1am, end: 2am}, skip_during_range: {start: 3am, end: 4am}}
      - run: jq .times /tmp/calls.json
        expect: {json: [{when: [5pm, 6pm], splay: 9}, {once: "2099", once_fmt: "%Y"}, {cron: 5 * * * *}]}
  modify:
    title: schedule.modify changes and saves a job, and keeps its function unless given one
    steps:
      - run: jq .modify /tmp/calls.json
        expect:
          json: {result: true, changes: {job: {old: {hours: 1}, new: {minutes: 90}}}, live: {function: test.ping, minutes: 90}, saved: {minutes: 90}}
  switch_job:
    title: disable_job and enable_job switch a job, and save that
    steps:
      - run: jq '[.disable_job, .enable_job] | map([.result, .live.enabled, .saved.enabled])' /tmp/calls.json
        expect: {json: [[true, false, false], [true, true, true]]}
  look_up:
    title: is_enabled and job_status show one job
    steps:
      - run: jq '[.is_enabled[0], .status, (.is_enabled[1] | length)]' /tmp/calls.json
        expect: {json: [{name: job, enabled: true}, {name: job, minutes: 90}, 0]}
  delete:
    title: schedule.delete removes a job from the minion and from the file
    steps:
      - {run: jq .delete /tmp/calls.json, expect: {json: {result: true, changes: {job: removed}, live: null, saved: null}}}
  unknown_job:
    title: A job that does not exist cannot be modified, deleted, switched or run
    steps:
      - {run: jq .unknown /tmp/calls.json, expect: {json: [false, false, false, false, false]}}
  dry_runs:
    title: With test, add, modify, disable_job, delete and purge change nothing
    steps:
      - run: cat /tmp/calls.json
        expect:
          json:
            add_dry: {result: true, live: null, saved: null}
            modify_dry: {live: {hours: 1}}
            disable_job_dry: {live: {enabled: true}}
            delete_dry: {live: {name: job}}
            purge_dry: [true, [from_config, from_pillar, options, unsaved]]
  enable_job_dry_run:
    title: With test, enable_job leaves a job disabled
    steps:
      - {run: "jq -c '.enable_job_dry.live | {enabled}' /tmp/calls.json", expect: {json: {enabled: false}}}
  persist:
    title: With persist off, a change is not saved until schedule.save
    steps:
      - run: cat /tmp/calls.json
        expect:
          json:
            unsaved_modify: {live: {minutes: 91}, saved: {minutes: 90}}
            unsaved_disable: {live: {enabled: false}, saved: {enabled: true}}
            unsaved_add: {live: {days: 1}, saved: null}
            save: {result: true, saved: {days: 1}}
            unsaved_delete: {live: null, saved: {days: 1}}
  offline:
    title: With offline, a job goes only to the file
    steps:
      - {run: jq .offline /tmp/calls.json, expect: {json: {result: true, live: null, saved: {days: 1}}}}
  purge:
    title: schedule.purge removes every job but those of pillar and the internal ones
    steps:
      - run: jq .purge /tmp/calls.json
        expect: {json: [{from_config: removed, options: removed}, [from_pillar], true]}
  run_job:
    title: schedule.run_job runs a job now, and a disabled one only with force
    steps:
      - {run: cat /tmp/effects.json, expect: {json: {run_job: true, run_disabled: false, forced: true}}}
  switch_all:
    title: No job runs between schedule.disable and schedule.enable
    steps:
      - {run: cat /tmp/effects.json, expect: {json: {all_disabled: [false, false], all_enabled: [true, true]}}}
  present:
    title: schedule.present adds and saves a job, and changes nothing the second time
    doc: &state ref/states/all/salt.states.schedule.rst
    steps:
      - run: jq .present.job /tmp/calls.json
        expect: {json: {result: true, changes: {job: added}, live: {function: test.arg, args: [1], kwargs: {a: 2}, hours: 1}, saved: {hours: 1}}}
      - run: jq .present_again.job /tmp/calls.json
        expect: {json_at: {result: true, changes: {}}, exact: true}
  present_changed:
    title: schedule.present brings a job that differs into line
    doc: *state
    steps:
      - run: jq .changed.job /tmp/calls.json
        expect: {json: {result: true, changes: {job: {old: {hours: 1}, new: {hours: 2}}}, live: {hours: 2}, saved: {hours: 2}}}
  present_unsaved:
    title: schedule.present with persist off does not save the job
    doc: *state
    steps:
      - {run: jq .present.unsaved /tmp/calls.json, expect: {json: {result: true, live: {hours: 1}, saved: null}}}
  present_conflict:
    title: schedule.present fails on clashing times
    doc: *state
    steps:
      - {run: jq .present.conflict /tmp/calls.json, expect: {json: {result: false, live: null}}}
  disabled_and_enabled:
    title: schedule.disabled and schedule.enabled switch a job
    doc: *state
    steps:
      - run: jq '[.disabled.job, .enabled.job]' /tmp/calls.json
        expect: {json: [{result: true, live: {enabled: false}}, {result: true, live: {enabled: true}}]}
  absent:
    title: schedule.absent removes a job, and is content if there is none
    doc: *state
    steps:
      - run: jq .absent.job /tmp/calls.json
        expect: {json: {result: true, changes: {job: removed}, live: null, saved: null}}
      - run: jq .absent.never_there /tmp/calls.json
        expect: {json_at: {result: true, changes: {}}, exact: true}
  state_dry_runs:
    title: A dry run of the states leaves the schedule alone
    doc: *state
    steps:
      - run: jq '[.present_dry.job, .changed_dry.job, .absent_dry.job]' /tmp/calls.json
        expect: {json: [{live: null}, {live: {hours: 1}}, {live: {hours: 2}}]}
