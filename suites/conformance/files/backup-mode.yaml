title: The minion's backup_mode is the default of the states that replace files
doc: ref/states/backup_mode.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        managed:
          file.managed: [name: /work/managed/f, contents: new]
        recurse:
          file.recurse: [name: /work/recurse, source: salt://tree]
        overridden:
          file.managed: [name: /work/overridden/f, contents: new, backup: master]
      /etc/salt/minion: "backup_mode: minion\n"
      /srv/salt/tree/f: "new\n"
      /work/managed/f: "old\n"
      /work/recurse/f: "old\n"
      /work/overridden/f: "old\n"
setup:
  - run: rehearse cases first
    timeout: 600
    expect: {exit: any}
checks:
  managed:
    title: file.managed keeps the old file
    steps:
      - run: cat /outcomes/managed
        expect: {json_at: {"runs:first": changed, files: {f: "644 new\n"}}, exact: true}
      - run: cat /var/cache/salt/minion/file_backup/work/managed/f_*
        expect: {stdout: old}
  recurse:
    title: file.recurse keeps the old file
    steps:
      - run: cat /outcomes/recurse
        expect: {json_at: {"runs:first": changed, files: {f: "644 new\n"}}, exact: true}
      - run: cat /var/cache/salt/minion/file_backup/work/recurse/f_*
        expect: {stdout: old}
  overridden:
    title: A state's backup wins over backup_mode
    steps:
      - run: cat /outcomes/overridden
        expect: {json_at: {"runs:first": changed, files: {f: "644 new\n"}}, exact: true}
      - run: test ! -e /var/cache/salt/minion/file_backup/work/overridden
        expect: {exit: 0}
