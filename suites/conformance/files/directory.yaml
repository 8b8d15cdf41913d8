title: file.directory makes a folder, and deals with what is in its place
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
          file.directory: [name: /work/new/d]
        owned:
          file.directory: [name: /work/owned/d, user: ann, group: ops, dir_mode: '0750']
        mode:
          file.directory: [name: /work/mode/d, mode: 2775]
        trailing_slash:
          file.directory: [name: /work/trailing_slash/d/]
        unmanaged:
          file.directory: [name: /work/unmanaged/d]
        corrected:
          file.directory: [name: /work/corrected/d, user: ann, group: ops, dir_mode: '0750']
        numeric:
          file.directory: [name: /work/numeric/d, user: 1, group: 2]
        no_parent:
          file.directory: [name: /work/no_parent/a/b]
        makedirs:
          file.directory: [name: /work/makedirs/a/b/c, makedirs: true, user: ann, group: ops, dir_mode: '0750']
        unknown_user:
          file.directory: [name: /work/unknown_user/d, user: nonesuch]
        relative:
          file.directory: [name: relative]
        file_in_the_way:
          file.directory: [name: /work/file_in_the_way/d]
        force:
          file.directory: [name: /work/force/d, force: true]
        backupname:
          file.directory: [name: /work/backupname/d, backupname: /work/backupname/saved]
        backup_taken:
          file.directory: [name: /work/backup_taken/d, backupname: /work/backup_taken/saved]
        backup_forced:
          file.directory: [name: /work/backup_forced/d, backupname: /work/backup_forced/saved, force: true]
        link_allowed:
          file.directory: [name: /work/link_allowed/d]
        link_refused:
          file.directory: [name: /work/link_refused/d, allow_symlink: false]
        link_forced:
          file.directory: [name: /work/link_forced/d, allow_symlink: false, force: true]
        link_backup:
          file.directory:
            - name: /work/link_backup/d
            - allow_symlink: false
            - force: true
            - backupname: /work/link_backup/saved
        link_followed:
          file.directory: [name: /work/link_followed/d, follow_symlinks: true, user: ann, group: ops, dir_mode: '0750']
        link_not_followed:
          file.directory: [name: /work/link_not_followed/d, user: ann, group: ops, dir_mode: '0750']
      /work/unmanaged/d/a: "old\n"
      /work/corrected/d/a: x
      /work/file_in_the_way/d: "old\n"
      /work/force/d: "old\n"
      /work/backupname/d: "old\n"
      /work/backup_taken/d: "old\n"
      /work/backup_taken/saved: "older\n"
      /work/backup_forced/d: "old\n"
      /work/backup_forced/saved/a: "old\n"
    prepare:
      - mkdir -p /work/corrected/d/sub /work/numeric/d /work/makedirs/a /work/link_allowed/real
      - mkdir -p /work/link_refused/real /work/link_forced/real /work/link_backup/real /work/link_followed/real
      - mkdir -p /work/link_not_followed/real
      - install -d -m 700 -o ann -g ops /work/unmanaged/d
      - ln -s real /work/link_allowed/d
      - ln -s real /work/link_refused/d
      - ln -s real /work/link_forced/d
      - ln -s real /work/link_backup/d
      - ln -s real /work/link_followed/d
      - ln -s real /work/link_not_followed/d
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  new:
    title: A new folder has the default owner and mode, and is reported
    steps:
      - run: cat /outcomes/new
        expect:
          json_at:
            runs: *changes_once
            predicted: {/work/new/d: {directory: new}}
            changes: {/work/new/d: {directory: new}}
            files: {d/: "755"}
          exact: true
  owned:
    title: A new folder gets its owner, group and mode
    steps:
      - run: cat /outcomes/owned
        expect: {json_at: {runs: *changes_once, files: {d/: "750 ann:ops"}}, exact: true}
  mode:
    title: mode is another name for dir_mode, and may have the setgid bit
    steps:
      - run: cat /outcomes/mode
        expect: {json_at: {runs: *changes_once, files: {d/: "2775"}}, exact: true}
  trailing_slash:
    title: A slash at the end of the name makes no difference
    steps:
      - run: cat /outcomes/trailing_slash
        expect:
          json_at: {runs: *changes_once, changes: {/work/trailing_slash/d: {directory: new}}, files: {d/: "755"}}
          exact: true
  unmanaged:
    title: An existing folder keeps what the state does not name
    steps:
      - run: cat /outcomes/unmanaged
        expect: {json_at: {runs: *changes_nothing, files: {d/: "700 ann:ops", d/a: "644 old\n"}}, exact: true}
  corrected:
    title: The permissions of an existing folder are corrected, and not those of its contents
    steps:
      - run: cat /outcomes/corrected
        expect:
          json_at:
            runs: *changes_once
            predicted: {/work/corrected/d: {user: ann, group: ops, mode: "0750"}}
            "changes:user": ann
            "changes:group": ops
            "changes:mode": "0750"
            files: {d/: "750 ann:ops", d/a: "644 x", d/sub/: "755"}
          exact: true
  numeric:
    title: The owner and the group may be numbers
    steps:
      - run: cat /outcomes/numeric
        expect: {json_at: {runs: *changes_once, files: {d/: "755 daemon:bin"}}, exact: true}
  no_parent:
    title: A missing parent fails by default
    steps:
      - run: cat /outcomes/no_parent
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: No directory to create}
  makedirs:
    title: makedirs makes the missing parents with the same permissions
    steps:
      - run: cat /outcomes/makedirs
        expect:
          json_at: {runs: *changes_once, files: {a/: "755", a/b/: "750 ann:ops", a/b/c/: "750 ann:ops"}}
          exact: true
  unknown_user:
    title: An unknown user fails
    steps:
      - run: cat /outcomes/unknown_user
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: not available}
  relative:
    title: A relative name fails
    steps:
      - run: cat /outcomes/relative
        expect: {json_at: {"runs:first": failed}, exact: true, contains: not an absolute path}
  file_in_the_way:
    title: A file in the place of the folder fails and stays
    steps:
      - run: cat /outcomes/file_in_the_way
        expect: {json_at: {"runs:first": failed, files: {d: "644 old\n"}}, exact: true, contains: exists and is a file}
  force:
    title: force replaces such a file
    steps:
      - run: cat /outcomes/force
        expect: {json_at: {runs: *changes_once, files: {d/: "755"}}, exact: true}
  backupname:
    title: backupname moves such a file aside
    steps:
      - run: cat /outcomes/backupname
        expect: {json_at: {runs: *changes_once, files: {d/: "755", saved: "644 old\n"}}, exact: true}
  backup_taken:
    title: An existing backup fails, and both files stay
    steps:
      - run: cat /outcomes/backup_taken
        expect:
          json_at: {"runs:first": failed, files: {d: "644 old\n", saved: "644 older\n"}}
          exact: true
          contains: backup target
  backup_forced:
    title: force replaces an existing backup
    steps:
      - run: cat /outcomes/backup_forced
        expect: {json_at: {runs: *changes_once, files: {d/: "755", saved: "644 old\n"}}, exact: true}
  link_allowed:
    title: A link to a folder may stay by default
    steps:
      - run: cat /outcomes/link_allowed
        expect: {json_at: {runs: *changes_nothing, files: {real/: "755", d: "-> real"}}, exact: true}
  link_refused:
    title: With allow_symlink off, a link fails
    steps:
      - run: cat /outcomes/link_refused
        expect:
          json_at: {"runs:first": failed, files: {real/: "755", d: "-> real"}}
          exact: true
          contains: is a symlink
  link_forced:
    title: With allow_symlink off and force, a folder replaces the link
    steps:
      - run: cat /outcomes/link_forced
        expect: {json_at: {"runs:first": changed, "runs:second": kept, files: {real/: "755", d/: "755"}}, exact: true}
  link_backup:
    title: With allow_symlink off, force and backupname, the link is moved aside
    steps:
      - run: cat /outcomes/link_backup
        expect: {json_at: {runs: *changes_once, files: {real/: "755", d/: "755", saved: "-> real"}}, exact: true}
  link_followed:
    title: With follow_symlinks, the folder behind a link gets the permissions
    steps:
      - run: cat /outcomes/link_followed
        expect: {json_at: {runs: *changes_once, files: {real/: "750 ann:ops", d: "-> real"}}, exact: true}
  link_not_followed:
    title: By default the link gets the owner, and the folder behind it stays as it is
    steps:
      - run: cat /outcomes/link_not_followed
        expect: {json_at: {runs: *changes_once, files: {real/: "755", d: "ann:ops -> real"}}, exact: true}
