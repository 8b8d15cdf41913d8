title: A scheduled job runs at the times that its options allow, and at no others
doc: topics/jobs/index.rst
defaults: package
nodes:
  box:
    master: {worker_threads: 1}
    minion:
      # A job for a set time is dropped if the minion is later than this, which a busy machine could cause.
      loop_interval: 4
    prepare: [mkdir /work]
    files:
      /usr/local/bin/runs:
        mode: 0755
        content: |
          #!/bin/sh
          # runs JOB prints the times at which a job ran, as a list of seconds after the moment in /work/zero.
          touch /work/$1
          jq -s "map(. - $(cat /work/zero))" /work/$1
      /srv/pillar/top.sls: "base: {'*': [jobs]}"
      /srv/pillar/jobs.sls: |
        {% if salt.file.file_exists('/work/zero') %}
        {% set zero = salt.file.read('/work/zero') | int %}
        {% macro at(seconds, format='%Y-%m-%dT%H:%M:%S') %}"{{ (zero + seconds) | strftime(format) }}"{% endmacro %}
        {% macro job(name, then='') %}{{ name }}: {function: cmd.run, args: ['date +%s >>/work/{{ name }}{{ then }}'], run_on_start: false{% endmacro %}
        {% set always, never = "start: '2001-01-01', end: '2099-01-01'", "start: '2001-01-01', end: '2002-01-01'" %}
        whens: {tea time: {{ at(13) }}}
        schedule:
          at_start: {function: cmd.run, args: ['date +%s >>/work/at_start'], hours: 1, run_on_start: true}
          {{ job('seconds') }}, seconds: 6}
          {{ job('units') }}, days: 1, hours: 2, minutes: 3, seconds: 4}
          {{ job('when') }}, when: {{ at(11) }}}
          {{ job('when_list') }}, when: [{{ at(-60) }}, {{ at(9) }}, {{ at(18) }}, {{ at(900) }}]}
          {{ job('when_past') }}, when: {{ at(-60) }}}
          {{ job('when_named') }}, when: tea time}
          {{ job('once', '; sleep 5') }}, once: {{ at(14) }}}
          {{ job('once_fmt', '; sleep 5') }}, once: {{ at(15, '%d.%m.%Y %H-%M-%S') }}, once_fmt: '%d.%m.%Y %H-%M-%S'}
          {{ job('once_past') }}, once: {{ at(-60) }}}
          {{ job('in_range') }}, seconds: 16, range: { {{ always }} }}
          {{ job('out_of_range') }}, seconds: 1, range: { {{ never }} }}
          {{ job('in_inverted') }}, seconds: 1, range: { {{ always }}, invert: true}}
          {{ job('out_of_inverted') }}, seconds: 16, range: { {{ never }}, invert: true}}
          {{ job('in_skip') }}, seconds: 1, skip_during_range: { {{ always }} }}
          {{ job('out_of_skip') }}, seconds: 16, skip_during_range: { {{ never }} }}
          {{ job('until_past') }}, seconds: 1, until: '2001-01-01'}
          {{ job('until_future') }}, seconds: 17, until: '2099-01-01'}
          {{ job('after_past') }}, seconds: 17, after: '2001-01-01'}
          {{ job('after_future') }}, seconds: 1, after: '2099-01-01'}
          {{ job('splay_range') }}, seconds: 1, splay: {start: 12, end: 13}}
          {{ job('splay_short') }}, seconds: 14, splay: 2}
          {{ job('splay_long') }}, seconds: 1, splay: 100000000}
          {{ job('one_at_a_time', '; sleep 300') }}, seconds: 5}
          {{ job('two_at_a_time', '; sleep 300') }}, seconds: 5, maxrunning: 2}
          {{ job('when_and_once') }}, when: {{ at(11) }}, once: {{ at(11) }}}
          {{ job('last') }}, seconds: 22}
        {% endif %}
      /srv/begin.sls: |
        {% do salt.cmd.shell('date +%s >/work/zero') %}
        {% do salt.saltutil.refresh_pillar() %}
      /srv/end.sls: |
        {% do salt.schedule.disable() %}
        {{ salt.schedule.show_next_fire_time('units') | tojson }}
setup:
  - run: |
      salt-call --local slsutil.renderer /srv/begin.sls
      timeout 60 sh -c 'until test -e /work/last; do sleep 0.5; done'
      salt-call --local slsutil.renderer /srv/end.sls --out=json >/tmp/next.json
    timeout: 200
    expect: {exit: any}
checks:
  seconds:
    title: A job with seconds runs again and again, that far apart
    steps:
      - {run: runs seconds | jq length, expect: {at_least: 3}}
      - {run: "runs seconds | jq '(last - first) / (length - 1)'", expect: {at_least: 4.5, at_most: 8.5}}
  units:
    title: Days, hours, minutes and seconds add up to the interval
    steps:
      - run: echo $(($(date +%s -d $(jq -r .local.next_fire_time /tmp/next.json)) - $(cat /work/zero) - 86400 - 2 * 3600 - 3 * 60))
        expect: {at_least: 4, at_most: 20}
  run_on_start:
    title: A job runs at once with run_on_start, and waits for its interval with that off
    steps:
      - {run: runs at_start | jq length, expect: {json: 1}}
      - {run: runs units, expect: {json: []}}
  when:
    title: A job with when runs one time, not before that time, and never for a time that is past
    steps:
      - {run: "runs when | jq 'map(. >= 11)'", expect: {json: [true]}}
      - {run: runs when_past, expect: {json: []}}
  when_list:
    title: A job with a list for when runs at each time that comes
    steps:
      - {run: "runs when_list | jq '[length, first >= 9, last >= 18]'", expect: {json: [2, true, true]}}
  when_named:
    title: A name for when is looked up in the pillar's whens
    steps:
      - {run: "runs when_named | jq 'map(. >= 13)'", expect: {json: [true]}}
  once:
    title: A job with once runs at that time, and never for a time that is past
    steps:
      - {run: runs once | jq first, expect: {at_least: 14}}
      - {run: runs once_past, expect: {json: []}}
  once_fmt:
    title: once_fmt says how the time of once is written
    steps:
      - {run: runs once_fmt | jq first, expect: {at_least: 15}}
  range:
    title: A job runs only inside its range
    steps:
      - {run: runs in_range | jq length, expect: {at_least: 1}}
      - {run: runs out_of_range, expect: {json: []}}
  range_inverted:
    title: With invert, a job runs only outside its range
    steps:
      - {run: runs out_of_inverted | jq length, expect: {at_least: 1}}
      - {run: runs in_inverted, expect: {json: []}}
  skip_during_range:
    title: A job runs only outside its skip_during_range
    doc: ref/states/all/salt.states.schedule.rst
    steps:
      - {run: runs out_of_skip | jq length, expect: {at_least: 1}}
      - {run: runs in_skip, expect: {json: []}}
  until:
    title: A job runs only before its until
    steps:
      - {run: runs until_future | jq length, expect: {at_least: 1}}
      - {run: runs until_past, expect: {json: []}}
  after:
    title: A job runs only once its after has passed
    steps:
      - {run: runs after_past | jq length, expect: {at_least: 1}}
      - {run: runs after_future, expect: {json: []}}
  splay:
    title: A number for splay delays a job by up to that many seconds
    steps:
      - {run: runs splay_short | jq first, expect: {at_least: 14}}
      - {run: runs splay_long, expect: {json: []}}
  splay_range:
    title: A range for splay delays a job by at least its start
    steps:
      - {run: runs splay_range | jq first, expect: {at_least: 13}}
  maxrunning:
    title: A job runs no more often at one time than maxrunning allows, which is once by default
    steps:
      - {run: runs one_at_a_time | jq length, expect: {json: 1}}
      - {run: runs two_at_a_time | jq length, expect: {json: 2}}
  conflict:
    title: A job with both when and once is refused
    steps:
      - {run: runs when_and_once, expect: {json: []}}
      - {run: cat /var/log/salt/minion, expect: {contains: options together}}
