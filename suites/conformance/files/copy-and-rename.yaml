title: file.copy and file.rename work on the files of the minion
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
        new:
          file.copy: [name: /work/new/f, source: /work/new/src]
        existing:
          file.copy: [name: /work/existing/f, source: /work/existing/src]
        force:
          file.copy: [name: /work/force/f, source: /work/force/src, force: true]
        missing:
          file.copy: [name: /work/missing/f, source: /work/missing/src]
        default_owner:
          file.copy: [name: /work/default_owner/f, source: /work/default_owner/src]
        permissions:
          file.copy: [name: /work/permissions/f, source: /work/permissions/src, user: ann, group: ops, mode: '0600']
        preserve:
          file.copy:
            - name: /work/preserve/f
            - source: /work/preserve/src
            - preserve: true
            - user: ann
            - group: ops
            - mode: '0600'
        unknown_user:
          file.copy: [name: /work/unknown_user/f, source: /work/unknown_user/src, user: nonesuch, group: root]
        no_parent:
          file.copy: [name: /work/no_parent/d/f, source: /work/no_parent/src]
        makedirs:
          file.copy:
            - name: /work/makedirs/d/f
            - source: /work/makedirs/src
            - makedirs: true
            - user: ann
            - group: ops
            - mode: '0640'
        dir_mode:
          file.copy: [name: /work/dir_mode/d/f, source: /work/dir_mode/src, makedirs: true, dir_mode: '0711']
        subdir:
          file.copy: [name: /work/subdir/d, source: /work/subdir/src, subdir: true]
        no_subdir:
          file.copy: [name: /work/no_subdir/d, source: /work/no_subdir/src]
        folder:
          file.copy: [name: /work/folder/d, source: /work/folder/src, user: ann, group: ops]
        relative:
          file.copy: [name: relative, source: /etc/hostname]
        rename:
          file.rename: [name: /work/rename/f, source: /work/rename/src]
        rename_folder:
          file.rename: [name: /work/rename_folder/d, source: /work/rename_folder/src]
        rename_link:
          file.rename: [name: /work/rename_link/f, source: /work/rename_link/src]
        rename_existing:
          file.rename: [name: /work/rename_existing/f, source: /work/rename_existing/src]
        rename_force:
          file.rename: [name: /work/rename_force/f, source: /work/rename_force/src, force: true]
        rename_missing:
          file.rename: [name: /work/rename_missing/f, source: /work/rename_missing/src, force: true]
        rename_no_parent:
          file.rename: [name: /work/rename_no_parent/d/f, source: /work/rename_no_parent/src]
        rename_makedirs:
          file.rename: [name: /work/rename_makedirs/d/f, source: /work/rename_makedirs/src, makedirs: true]
      /work/new/src: "new\n"
      /work/existing/src: "new\n"
      /work/existing/f: "old\n"
      /work/force/src: "new\n"
      /work/force/f: "old\n"
      /work/default_owner/src: {content: "new\n", mode: 0640, owner: "ann:ops"}
      /work/permissions/src: "new\n"
      /work/preserve/src: {content: "new\n", mode: 0751}
      /work/unknown_user/src: "new\n"
      /work/no_parent/src: "new\n"
      /work/makedirs/src: "new\n"
      /work/dir_mode/src: "new\n"
      /work/subdir/src: "new\n"
      /work/no_subdir/src: "new\n"
      /work/folder/src/sub/a: x
      /work/rename/src: {content: "new\n", mode: 0640, owner: "ann:ops"}
      /work/rename_folder/src/a: x
      /work/rename_existing/src: "new\n"
      /work/rename_existing/f: "old\n"
      /work/rename_force/src: "new\n"
      /work/rename_force/f/a: "old\n"
      /work/rename_missing/f: "old\n"
      /work/rename_no_parent/src: "new\n"
      /work/rename_makedirs/src: "new\n"
    prepare:
      - mkdir -p /work/subdir/d /work/no_subdir/d /work/rename_link
      - ln -s sub /work/folder/src/link
      - ln -s nowhere /work/rename_link/src
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  new:
    title: A file is copied, and the source stays
    steps:
      - run: cat /outcomes/new
        expect:
          json_at:
            runs: *changes_once
            changes: {/work/new/f: /work/new/src}
            files: {src: "644 new\n", f: "644 new\n"}
          exact: true
  existing:
    title: An existing file stays by default
    steps:
      - run: cat /outcomes/existing
        expect: {json_at: {runs: *changes_nothing, files: {src: "644 new\n", f: "644 old\n"}}, exact: true}
  force:
    title: force overwrites an existing file
    steps:
      - run: cat /outcomes/force
        expect:
          json_at: {"runs:dry": pending, "runs:first": changed, files: {src: "644 new\n", f: "644 new\n"}}
          exact: true
  missing:
    title: A missing source fails
    steps:
      - run: cat /outcomes/missing
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {}}
          exact: true
          contains: is not present
  default_owner:
    title: By default the copy belongs to the account that runs Salt
    steps:
      - run: cat /outcomes/default_owner
        expect: {json_at: {runs: *changes_once}, exact: true}
      - run: stat -c %U:%G /work/default_owner/f
        expect: {stdout: "root:root"}
  permissions:
    title: The copy gets the owner, the group and the mode
    steps:
      - run: cat /outcomes/permissions
        expect: {json_at: {runs: *changes_once, files: {src: "644 new\n", f: "600 ann:ops new\n"}}, exact: true}
  preserve:
    title: preserve keeps the mode of the source, and ignores user, group and mode
    steps:
      - run: cat /outcomes/preserve
        expect: {json_at: {runs: *changes_once, files: {src: "751 new\n", f: "751 new\n"}}, exact: true}
  unknown_user:
    title: An unknown user fails
    steps:
      - run: cat /outcomes/unknown_user
        expect: {json_at: {"runs:first": failed, files: {src: "644 new\n"}}, exact: true, contains: not available}
  no_parent:
    title: A missing parent fails by default
    steps:
      - run: cat /outcomes/no_parent
        expect: {json_at: {"runs:first": failed, files: {src: "644 new\n"}}, exact: true, contains: is not present}
  makedirs:
    title: New parents get the copy's owner, and its mode with the execute bit
    steps:
      - run: cat /outcomes/makedirs
        expect:
          json_at: {runs: *changes_once, files: {src: "644 new\n", d/: "750 ann:ops", d/f: "640 ann:ops new\n"}}
          exact: true
  dir_mode:
    title: dir_mode gives the mode of new parents
    steps:
      - run: cat /outcomes/dir_mode
        expect: {json_at: {runs: *changes_once, files: {src: "644 new\n", d/: "711", d/f: "644 new\n"}}, exact: true}
  subdir:
    title: subdir puts the copy into a folder
    steps:
      - run: cat /outcomes/subdir
        expect: {json_at: {runs: *changes_once, files: {src: "644 new\n", d/: "755", d/src: "644 new\n"}}, exact: true}
  no_subdir:
    title: Without subdir, a folder counts as an existing target
    steps:
      - run: cat /outcomes/no_subdir
        expect: {json_at: {runs: *changes_nothing, files: {src: "644 new\n", d/: "755"}}, exact: true}
  folder:
    title: A folder is copied with its links, and all of it gets the owner
    steps:
      - run: cat /outcomes/folder
        expect:
          json_at:
            runs: *changes_once
            files:
              src/: "755"
              src/sub/: "755"
              src/sub/a: "644 x"
              src/link: "-> sub"
              d/: "755 ann:ops"
              d/sub/: "755 ann:ops"
              d/sub/a: "644 ann:ops x"
              d/link: "ann:ops -> sub"
          exact: true
  relative:
    title: A relative name fails
    steps:
      - run: cat /outcomes/relative
        expect: {json_at: {"runs:first": failed}, exact: true, contains: not an absolute path}
  rename:
    title: A renamed file keeps its permissions, and the source is gone
    steps:
      - run: cat /outcomes/rename
        expect:
          json_at: {runs: *changes_once, changes: {/work/rename/f: /work/rename/src}, files: {f: "640 ann:ops new\n"}}
          exact: true
  rename_folder:
    title: A folder is renamed with its contents
    steps:
      - run: cat /outcomes/rename_folder
        expect: {json_at: {runs: *changes_once, files: {d/: "755", d/a: "644 x"}}, exact: true}
  rename_link:
    title: A link is renamed as a link
    steps:
      - run: cat /outcomes/rename_link
        expect: {json_at: {runs: *changes_once, files: {f: "-> nowhere"}}, exact: true}
  rename_existing:
    title: A rename leaves an existing target and the source by default
    steps:
      - run: cat /outcomes/rename_existing
        expect: {json_at: {runs: *changes_nothing, files: {src: "644 new\n", f: "644 old\n"}}, exact: true}
  rename_force:
    title: force lets a rename replace the target, even a folder
    steps:
      - run: cat /outcomes/rename_force
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  rename_missing:
    title: A rename without its source does nothing, even with force
    steps:
      - run: cat /outcomes/rename_missing
        expect: {json_at: {runs: *changes_nothing, files: {f: "644 old\n"}}, exact: true}
  rename_no_parent:
    title: A rename into a missing folder fails by default
    steps:
      - run: cat /outcomes/rename_no_parent
        expect: {json_at: {"runs:first": failed, files: {src: "644 new\n"}}, exact: true, contains: is not present}
  rename_makedirs:
    title: makedirs makes the folder for a rename
    steps:
      - run: cat /outcomes/rename_makedirs
        expect: {json_at: {runs: *changes_once, files: {d/: "755", d/f: "644 new\n"}}, exact: true}
