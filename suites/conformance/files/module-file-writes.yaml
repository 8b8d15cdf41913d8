title: The file and ini modules change files
doc: ref/modules/all/salt.modules.file.rst
defaults: package
nodes:
  box:
    users: [ann]
    folders:
      /srv/caller.py: tools/caller.py
    files:
      # salt-call takes a second to start, so one masterless Caller serves every `call FUNCTION ARGUMENT...`.
      # Text is printed as it is, other values as JSON, and an exception after "error: ".
      /usr/local/bin/call:
        mode: 0755
        content: |
          #!/bin/bash
          printf '%s\0' "$@" >/tmp/request && cat /tmp/reply
      # A check begins with `. fresh`, which enters a new folder that holds the file a.
      /usr/local/bin/fresh: |
        cd "$(mktemp -d)"; printf 'one\ntwo\n' >a
        quietly() { call "$@" >&2; }
setup:
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  write:
    title: write replaces the text with one line for each argument
    steps:
      - run: . fresh; quietly file.write $PWD/a x y; quietly file.write $PWD/b args='[k=v, l=w]'; cat a b
        expect: {stdout: "x\ny\nk=v\nl=w"}
  append:
    title: append adds lines at the end, after ending an open line
    steps:
      - run: . fresh; printf three >>a; quietly file.append $PWD/a x y; quietly file.append $PWD/a args=k=v; cat a
        expect: {stdout: "one\ntwo\nthree\nx\ny\nk=v"}
  prepend:
    title: prepend adds lines at the start
    steps:
      - run: . fresh; quietly file.prepend $PWD/a x y; quietly file.prepend $PWD/a args='[k=v]'; cat a
        expect: {stdout: "k=v\nx\ny\none\ntwo"}
  seek_write:
    title: seek_write overwrites at an offset
    steps:
      - run: . fresh; quietly file.seek_write $PWD/a TW 4; cat a
        expect: {stdout: "one\nTWo"}
  truncate:
    title: truncate cuts a file at an offset
    steps:
      - run: . fresh; quietly file.truncate $PWD/a 2; cat a
        expect: {stdout: "on"}
  touch:
    title: touch creates an empty file, or sets the times of one and keeps its text
    steps:
      - run: . fresh; quietly file.touch $PWD/new; quietly file.touch $PWD/a atime=1000 mtime=2000; stat -c '%X %Y %s' a; stat -c %s new
        expect: {stdout: "1000 2000 8\n0"}
  touch_now:
    title: A time that touch is not given becomes the present
    steps:
      - run: |
          . fresh; touch -d @5 a b c; quietly file.touch $PWD/a; quietly file.touch $PWD/b mtime=0; quietly file.touch $PWD/c atime=0
          stat -c '%X %Y' a b c | awk '{print ($1 > 9 ? "now" : $1), ($2 > 9 ? "now" : $2)}'
        expect: {stdout: "now now\nnow 0\n0 now"}
  set_mode:
    title: set_mode takes an octal mode, and fails on a missing file
    steps:
      - run: . fresh; for mode in 0600 2755; do quietly file.set_mode $PWD/a $mode; stat -c %a a; done; call file.set_mode $PWD/b 0600
        expect: {matches: '\A600\n2755\nerror: .*File not found'}
  chown:
    title: chown follows a symlink, lchown does not, and chgrp keeps the user
    steps:
      - run: |
          . fresh; ln -s a link
          quietly file.chown $PWD/link ann salt; stat -c %U:%G a link
          quietly file.lchown $PWD/link salt ann; quietly file.chgrp $PWD/a root; stat -c %U:%G a link
        expect: {stdout: "ann:salt\nroot:root\nann:root\nsalt:ann"}
  chown_unknown:
    title: chown names an unknown user or group, and changes nothing
    steps:
      - run: . fresh; call file.chown $PWD/a nobody_at_all salt; call file.chown $PWD/a ann nobody_at_all; stat -c %U:%G a
        expect: {stdout: "User does not exist\nGroup does not exist\nroot:root"}
  mkdir:
    title: mkdir makes a folder with its parents, owner and mode
    steps:
      - run: . fresh; quietly file.mkdir $PWD/b/c user=ann group=salt mode=750; stat -c '%F %a %U:%G' b/c
        expect: {stdout: "directory 750 ann:salt"}
  makedirs:
    title: makedirs makes the last part of a path only if a slash follows it
    steps:
      - run: |
          . fresh; quietly file.makedirs $PWD/b/c; quietly file.makedirs $PWD/d/e/ user=ann group=salt mode=750
          find b d -printf '%p %m %u:%g\n'
        expect: {stdout: "b 755 root:root\nd 750 ann:salt\nd/e 750 ann:salt"}
  makedirs_perms:
    title: makedirs_perms gives every new folder the owner and mode
    steps:
      - run: . fresh; quietly file.makedirs_perms $PWD/b/c ann salt 0700; stat -c '%a %U:%G' b b/c
        expect: {stdout: "700 ann:salt\n700 ann:salt"}
  copy:
    title: copy copies a file with its owner and mode
    steps:
      - run: . fresh; chown ann:salt a; chmod 640 a; call file.copy $PWD/a $PWD/b; cmp a b && stat -c '%a %U:%G' b
        expect: {stdout: "true\n640 ann:salt"}
  copy_folder:
    title: A folder is copied only with recurse, over what is there unless remove_existing is set
    steps:
      - run: |
          . fresh; mkdir -p from/sub to; mv a from/sub; touch to/own
          call file.copy $PWD/from $PWD/to | cut -c-6; ls to
          quietly file.copy $PWD/from $PWD/to recurse=True; echo $(find to -type f | sort)
          quietly file.copy $PWD/from $PWD/to recurse=True remove_existing=True; find to -type f
        expect: {stdout: "error:\nown\nto/own to/sub/a\nto/sub/a"}
  rename_and_move:
    title: rename and move take a file away from its old place
    steps:
      - run: . fresh; mkdir d; call file.rename $PWD/a $PWD/b; call file.move $PWD/b $PWD/d | jq .result; find . -type f
        expect: {stdout: "true\ntrue\n./d/b"}
  move_across:
    title: move crosses file systems, unless disallow_copy_and_unlink is set
    steps:
      - run: |
          . fresh; quietly file.move $PWD/a /dev/shm/moved disallow_copy_and_unlink=True; ls
          quietly file.move $PWD/a /dev/shm/moved; ls; cat /dev/shm/moved
        expect: {stdout: "a\none\ntwo"}
  remove:
    title: remove deletes a file, a pipe, a tree, or a symlink without its target
    steps:
      - run: |
          . fresh; mkdir -p tree/sub kept; touch tree/sub/x kept/x; ln -s kept link; mkfifo pipe
          for name in a pipe tree link nothing; do call file.remove $PWD/$name; done | xargs; find . -mindepth 1
        expect: {stdout: "true true true true false\n./kept\n./kept/x"}
  relative_paths:
    title: remove, rename and copy refuse a relative path
    steps:
      - run: |
          . fresh; relative=$(realpath --relative-to="$OLDPWD" a)
          (call file.remove $relative; call file.rename $relative $PWD/b; call file.copy $relative $PWD/b) | grep -c '^error: .*absolute'; ls
        expect: {stdout: "3\na"}
  rmdir:
    title: rmdir removes only an empty folder, and with recurse every empty one below
    steps:
      - run: |
          . fresh; mkdir -p empty full/sub/sub; mv a full
          call file.rmdir $PWD/empty; call file.rmdir $PWD/full; echo $(find *)
          quietly file.rmdir $PWD/full recurse=True; echo $(find * | sort)
        expect: {matches: '\Atrue\nfalse\nfull .*full/sub/sub.*\nfull full/a$'}
  rmdir_older_than:
    title: With older_than rmdir spares newer folders, and with verbose it says what went
    steps:
      - run: |
          . fresh; mkdir old new; touch -d '3 days ago' old; touch -d '1 day ago' new
          for name in old new; do call file.rmdir $PWD/$name older_than=2 verbose=True | jq '.deleted | length'; done; ls
        expect: {stdout: "1\n0\na\nnew"}
  link:
    title: link makes a hard link
    steps:
      - run: . fresh; call file.link $PWD/a $PWD/b; test a -ef b -a ! -L b
        expect: {stdout: "true"}
  symlink:
    title: symlink replaces another link only with force or atomic
    steps:
      - run: |
          . fresh; touch b c
          for args in a b 'b force=True' 'c atomic=True'; do set -- $args; quietly file.symlink $1 $PWD/link $2; readlink link; done
        expect: {stdout: "a\na\nb\nc"}
  symlink_over_file:
    title: Without force, symlink does not replace a file
    steps:
      - run: . fresh; call file.symlink b $PWD/a | cut -c-6; cat a
        expect: {stdout: "error:\none\ntwo"}
  mknod:
    title: mknod makes a pipe, private by default
    steps:
      - run: . fresh; quietly file.mknod $PWD/b p; quietly file.mknod $PWD/c p user=ann group=salt mode=640; stat -c '%F %a %U:%G' b c
        expect: {stdout: "fifo 600 root:root\nfifo 640 ann:salt"}
  replace:
    title: replace changes every match, returns a diff and keeps a backup
    steps:
      - run: . fresh; call file.replace $PWD/a o 0 | grep '^[-+]\w'; cat a a.bak
        expect: {stdout: "-one\n-two\n+0ne\n+tw0\n0ne\ntw0\none\ntwo"}
  replace_without_writing:
    title: With dry_run or search_only, replace tells and does not write
    steps:
      - run: |
          . fresh; call file.replace $PWD/a ^two x dry_run=True show_changes=False
          for pattern in two three; do call file.replace $PWD/a $pattern x search_only=True; done; cat *
        expect: {stdout: "true\ntrue\nfalse\none\ntwo"}
  replace_missing_file:
    title: replace fails on a missing file, unless ignore_if_missing is set
    steps:
      - run: call file.replace /nothing a b; call file.replace /nothing a b ignore_if_missing=True
        expect: {stdout: "error: File not found: /nothing\nfalse"}
  preserve_inode:
    title: With preserve_inode off a hard link keeps the old text
    steps:
      - run: . fresh; ln a b; quietly file.replace $PWD/a one new preserve_inode=False; head -qn1 a b
        expect: {stdout: "new\none"}
  line:
    title: line edits with indentation, a diff and no backup, and quiet ignores a missing file
    steps:
      - run: |
          . fresh; echo '  three' >>a; call file.line $PWD/a new match=three mode=replace | grep '^+ '; tail -n1 a; ls
          call file.line /nothing x mode=delete | cut -c-6; call file.line /nothing x mode=delete quiet=True
        expect: {stdout: "+  new\n  new\na\nerror:\nfalse"}
  blockreplace:
    title: blockreplace needs the markers, writes nothing with dry_run, and keeps a backup
    steps:
      - run: |
          . fresh; block() { call file.blockreplace $PWD/a BEGIN END new append_newline=True "$@"; }
          block | cut -c-6; block append_if_not_found=True dry_run=True show_changes=False; ls
          block append_if_not_found=True | grep -c '^+\w'; echo $(cat a a.bak)
        expect: {stdout: "error:\ntrue\na\n3\none two BEGIN new END one two"}
  comment:
    title: comment, uncomment and comment_line switch lines, and keep a backup
    steps:
      - run: |
          . fresh; quietly file.comment $PWD/a ^one; quietly file.comment_line $PWD/a ^two ';'; cat a
          quietly file.uncomment $PWD/a one; quietly file.comment_line $PWD/a ^two ';' False .old; cat a; echo *
        expect: {stdout: "#one\n;two\none\ntwo\na a.bak a.old"}
  sed:
    title: sed replaces within the lines that limit picks, and keeps a backup
    steps:
      - run: . fresh; quietly file.sed $PWD/a o 0 limit=^t; cat a a.bak
        expect: {stdout: "one\ntw0\none\ntwo"}
  backups:
    title: The backups of a managed file are listed newest first, restored and deleted
    doc: ref/states/backup_mode.rst
    steps:
      - run: |
          . fresh; for text in second last; do quietly state.single file.managed $PWD/a contents=$text backup=minion; done
          sizes() { call file.list_backups $PWD/a "$@" | jq -c 'map(.Size)'; }
          sizes; sizes limit=1
          quietly file.restore_backup $PWD/a 1; cat a; sizes
          quietly file.delete_backup $PWD/a 1; sizes
        expect: {stdout: "[7,8]\n[7]\none\ntwo\n[5,7,8]\n[5,8]"}
  find_delete:
    title: find deletes only what matches
    steps:
      - run: . fresh; touch b.tmp; mkdir c.tmp; quietly file.find $PWD 'name=*.tmp' delete=f; echo *
        expect: {stdout: "a c.tmp"}
  find_exec:
    title: find runs a command for each match
    steps:
      - run: . fresh; touch b; quietly file.find $PWD name=a 'exec=cp {} {}.copy'; echo *
        expect: {stdout: "a a.copy b"}
  ini_reads:
    title: The ini module reads an option, a section or the whole file
    doc: ref/modules/all/salt.modules.ini_manage.rst
    steps:
      - run: |
          . fresh; printf 'top=0\n[s]\n# note\nx=1\n' >a
          call ini.get_option $PWD/a s x; call ini.get_option $PWD/a s y; call ini.get_section $PWD/a s; call ini.get_section $PWD/a t
          call ini.get_ini $PWD/a
        expect:
          stdout: |
            1
            null
            {"x": "1"}
            {}
            {"top": "0", "s": {"x": "1"}}
  ini_writes:
    title: The ini module sets and removes, and returns what it changed
    doc: ref/modules/all/salt.modules.ini_manage.rst
    steps:
      - run: |
          . fresh; printf '[s]\nx=1\ny=2\n[t]\nz=3\n' >a
          call ini.set_option $PWD/a '{s: {x: 5}}'; call ini.remove_option $PWD/a s y; call ini.remove_section $PWD/a t; cat a
        expect:
          stdout: |
            {"s": {"x": {"before": "1", "after": "5"}}}
            2
            {"z": "3"}
            [s]
            x = 5
