# Each check applies its own states, since a lab is replaced after a check that fails and so has to be cheap.
title: The states for folders, links and tidying keep their promises when arguments meet
doc: ref/states/all/salt.states.file.rst
defaults: package
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/own_owner.sls: |
        own_owner:
          file.directory: [name: /work/own_owner/d, user: ann, recurse: [mode]]
      /srv/salt/clean_prefix.sls: |
        clean_prefix:
          file.directory: [name: /work/clean_prefix/d, clean: true, require: [file: clean_prefix-kept]]
        clean_prefix-kept:
          file.exists: [name: /work/clean_prefix/d/app.conf]
      /work/clean_prefix/d/app: x
      /work/clean_prefix/d/app.conf: x
      /srv/salt/clean_excluded_below.sls: |
        clean_excluded_below:
          file.directory: [name: /work/clean_excluded_below/d, clean: true, exclude_pat: '*.keep']
      /work/clean_excluded_below/d/sub/a.keep: x
      /work/clean_excluded_below/d/sub/b: x
      /srv/salt/forced_link_allowed.sls: |
        forced_link_allowed:
          file.directory: [name: /work/forced_link_allowed/d, force: true, allow_symlink: true]
      /srv/salt/symlink_over_folder.sls: |
        symlink_over_folder:
          file.symlink: [name: /work/symlink_over_folder/link, target: real, force: true]
      /work/symlink_over_folder/link/a: "old\n"
      /srv/salt/hardlink_over_folder.sls: |
        hardlink_over_folder:
          file.hardlink: [name: /work/hardlink_over_folder/link, target: /work/hardlink_over_folder/f, force: true]
      /work/hardlink_over_folder/f: "new\n"
      /work/hardlink_over_folder/link/a: "old\n"
      /srv/salt/copy_preserves_owner.sls: |
        copy_preserves_owner:
          file.copy: [name: /work/copy_preserves_owner/f, source: /work/copy_preserves_owner/src, preserve: true]
      /work/copy_preserves_owner/src: {content: "new\n", mode: 0640, owner: "ann:ops"}
      /srv/salt/absent_fifo.sls: |
        absent_fifo:
          file.absent: [name: /work/absent_fifo/f]
      /srv/salt/fifo_parents.sls: |
        fifo_parents:
          file.mknod: [name: /work/fifo_parents/d/f, ntype: p]
      /srv/salt/touch_dry_run.sls: |
        touch_dry_run:
          file.touch: [name: /work/touch_dry_run/f]
      /work/touch_dry_run/f: "old\n"
      /srv/salt/tidied_age.sls: |
        tidied_age:
          file.tidied: [name: /work/tidied_age, age: 5]
      /work/tidied_age/young: x
      /work/tidied_age/old: x
      /srv/salt/tidied_size.sls: |
        tidied_size:
          file.tidied: [name: /work/tidied_size, size: 4]
      /work/tidied_size/small: x
      /work/tidied_size/big: xxxx
      /srv/salt/pruned_nothing.sls: |
        pruned_nothing:
          file.pruned: [name: /work/pruned_nothing/d, ignore_errors: true]
      /work/pruned_nothing/d/a: "old\n"
      /srv/salt/retention_timezone.sls: |
        retention_timezone:
          file.retention_schedule: [name: /work/retention_timezone, retain: {first_of_day: all}, timezone: Asia/Tokyo]
    prepare:
      - |
        set -e
        mkdir -p /work/own_owner/d /work/forced_link_allowed/real /work/absent_fifo
        ln -s real /work/forced_link_allowed/d
        mkfifo -m 644 /work/absent_fifo/f
        touch -d @1000 /work/touch_dry_run/f
        touch -d '10 days ago' /work/tidied_age/old
        mkdir -p /work/retention_timezone
        touch -d 2020-01-01T13:00Z /work/retention_timezone/a
        touch -d 2020-01-01T14:00Z /work/retention_timezone/b
        touch -d 2020-01-01T16:00Z /work/retention_timezone/c
checks:
  own_owner:
    title: The folder gets its owner even if recurse names only the mode
    steps:
      - run: rehearse own_owner first && cat /outcomes/own_owner
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {d/: "755 ann:root"}}, exact: true}
  clean_prefix:
    title: clean removes a file whose name is the start of a required one
    steps:
      - run: rehearse clean_prefix first && cat /outcomes/clean_prefix
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {d/: "755", d/app.conf: "644 x"}}, exact: true}
  clean_excluded_below:
    title: exclude_pat saves a file in a subfolder from clean
    steps:
      - run: rehearse clean_excluded_below first && cat /outcomes/clean_excluded_below
        timeout: 300
        expect:
          json_at: {runs: {first: changed}, files: {d/: "755", d/sub/: "755", d/sub/a.keep: "644 x"}}
          exact: true
  forced_link_allowed:
    title: With allow_symlink, a link to a folder stays even with force
    steps:
      - run: rehearse forced_link_allowed first && cat /outcomes/forced_link_allowed
        timeout: 300
        expect: {json_at: {runs: {first: kept}, files: {real/: "755", d: "-> real"}}, exact: true}
  symlink_over_folder:
    title: force lets a link replace a folder
    steps:
      - run: rehearse symlink_over_folder first && cat /outcomes/symlink_over_folder
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {link: "-> real"}}, exact: true}
  hardlink_over_folder:
    title: force lets a hard link replace a folder
    steps:
      - run: rehearse hardlink_over_folder first && cat /outcomes/hardlink_over_folder
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {f: "644 new\n", link: "644 new\n"}}, exact: true}
  copy_preserves_owner:
    title: preserve gives a copy the owner and the group of its source
    steps:
      - run: rehearse copy_preserves_owner first && cat /outcomes/copy_preserves_owner
        timeout: 300
        expect:
          json_at: {runs: {first: changed}, files: {src: "640 ann:ops new\n", f: "640 ann:ops new\n"}}
          exact: true
  absent_fifo:
    title: file.absent removes a pipe
    steps:
      - run: rehearse absent_fifo first && cat /outcomes/absent_fifo
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {}}, exact: true}
  fifo_parents:
    title: file.mknod makes the folders that it needs
    steps:
      - run: rehearse fifo_parents first && cat /outcomes/fifo_parents
        timeout: 300
        expect: {json_at: {runs: {first: changed}}, exact: true}
      - run: stat -c %F /work/fifo_parents/d/f
        expect: {stdout: fifo}
  touch_dry_run:
    title: A dry run of file.touch predicts that an old file is touched
    steps:
      - run: rehearse touch_dry_run dry && cat /outcomes/touch_dry_run
        timeout: 300
        expect: {json_at: {runs: {dry: pending}, predicted: {touched: /work/touch_dry_run/f}}, exact: true}
  tidied_age:
    title: With age alone, file.tidied leaves younger files
    steps:
      - run: rehearse tidied_age first && cat /outcomes/tidied_age
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {young: "644 x"}}, exact: true}
  tidied_size:
    title: With size alone, file.tidied leaves smaller files
    steps:
      - run: rehearse tidied_size first && cat /outcomes/tidied_size
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {small: "644 x"}}, exact: true}
  pruned_nothing:
    title: With ignore_errors, file.pruned passes when no folder is empty
    steps:
      - run: rehearse pruned_nothing first && cat /outcomes/pruned_nothing
        timeout: 300
        expect: {json_at: {runs: {first: kept}, files: {d/: "755", d/a: "644 old\n"}}, exact: true}
  retention_timezone:
    title: timezone says when a day of file.retention_schedule begins
    steps:
      - run: rehearse retention_timezone first && cat /outcomes/retention_timezone
        timeout: 300
        expect: {json_at: {runs: {first: changed}, files: {a: "644", c: "644"}}, exact: true}
