title: file.symlink and file.hardlink make links, and deal with what is in their place
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        new:
          file.symlink: [name: /work/new/link, target: real]
        retargeted:
          file.symlink: [name: /work/retargeted/link, target: real]
        owned:
          file.symlink: [name: /work/owned/link, target: real, user: ann, group: ops]
        owner_corrected:
          file.symlink: [name: /work/owner_corrected/link, target: real, user: ann, group: ops]
        default_owner:
          file.symlink: [name: /work/default_owner/link, target: real]
        inherited:
          file.symlink: [name: /work/inherited/link, target: real, inherit_user_and_group: true]
        partly_inherited:
          file.symlink: [name: /work/partly_inherited/link, target: real, inherit_user_and_group: true, user: bo]
        unknown_user:
          file.symlink: [name: /work/unknown_user/link, target: real, user: nonesuch, group: root]
        no_parent:
          file.symlink: [name: /work/no_parent/d/link, target: real]
        makedirs:
          file.symlink: [name: /work/makedirs/d/link, target: real, makedirs: true, user: ann, group: ops]
        file_in_the_way:
          file.symlink: [name: /work/file_in_the_way/link, target: real]
        folder_in_the_way:
          file.symlink: [name: /work/folder_in_the_way/link, target: real]
        force:
          file.symlink: [name: /work/force/link, target: real, force: true]
        force_fifo:
          file.symlink: [name: /work/force_fifo/link, target: real, force: true]
        backupname:
          file.symlink: [name: /work/backupname/link, target: real, backupname: /work/backupname/saved]
        backup_basename:
          file.symlink: [name: /work/backup_basename/link, target: real, backupname: saved]
        backup_relative:
          file.symlink: [name: /work/backup_relative/link, target: real, backupname: a/saved]
        backup_taken:
          file.symlink: [name: /work/backup_taken/link, target: real, backupname: saved]
        backup_forced:
          file.symlink: [name: /work/backup_forced/link, target: real, backupname: saved, force: true]
        backup_elsewhere:
          file.symlink: [name: /work/backup_elsewhere/link, target: real, backupname: /dev/shm/saved]
        backup_not_copied:
          file.symlink:
            - name: /work/backup_not_copied/link
            - target: real
            - backupname: /dev/shm/refused
            - disallow_copy_and_unlink: true
        atomic:
          file.symlink: [name: /work/atomic/link, target: real, atomic: true]
        hard:
          file.hardlink: [name: /work/hard/link, target: /work/hard/f]
        hard_retargeted:
          file.hardlink: [name: /work/hard_retargeted/link, target: /work/hard_retargeted/f]
        hard_in_the_way:
          file.hardlink: [name: /work/hard_in_the_way/link, target: /work/hard_in_the_way/f]
        hard_force:
          file.hardlink: [name: /work/hard_force/link, target: /work/hard_force/f, force: true]
        hard_no_target:
          file.hardlink: [name: /work/hard_no_target/link, target: /work/hard_no_target/f]
        hard_to_folder:
          file.hardlink: [name: /work/hard_to_folder/link, target: /work/hard_to_folder/f]
        hard_no_parent:
          file.hardlink: [name: /work/hard_no_parent/d/link, target: /work/hard_no_parent/f]
        hard_makedirs:
          file.hardlink:
            - name: /work/hard_makedirs/d/link
            - target: /work/hard_makedirs/f
            - makedirs: true
            - user: ann
            - group: ops
            - dir_mode: '0750'
      /work/retargeted/other/a: x
      /work/owned/real: "old\n"
      /work/file_in_the_way/link: "old\n"
      /work/folder_in_the_way/link/a: "old\n"
      /work/force/link: "old\n"
      /work/backupname/link/a: x
      /work/backup_basename/link: "old\n"
      /work/backup_relative/link: "old\n"
      /work/backup_taken/link: "old\n"
      /work/backup_taken/saved: "new\n"
      /work/backup_forced/link: "old\n"
      /work/backup_forced/saved/a: "new\n"
      /work/backup_elsewhere/link: "old\n"
      /work/backup_not_copied/link: "old\n"
      /work/hard/f: "new\n"
      /work/hard_retargeted/f: "new\n"
      /work/hard_retargeted/other: "old\n"
      /work/hard_in_the_way/f: "new\n"
      /work/hard_in_the_way/link: "old\n"
      /work/hard_force/f: "new\n"
      /work/hard_force/link: "old\n"
      /work/hard_no_parent/f: "new\n"
      /work/hard_makedirs/f: "new\n"
    prepare:
      - mkdir -p /work/owner_corrected /work/default_owner /work/inherited /work/partly_inherited /work/force_fifo
      - mkdir -p /work/atomic /work/hard_to_folder/f
      - ln -s other /work/retargeted/link
      - ln -s real /work/owner_corrected/link
      - ln -s real /work/default_owner/link && chown -h ann:ops /work/default_owner/link
      - ln -s other /work/inherited/link && chown -h ann:ops /work/inherited/link
      - ln -s real /work/partly_inherited/link && chown -h ann:ops /work/partly_inherited/link
      - mkfifo -m 644 /work/force_fifo/link
      - ln -s other /work/atomic/link
      - ln /work/hard_retargeted/other /work/hard_retargeted/link
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  new:
    title: A link is made as it is spelled, even to nothing
    steps:
      - run: cat /outcomes/new
        expect:
          json_at:
            runs: *changes_once
            predicted: {new: /work/new/link}
            changes: {new: /work/new/link}
            files: {link: "-> real"}
          exact: true
  retargeted:
    title: A link to another folder is replaced, and that folder stays
    steps:
      - run: cat /outcomes/retargeted
        expect: {json_at: {runs: *changes_once, files: {link: "-> real", other/: "755", other/a: "644 x"}}, exact: true}
  owned:
    title: The link gets the owner and the group, and its target does not
    steps:
      - run: cat /outcomes/owned
        expect: {json_at: {runs: *changes_once, files: {real: "644 old\n", link: "ann:ops -> real"}}, exact: true}
  owner_corrected:
    title: The owner of an existing link is corrected
    steps:
      - run: cat /outcomes/owner_corrected
        expect:
          json_at: {runs: *changes_once, changes: {ownership: "ann:ops"}, files: {link: "ann:ops -> real"}}
          exact: true
  default_owner:
    title: By default a link belongs to the account that runs Salt
    steps:
      - run: cat /outcomes/default_owner
        expect: {json_at: {runs: *changes_once, files: {link: "-> real"}}, exact: true}
  inherited:
    title: inherit_user_and_group keeps the owner of a link that gets a new target
    steps:
      - run: cat /outcomes/inherited
        expect: {json_at: {runs: *changes_once, files: {link: "ann:ops -> real"}}, exact: true}
  partly_inherited:
    title: A user wins over inherit_user_and_group
    steps:
      - run: cat /outcomes/partly_inherited
        expect: {json_at: {runs: *changes_once, files: {link: "bo:ops -> real"}}, exact: true}
  unknown_user:
    title: An unknown user fails
    steps:
      - run: cat /outcomes/unknown_user
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: User nonesuch does not exist}
  no_parent:
    title: A missing parent fails by default
    steps:
      - run: cat /outcomes/no_parent
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: is not present}
  makedirs:
    title: makedirs makes the parents with the owner
    steps:
      - run: cat /outcomes/makedirs
        expect: {json_at: {runs: *changes_once, files: {d/: "755 ann:ops", d/link: "ann:ops -> real"}}, exact: true}
  file_in_the_way:
    title: A file in the place of the link fails and stays
    steps:
      - run: cat /outcomes/file_in_the_way
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {link: "644 old\n"}}
          exact: true
          contains: File exists
  folder_in_the_way:
    title: A folder in the place of the link fails and stays
    steps:
      - run: cat /outcomes/folder_in_the_way
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {link/: "755", link/a: "644 old\n"}}
          exact: true
          contains: Directory exists
  force:
    title: force replaces such a file
    steps:
      - run: cat /outcomes/force
        expect: {json_at: {runs: *changes_once, files: {link: "-> real"}}, exact: true}
  force_fifo:
    title: force replaces a pipe too
    steps:
      - run: cat /outcomes/force_fifo
        expect: {json_at: {runs: *changes_once, files: {link: "-> real"}}, exact: true}
  backupname:
    title: backupname moves a folder aside
    steps:
      - run: cat /outcomes/backupname
        expect:
          json_at:
            "runs:first": changed
            "runs:second": kept
            files: {link: "-> real", saved/: "755", saved/a: "644 x"}
          exact: true
  backup_basename:
    title: A bare backupname lies beside the link
    steps:
      - run: cat /outcomes/backup_basename
        expect:
          json_at: {"runs:first": changed, "runs:second": kept, files: {link: "-> real", saved: "644 old\n"}}
          exact: true
  backup_relative:
    title: Any other relative backupname fails
    steps:
      - run: cat /outcomes/backup_relative
        expect:
          json_at: {"runs:first": failed, files: {link: "644 old\n"}}
          exact: true
          contains: must be an absolute path or a file name
  backup_taken:
    title: An existing backup fails, and both files stay
    steps:
      - run: cat /outcomes/backup_taken
        expect:
          json_at: {"runs:first": failed, files: {link: "644 old\n", saved: "644 new\n"}}
          exact: true
          contains: backup dest exists
  backup_forced:
    title: force replaces an existing backup
    steps:
      - run: cat /outcomes/backup_forced
        expect: {json_at: {runs: *changes_once, files: {link: "-> real", saved: "644 old\n"}}, exact: true}
  backup_elsewhere:
    title: A backup may go to another file system
    steps:
      - run: cat /outcomes/backup_elsewhere
        expect: {json_at: {"runs:first": changed, "runs:second": kept, files: {link: "-> real"}}, exact: true}
      - run: cat /dev/shm/saved
        expect: {stdout: old}
  backup_not_copied:
    title: With disallow_copy_and_unlink, it may not
    steps:
      - run: cat /outcomes/backup_not_copied
        expect: {json_at: {"runs:first": failed, files: {link: "644 old\n"}}, exact: true, contains: Unable to rename}
  atomic:
    title: atomic gives a link a new target and leaves nothing behind
    steps:
      - run: cat /outcomes/atomic
        expect: {json_at: {runs: *changes_once, files: {link: "-> real"}}, exact: true}
  hard:
    title: A hard link shares the file of its target
    steps:
      - run: cat /outcomes/hard
        expect:
          json_at:
            runs: *changes_once
            predicted: {new: /work/hard/link}
            changes: {new: /work/hard/link}
            files: {f: "644 new\n", link: "644 new\n"}
          exact: true
      - run: test /work/hard/link -ef /work/hard/f
        expect: {exit: 0}
  hard_retargeted:
    title: A hard link to another file is replaced
    steps:
      - run: cat /outcomes/hard_retargeted
        expect:
          json_at: {runs: *changes_once, files: {f: "644 new\n", link: "644 new\n", other: "644 old\n"}}
          exact: true
      - run: test /work/hard_retargeted/link -ef /work/hard_retargeted/f
        expect: {exit: 0}
  hard_in_the_way:
    title: A plain file in the place of a hard link fails and stays
    steps:
      - run: cat /outcomes/hard_in_the_way
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {f: "644 new\n", link: "644 old\n"}}
          exact: true
          contains: File exists
  hard_force:
    title: force replaces such a file with a hard link
    steps:
      - run: cat /outcomes/hard_force
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n", link: "644 new\n"}}, exact: true}
      - run: test /work/hard_force/link -ef /work/hard_force/f
        expect: {exit: 0}
  hard_no_target:
    title: A hard link to nothing fails
    steps:
      - run: cat /outcomes/hard_no_target
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {}}
          exact: true
          contains: does not exist
  hard_to_folder:
    title: A hard link to a folder fails
    steps:
      - run: cat /outcomes/hard_to_folder
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {f/: "755"}}
          exact: true
          contains: Unable to hard link from directory
  hard_no_parent:
    title: A missing parent of a hard link fails by default
    steps:
      - run: cat /outcomes/hard_no_parent
        expect: {json_at: {"runs:first": failed, files: {f: "644 new\n"}}, exact: true, contains: is not present}
  hard_makedirs:
    title: The owner and dir_mode of a hard link are for the parents that makedirs makes
    steps:
      - run: cat /outcomes/hard_makedirs
        expect:
          json_at: {runs: *changes_once, files: {f: "644 new\n", d/: "750 ann:ops", d/link: "644 new\n"}}
          exact: true
