title: The file module handles links, devices and backups, and refuses paths that it cannot use
doc: ref/modules/all/salt.modules.file.rst
defaults: package
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /srv/caller.py: tools/caller.py
    files:
      # One masterless Caller serves every `call FUNCTION ARGUMENT...`. An exception is printed after "error: ".
      /usr/local/bin/call:
        mode: 0755
        content: |
          #!/bin/bash
          printf '%s\0' "$@" >/tmp/request && cat /tmp/reply
      # A check begins with `. fresh`, which enters a new folder that holds the file a.
      # `refused WORDS FUNCTION ARGUMENT...` prints "refused" for an error with those words, and else the reply.
      /usr/local/bin/fresh: |
        cd "$(mktemp -d -p /var/tmp)"; chmod 755 .; echo text >a
        quietly() { call "$@" >&2; }
        refused() { reply=$(call "${@:2}"); [[ $reply == "error: "*"$1"* ]] && echo refused || echo "$reply"; }
      /usr/local/bin/backups: |
        # Gives the file a three backups, of which "three" is the newest.
        store=/var/cache/salt/minion/file_backup$PWD; mkdir -p $store
        echo one >$store/a_Wed_Jan_01_10:00:00_000001_2020
        echo two >$store/a_Thu_Jan_02_10:00:00_000001_2020
        echo three >$store/a_Fri_Jan_03_10:00:00_000001_2020
setup:
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  chown_broken_link:
    title: chown changes a broken symlink itself
    steps:
      - run: . fresh; ln -s nothing l; quietly file.chown $PWD/l ann ops; stat -c %U:%G l; echo *
        expect: {stdout: "ann:ops\na l"}
  chown_good_link:
    title: chown changes the target of a good symlink, and not the link
    steps:
      - run: . fresh; ln -s a l; quietly file.chown $PWD/l ann ops; stat -c %U:%G a l
        expect: {stdout: "ann:ops\nroot:root"}
  chown_missing:
    title: chown says that a file is missing, and does not make it
    steps:
      - run: . fresh; call file.chown $PWD/b ann ops | grep -ci "not found"; echo *
        expect: {stdout: "1\na"}
  link_relative:
    title: link refuses a relative source
    steps:
      - run: . fresh; refused absolute file.link a $PWD/b; echo *
        expect: {stdout: "refused\na"}
  link_taken:
    title: link fails if the new name is taken, and leaves that file
    steps:
      - run: . fresh; echo old >b; refused "Could not create" file.link $PWD/a $PWD/b; cat b
        expect: {stdout: "refused\nold"}
  is_link_nostat:
    title: With nostat, is_link still tells links from files and from nothing
    since: 3008.0
    steps:
      - run: |
          . fresh
          ln -s a l; ln -s nothing k; for name in l k a z; do call file.is_link $PWD/$name nostat=True; done | xargs
        expect: {stdout: "true true false false"}
  symlink_relative:
    title: symlink refuses a relative path for the link
    steps:
      - run: . fresh; refused absolute file.symlink $PWD/a l
        expect: {stdout: "refused"}
  symlink_right:
    title: symlink accepts a link that is already right
    steps:
      - run: . fresh; ln -s a l; call file.symlink a $PWD/l; readlink l
        expect: {stdout: "true\na"}
  symlink_no_parent:
    title: symlink fails if the folder of the link is missing
    steps:
      - run: . fresh; refused "Could not create" file.symlink a $PWD/d/l; echo *
        expect: {stdout: "refused\na"}
  symlink_atomic_fails:
    title: An atomic symlink that fails leaves nothing behind
    steps:
      - run: . fresh; mkdir d; touch d/x; refused "Could not create" file.symlink a $PWD/d atomic=True; echo * d/*
        expect: {stdout: "refused\na d d/x"}
  symlink_broken:
    title: With follow_symlinks=False, force replaces a broken link
    since: 3007.0
    steps:
      - run: . fresh; ln -s nothing l; call file.symlink a $PWD/l force=True follow_symlinks=False; readlink l
        expect: {stdout: "true\na"}
  copy_missing:
    title: copy fails for a missing source, and leaves the destination
    steps:
      - run: . fresh; refused "No such file" file.copy $PWD/b $PWD/a; cat a
        expect: {stdout: "refused\ntext"}
  copy_no_parent:
    title: copy fails if the folder of the destination is missing
    steps:
      - run: . fresh; refused "" file.copy $PWD/a $PWD/d/b; echo *
        expect: {stdout: "refused\na"}
  move_relative:
    title: move refuses a relative source or destination
    steps:
      - run: . fresh; refused absolute file.move a $PWD/b; refused absolute file.move $PWD/a b; echo *
        expect: {stdout: "refused\nrefused\na"}
  move_missing:
    title: move fails for a missing source, and leaves the destination
    steps:
      - run: . fresh; refused "Unable to move" file.move $PWD/b $PWD/a; cat a
        expect: {stdout: "refused\ntext"}
  access_arguments:
    title: access refuses a relative path and an unknown mode
    steps:
      - run: . fresh; refused absolute file.access a f; refused mode file.access $PWD/a z
        expect: {stdout: "refused\nrefused"}
  readlink_no_link:
    title: readlink fails for a plain file and for a missing one
    steps:
      - run: . fresh; refused link file.readlink $PWD/a; refused "" file.readlink $PWD/b
        expect: {stdout: "refused\nrefused"}
  readdir_relative:
    title: readdir refuses a relative path
    steps:
      - run: . fresh; refused absolute file.readdir .
        expect: {stdout: "refused"}
  no_folder:
    title: readdir and rmdir name the path that is no folder
    doc: topics/releases/3008.3.md
    since: [3006.28, 3007.15, 3008.3]
    steps:
      - run: . fresh; refused $PWD/a file.readdir $PWD/a; refused $PWD/a file.rmdir $PWD/a; cat a
        expect: {stdout: "refused\nrefused\ntext"}
  rmdir_relative:
    title: rmdir refuses a relative path
    steps:
      - run: . fresh; refused absolute file.rmdir d
        expect: {stdout: "refused"}
  statvfs:
    title: statvfs describes the file system of a path
    steps:
      - run: |
          . fresh
          test "$(call file.statvfs $PWD | jq -r '"\(.f_bsize) \(.f_frsize) \(.f_namemax)"')" = "$(stat -f -c '%s %S %l' .)"
  statvfs_bad_path:
    title: statvfs refuses a relative path, and fails for a missing one
    steps:
      - run: . fresh; refused absolute file.statvfs a; refused $PWD/b file.statvfs $PWD/b
        expect: {stdout: "refused\nrefused"}
  stats_types:
    title: stats names the type of every kind of file
    steps:
      - run: |
          . fresh
          mkfifo p; mknod c c 240 1; mknod b b 240 2; python3 -c 'import socket; socket.socket(socket.AF_UNIX).bind("s")'
          for name in a . p c b s; do call file.stats $PWD/$name | jq -r .type; done | xargs
        expect: {stdout: "file dir pipe char block socket"}
  diskusage_links:
    title: diskusage counts a file with two names once, and skips a broken link
    steps:
      - run: . fresh; ln a b; ln -s nothing l; mkdir d; printf 123 >d/c; call file.diskusage $PWD
        expect: {stdout: "8"}
  touch_bad_time:
    title: touch refuses a time that is no number, and leaves the times
    steps:
      - run: . fresh; touch -d @1000 a; refused integers file.touch $PWD/a atime=soon mtime=late; stat -c "%X %Y" a
        expect: {stdout: "refused\n1000 1000"}
  touch_no_parent:
    title: touch fails if the folder is missing
    steps:
      - run: . fresh; refused "No such file" file.touch $PWD/d/b; echo *
        expect: {stdout: "refused\na"}
  makedirs_perms_nested:
    title: makedirs_perms gives each new folder the owner and mode, and leaves the old one
    steps:
      - run: . fresh; quietly file.makedirs_perms $PWD/d/e/ ann ops "'0750'"; stat -c '%U:%G %a' . d d/e
        expect: {stdout: "root:root 755\nann:ops 750\nann:ops 750"}
  get_devmm:
    title: get_devmm gives the major and minor number of a device
    steps:
      - run: . fresh; mknod c c 240 1; mknod b b 241 2; call file.get_devmm $PWD/c; call file.get_devmm $PWD/b
        expect: {stdout: "[240, 1]\n[241, 2]"}
  device_kinds:
    title: is_chrdev and is_blkdev tell the two kinds of device apart, and from nothing
    steps:
      - run: |
          . fresh
          mknod c c 240 1; mknod b b 240 2
          for name in c b z; do echo $(call file.is_chrdev $PWD/$name; call file.is_blkdev $PWD/$name); done
        expect: {stdout: "true false\nfalse true\nfalse false"}
  mknod_chrdev:
    title: mknod_chrdev makes a character device with an owner, and mode 0660 by default
    steps:
      - run: . fresh; call file.mknod_chrdev $PWD/n 240 3 ann ops | jq .result; stat -c '%F %t %T %U:%G %a' n
        expect: {stdout: "true\ncharacter special file f0 3 ann:ops 660"}
  mknod_blkdev:
    title: mknod_blkdev makes a block device with an owner, and mode 0660 by default
    steps:
      - run: . fresh; call file.mknod_blkdev $PWD/n 240 3 ann ops | jq .result; stat -c '%F %t %T %U:%G %a' n
        expect: {stdout: "true\nblock special file f0 3 ann:ops 660"}
  mknod_taken:
    title: No kind of node replaces an existing file
    steps:
      - run: |
          . fresh
          for kind in c b p; do call file.mknod $PWD/a $kind 240 3 | jq -c "[.result, .changes]"; done; stat -c "%F %s" a
        expect: {stdout: "[false,{}]\n[false,{}]\n[false,{}]\nregular file 5"}
  open_files:
    title: open_files names the processes that have a file open
    steps:
      - run: . fresh; exec 7<a; echo x >b; call file.open_files | jq -c "[any(.[\"$PWD/a\"][]; . == $$), has(\"$PWD/b\")]"
        expect: {stdout: "[true,false]"}
  open_files_by_pid:
    title: With by_pid, open_files lists the files of each process
    steps:
      - run: . fresh; exec 7<a; echo x >b; call file.open_files by_pid=True | jq -r ".[\"$$\"][]" | sed -n "s,^$PWD/,,p"
        expect: {stdout: "a"}
  backups_limit:
    title: limit keeps list_backups to the newest backups
    steps:
      - run: . fresh; . backups; call file.list_backups $PWD/a limit=2 | jq -c 'map_values([.Size, ."Backup Time"[:15]])'
        expect: {stdout: "{\"0\":[6,\"Fri Jan 03 2020\"],\"1\":[4,\"Thu Jan 02 2020\"]}"}
  backups_none:
    title: A file with no backups lists none, even beside one that has some
    steps:
      - run: . fresh; call file.list_backups $PWD/a; . backups; call file.list_backups $PWD/b
        expect: {stdout: "{}\n{}"}
  backups_dir:
    title: list_backups_dir lists the backups of each file in a folder, newest first
    steps:
      - run: |
          . fresh
          . backups; echo other >$store/b_Wed_Jan_01_10:00:00_000001_2020
          call file.list_backups_dir $PWD/ | jq -r '.a["0", "1", "2"].Location, .b["0"].Location' | xargs cat | xargs
        expect: {stdout: "three two one other"}
  backups_dir_limit:
    title: limit keeps list_backups_dir to the newest backups
    steps:
      - run: . fresh; . backups; call file.list_backups_dir $PWD/ limit=1 | jq -c 'map_values(map_values(.Size))'
        expect: {stdout: "{\"a\":{\"0\":6}}"}
  restore_keeps_present:
    title: restore_backup first makes a backup of what it replaces
    doc: ref/states/backup_mode.rst
    steps:
      - run: . fresh; . backups; call file.restore_backup $PWD/a 1 | jq .result; cat a; sort $store/* | xargs
        expect: {stdout: "true\ntwo\none text three two"}
  restore_bad_id:
    title: restore_backup fails for an id that is unknown or no number, and leaves the file
    steps:
      - run: |
          . fresh
          . backups; for id in 3 first; do call file.restore_backup $PWD/a $id | jq .result; done; cat a; ls $store | wc -l
        expect: {stdout: "false\nfalse\ntext\n3"}
  delete_bad_id:
    title: delete_backup fails for an id that is unknown or no number, and deletes nothing
    steps:
      - run: . fresh; . backups; for id in 3 first; do call file.delete_backup $PWD/a $id | jq .result; done; ls $store | wc -l
        expect: {stdout: "false\nfalse\n3"}
  chattr_arguments:
    title: chattr needs attributes, and add or remove as its operator
    steps:
      - run: |
          . fresh
          refused operator file.chattr $PWD/a attributes=d; refused operator file.chattr $PWD/a operator=flip attributes=d
          refused attributes file.chattr $PWD/a operator=add
        expect: {stdout: "refused\nrefused\nrefused"}
  lsattr_missing:
    title: lsattr fails for a missing file
    steps:
      - run: . fresh; refused "does not exist" file.lsattr $PWD/b
        expect: {stdout: "refused"}
  find_delete_word:
    title: The bare word delete makes find remove the files that match
    steps:
      - run: . fresh; touch b.log; mkdir d.log; quietly file.find $PWD "name=*.log" delete; echo *
        expect: {stdout: "a d.log"}
  find_print_word:
    title: The bare word print makes find list paths
    steps:
      - run: . fresh; call file.find $PWD type=f print | sed "s,$PWD,,"; echo *
        expect: {stdout: "[\"/a\"]\na"}
  find_bad_option:
    title: find refuses an unknown option, and then deletes nothing
    steps:
      - run: . fresh; refused colour file.find $PWD colour=red delete; echo *
        expect: {stdout: "refused\na"}
