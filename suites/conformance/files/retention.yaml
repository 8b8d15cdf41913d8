title: file.retention_schedule keeps the backups that its rules name, and deletes the rest
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
  - &changes_nothing {dry: kept, first: kept, second: kept}
nodes:
  box:
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        most_recent:
          file.retention_schedule: [name: /work/most_recent, retain: {most_recent: 3}]
        hour:
          file.retention_schedule: [name: /work/hour, retain: {first_of_hour: 2}]
        day:
          file.retention_schedule: [name: /work/day, retain: {first_of_day: 2}]
        month:
          file.retention_schedule: [name: /work/month, retain: {first_of_month: 2}]
        year:
          file.retention_schedule: [name: /work/year, retain: {first_of_year: 2}]
        week:
          file.retention_schedule: [name: /work/week, retain: {first_of_week: all}, strptime_format: '%Y-%m-%d']
        all:
          file.retention_schedule: [name: /work/all, retain: {first_of_day: all}]
        several:
          file.retention_schedule: [name: /work/several, retain: {most_recent: 1, first_of_day: 2}]
        nothing_to_delete:
          file.retention_schedule: [name: /work/nothing_to_delete, retain: {most_recent: all}]
        named_year:
          file.retention_schedule:
            - name: /work/named_year
            - retain: {first_of_year: all}
            - strptime_format: 'db-%Y-%m-%dT%H'
        named_month:
          file.retention_schedule:
            - name: /work/named_month
            - retain: {first_of_month: all}
            - strptime_format: 'db-%Y-%m-%dT%H'
        named_day:
          file.retention_schedule:
            - name: /work/named_day
            - retain: {first_of_day: all}
            - strptime_format: 'db-%Y-%m-%dT%H'
        no_folder:
          file.retention_schedule: [name: /work/no_folder/f, retain: {most_recent: 1}]
      /usr/local/bin/backups:
        content: |
          #!/bin/bash
          # backups FOLDER UNIT FORMAT makes two files at the start of this unit of time and of the two before it.
          # FORMAT gives that start, and the files are named 0a, 0b, 1a and so on, counting backwards.
          mkdir -p "$1" && start=$(date +"$3")
          for back in 0 1 2; do
            time=$(date -d "$start UTC $back $2 ago" +%s)
            touch -d @$time "$1/${back}a" && touch -d @$((time + 1)) "$1/${back}b"
          done
        mode: 0755
      /work/week/2020-03-03: x
      /work/week/2020-03-05: x
      /work/week/2020-03-11: x
      /work/week/2020-03-13: x
      /work/no_folder/f: "old\n"
    prepare:
      - backups /work/most_recent day %F
      - backups /work/hour hour '%F %H:00'
      - backups /work/day day %F
      - backups /work/month month %Y-%m-01
      - backups /work/year year %Y-01-01
      - backups /work/all day %F
      - backups /work/several day %F
      - backups /work/nothing_to_delete day %F
      - mkdir -p /work/named_year && cd /work/named_year && touch notes db-2020-01-01T0{5,0} db-202{0-01-02,0-02-01,1-01-01}T00
      - mkdir -p /work/named_month && cd /work/named_month && touch notes db-2020-01-01T0{5,0} db-202{0-01-02,0-02-01,1-01-01}T00
      - mkdir -p /work/named_day && cd /work/named_day && touch notes db-2020-01-01T0{5,0} db-202{0-01-02,0-02-01,1-01-01}T00
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  most_recent:
    title: most_recent keeps the newest files, and both kinds are reported
    steps:
      - run: cat /outcomes/most_recent
        expect:
          json_at:
            runs: *changes_once
            "predicted:deleted": ["2b", "2a", "1a"]
            "changes:deleted": ["2b", "2a", "1a"]
            "changes:retained": ["1b", "0b", "0a"]
            files: {"0a": "644", "0b": "644", "1b": "644"}
          exact: true
  hour:
    title: first_of_hour keeps the first file of each of the last hours
    steps:
      - run: cat /outcomes/hour
        expect: {json_at: {runs: *changes_once, files: {"0a": "644", "1a": "644"}}, exact: true}
  day:
    title: first_of_day keeps the first file of each of the last days
    steps:
      - run: cat /outcomes/day
        expect: {json_at: {runs: *changes_once, files: {"0a": "644", "1a": "644"}}, exact: true}
  month:
    title: first_of_month keeps the first file of each of the last months
    steps:
      - run: cat /outcomes/month
        expect: {json_at: {runs: *changes_once, files: {"0a": "644", "1a": "644"}}, exact: true}
  year:
    title: first_of_year keeps the first file of each of the last years
    steps:
      - run: cat /outcomes/year
        expect: {json_at: {runs: *changes_once, files: {"0a": "644", "1a": "644"}}, exact: true}
  week:
    title: first_of_week keeps the first file of a week
    steps:
      - run: cat /outcomes/week
        expect: {json_at: {runs: *changes_once, files: {"2020-03-03": "644 x", "2020-03-11": "644 x"}}, exact: true}
  all:
    title: The value all keeps every file that meets the rule
    steps:
      - run: cat /outcomes/all
        expect: {json_at: {runs: *changes_once, files: {"0a": "644", "1a": "644", "2a": "644"}}, exact: true}
  several:
    title: A file stays if any rule keeps it
    steps:
      - run: cat /outcomes/several
        expect: {json_at: {runs: *changes_once, files: {"0a": "644", "0b": "644", "1a": "644"}}, exact: true}
  nothing_to_delete:
    title: Nothing changes if the rules keep all files
    steps:
      - run: cat /outcomes/nothing_to_delete
        expect:
          json_at:
            runs: *changes_nothing
            files: {"0a": "644", "0b": "644", "1a": "644", "1b": "644", "2a": "644", "2b": "644"}
          exact: true
  named_year:
    title: With strptime_format, the names decide which file is the first of a year, and other names stay
    steps:
      - run: cat /outcomes/named_year
        expect:
          json_at: {runs: *changes_once, files: {db-2020-01-01T00: "644", db-2021-01-01T00: "644", notes: "644"}}
          exact: true
  named_month:
    title: With strptime_format, the names decide which file is the first of a month, and other names stay
    steps:
      - run: cat /outcomes/named_month
        expect:
          json_at:
            runs: *changes_once
            files: {db-2020-01-01T00: "644", db-2020-02-01T00: "644", db-2021-01-01T00: "644", notes: "644"}
          exact: true
  named_day:
    title: With strptime_format, the names decide which file is the first of a day, and other names stay
    steps:
      - run: cat /outcomes/named_day
        expect:
          json_at:
            runs: *changes_once
            files:
              db-2020-01-01T00: "644"
              db-2020-01-02T00: "644"
              db-2020-02-01T00: "644"
              db-2021-01-01T00: "644"
              notes: "644"
          exact: true
  no_folder:
    title: A path that is no folder fails
    steps:
      - run: cat /outcomes/no_folder
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {f: "644 old\n"}}
          exact: true
          contains: must be a directory
