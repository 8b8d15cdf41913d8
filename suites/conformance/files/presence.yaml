title: file.absent, exists, missing, touch and mknod see to it that a path is there or is not
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
  - &changes_nothing {dry: kept, first: kept, second: kept}
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        absent:
          file.absent: [name: /work/absent/f]
        absent_folder:
          file.absent: [name: /work/absent_folder/f]
        absent_link:
          file.absent: [name: /work/absent_link/f]
        absent_dangling:
          file.absent: [name: /work/absent_dangling/f]
        absent_already:
          file.absent: [name: /work/absent_already/f]
        absent_no_glob:
          file.absent: [name: '/work/absent_no_glob/*']
        absent_relative:
          file.absent: [name: relative]
        absent_home:
          file.absent: [name: '~dweller/f']
        exists:
          file.exists: [name: /work/exists/f]
        exists_folder:
          file.exists: [name: /work/exists_folder]
        exists_not:
          file.exists: [name: /work/exists_not/f]
        missing:
          file.missing: [name: /work/missing/f]
        missing_not:
          file.missing: [name: /work/missing_not/f]
        missing_folder:
          file.missing: [name: /work/missing_folder]
        touch:
          file.touch: [name: /work/touch/f]
        touch_now:
          file.touch: [name: /work/touch_now/f]
        touch_times:
          file.touch: [name: /work/touch_times/f, atime: 2000, mtime: 3000]
        touch_mtime:
          file.touch: [name: /work/touch_mtime/f, mtime: '3000']
        touch_atime:
          file.touch: [name: /work/touch_atime/f, atime: 2000]
        touch_no_parent:
          file.touch: [name: /work/touch_no_parent/d/f]
        touch_makedirs:
          file.touch: [name: /work/touch_makedirs/d/f, makedirs: true]
        fifo:
          file.mknod: [name: /work/fifo/f, ntype: p]
        fifo_permissions:
          file.mknod: [name: /work/fifo_permissions/f, ntype: p, user: ann, group: ops, mode: 660]
        fifo_corrected:
          file.mknod: [name: /work/fifo_corrected/f, ntype: p, user: ann, group: ops, mode: '0600']
        fifo_in_the_way:
          file.mknod: [name: /work/fifo_in_the_way/f, ntype: p]
        unknown_type:
          file.mknod: [name: /work/unknown_type/f, ntype: x]
      /work/absent/f: "old\n"
      /work/absent/g: "old\n"
      /work/absent_folder/f/sub/a: "old\n"
      /work/absent_folder/outside/a: x
      /work/absent_link/real/a: x
      /work/absent_no_glob/f: "old\n"
      /work/absent_home/f: "old\n"
      /work/exists/f: "old\n"
      /work/missing_not/f: "old\n"
      /work/touch_now/f: "old\n"
      /work/touch_times/f: "old\n"
      /work/touch_mtime/f: "old\n"
      /work/touch_atime/f: "old\n"
      /work/fifo_in_the_way/f: "old\n"
    prepare:
      - mkdir -p /work/absent_dangling /work/fifo_corrected
      - ln -s ../outside /work/absent_folder/f/link
      - ln -s real /work/absent_link/f
      - ln -s nowhere /work/absent_dangling/f
      - useradd -M -d /work/absent_home dweller
      - touch -d @1000 /work/touch_now/f
      - touch -d @1000 /work/touch_times/f
      - mkfifo -m 644 /work/fifo_corrected/f
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  absent:
    title: file.absent removes a file and reports it
    steps:
      - run: cat /outcomes/absent
        expect:
          json_at:
            runs: *changes_once
            predicted: {removed: /work/absent/f}
            changes: {removed: /work/absent/f}
            files: {g: "644 old\n"}
          exact: true
  absent_folder:
    title: file.absent removes a tree, and does not go through its links
    steps:
      - run: cat /outcomes/absent_folder
        expect:
          json_at:
            runs: *changes_once
            predicted: {removed: /work/absent_folder/f}
            changes: {removed: /work/absent_folder/f}
            files: {outside/: "755", outside/a: "644 x"}
          exact: true
  absent_link:
    title: file.absent removes a link and not its target
    steps:
      - run: cat /outcomes/absent_link
        expect: {json_at: {runs: *changes_once, files: {real/: "755", real/a: "644 x"}}, exact: true}
  absent_dangling:
    title: file.absent removes a link to nothing
    steps:
      - run: cat /outcomes/absent_dangling
        expect: {json_at: {runs: *changes_once, files: {}}, exact: true}
  absent_already:
    title: file.absent has nothing to do for a missing path
    steps:
      - run: cat /outcomes/absent_already
        expect: {json_at: {runs: *changes_nothing, files: {}}, exact: true}
  absent_no_glob:
    title: file.absent takes a star literally
    steps:
      - run: cat /outcomes/absent_no_glob
        expect: {json_at: {runs: *changes_nothing, files: {f: "644 old\n"}}, exact: true}
  absent_relative:
    title: file.absent refuses a relative name
    steps:
      - run: cat /outcomes/absent_relative
        expect: {json_at: {"runs:first": failed}, exact: true, contains: not an absolute path}
  absent_home:
    title: A tilde stands for an account's home
    steps:
      - run: cat /outcomes/absent_home
        expect: {json_at: {runs: *changes_once, files: {}}, exact: true}
  exists:
    title: file.exists passes for a file
    steps:
      - run: cat /outcomes/exists
        expect: {json_at: {runs: *changes_nothing, files: {f: "644 old\n"}}, exact: true}
  exists_folder:
    title: file.exists passes for a folder
    steps:
      - run: cat /outcomes/exists_folder
        expect: {json_at: {runs: *changes_nothing}, exact: true}
  exists_not:
    title: file.exists fails for a missing path, and does not make it
    steps:
      - run: cat /outcomes/exists_not
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {}}
          exact: true
          contains: does not exist
  missing:
    title: file.missing passes for a missing path
    steps:
      - run: cat /outcomes/missing
        expect: {json_at: {runs: *changes_nothing, files: {}}, exact: true}
  missing_not:
    title: file.missing fails for a file, and does not remove it
    steps:
      - run: cat /outcomes/missing_not
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {f: "644 old\n"}}
          exact: true
          contains: /work/missing_not/f exists
  missing_folder:
    title: file.missing fails for a folder
    steps:
      - run: cat /outcomes/missing_folder
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}}
          exact: true
          contains: /work/missing_folder exists
  touch:
    title: file.touch makes an empty file
    steps:
      - run: cat /outcomes/touch
        expect:
          json_at:
            "runs:dry": pending
            "runs:first": changed
            predicted: {new: /work/touch/f}
            changes: {new: /work/touch/f}
            files: {f: "644"}
          exact: true
  touch_now:
    title: file.touch sets the times of a file to now, and keeps its contents
    steps:
      - run: cat /outcomes/touch_now
        expect:
          json_at: {"runs:first": changed, changes: {touched: /work/touch_now/f}, files: {f: "644 old\n"}}
          exact: true
      - run: find /work/touch_now/f -mtime -1 -atime -1
        expect: {stdout: /work/touch_now/f}
  touch_times:
    title: file.touch sets the given times
    steps:
      - run: cat /outcomes/touch_times
        expect:
          json_at:
            "runs:dry": pending
            "runs:first": changed
            predicted: {touched: /work/touch_times/f}
            files: {f: "644 old\n"}
          exact: true
      - run: stat -c '%X %Y' /work/touch_times/f
        expect: {stdout: "2000 3000"}
  touch_mtime:
    title: file.touch sets mtime alone
    steps:
      - run: cat /outcomes/touch_mtime
        expect: {json_at: {"runs:dry": pending, "runs:first": changed, files: {f: "644 old\n"}}, exact: true}
      - run: stat -c %Y /work/touch_mtime/f
        expect: {stdout: "3000"}
  touch_atime:
    title: file.touch sets atime alone
    steps:
      - run: cat /outcomes/touch_atime
        expect: {json_at: {"runs:dry": pending, "runs:first": changed, files: {f: "644 old\n"}}, exact: true}
      - run: stat -c %X /work/touch_atime/f
        expect: {stdout: "2000"}
  touch_no_parent:
    title: file.touch fails without the parent folder
    steps:
      - run: cat /outcomes/touch_no_parent
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: Directory not present}
  touch_makedirs:
    title: file.touch makes the parents with makedirs
    steps:
      - run: cat /outcomes/touch_makedirs
        expect: {json_at: {"runs:dry": pending, "runs:first": changed, files: {d/: "755", d/f: "644"}}, exact: true}
  fifo:
    title: file.mknod makes a pipe that only its owner may use
    steps:
      - run: cat /outcomes/fifo
        expect: {json_at: {runs: *changes_once, files: {f: "600 fifo"}}, exact: true}
  fifo_permissions:
    title: A new pipe gets its owner, group and mode
    steps:
      - run: cat /outcomes/fifo_permissions
        expect: {json_at: {runs: *changes_once, files: {f: "660 ann:ops fifo"}}, exact: true}
  fifo_corrected:
    title: The permissions of an existing pipe are corrected
    steps:
      - run: cat /outcomes/fifo_corrected
        expect:
          json_at: {runs: *changes_once, changes: {user: ann, group: ops, mode: "0600"}, files: {f: "600 ann:ops fifo"}}
          exact: true
  fifo_in_the_way:
    title: file.mknod does not replace a file
    steps:
      - run: cat /outcomes/fifo_in_the_way
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {f: "644 old\n"}}
          exact: true
          contains: not a fifo pipe
  unknown_type:
    title: file.mknod refuses an unknown type
    steps:
      - run: cat /outcomes/unknown_type
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {}}
          exact: true
          contains: Node type unavailable
