title: file.managed sets owners and modes, and makes only what it may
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
        no_source:
          file.managed: [name: /work/no_source/f]
        no_source_existing:
          file.managed: [name: /work/no_source_existing/f, mode: '0600']
        spellings:
          file.managed:
            - contents: new
            - names: [/work/spellings/a: [mode: 640], /work/spellings/b: [mode: 0640], /work/spellings/c: [mode: 0o640], /work/spellings/d: [mode: "640"], /work/spellings/e: [mode: "0o640"]]
        corrected:
          file.managed: [name: /work/corrected/f, contents: new, user: ann, group: ops, mode: '0600']
        user_only:
          file.managed: [name: /work/user_only/f, contents: new, user: ann]
        group_only:
          file.managed: [name: /work/group_only/f, contents: new, group: ops]
        numeric:
          file.managed: [name: /work/numeric/f, contents: new, user: 1, group: 2]
        unmanaged:
          file.managed: [name: /work/unmanaged/f, source: salt://new.txt]
        setuid:
          file.managed: [name: /work/setuid/f, contents: new, user: ann, mode: 4750]
        setuid_survives:
          file.managed: [name: /work/setuid_survives/f, contents: new, user: ann]
        unknown_user:
          file.managed: [name: /work/unknown_user/f, contents: new, user: nonesuch]
        unknown_group:
          file.managed: [name: /work/unknown_group/f, contents: new, group: nonesuch]
        relative:
          file.managed: [name: relative, contents: new]
        folder_in_the_way:
          file.managed: [name: /work/folder_in_the_way/f, contents: new]
        no_parent:
          file.managed: [name: /work/no_parent/d/f, contents: new]
        no_parent_source:
          file.managed: [name: /work/no_parent_source/d/f, source: salt://new.txt]
        makedirs:
          file.managed: [name: /work/makedirs/a/b/f, contents: new, makedirs: true]
        makedirs_mode:
          file.managed:
            - name: /work/makedirs_mode/a/b/f
            - source: salt://new.txt
            - makedirs: true
            - user: ann
            - group: ops
            - mode: '0640'
        dir_mode:
          file.managed: [name: /work/dir_mode/a/b/f, contents: new, makedirs: true, mode: '0640', dir_mode: '0711']
        no_replace:
          file.managed: [name: /work/no_replace/f, source: salt://new.txt, replace: false]
        no_replace_permissions:
          file.managed:
            - name: /work/no_replace_permissions/f
            - contents: new
            - replace: false
            - user: ann
            - group: ops
            - mode: '0600'
        no_replace_new:
          file.managed: [name: /work/no_replace_new/f, contents: new, replace: false]
        no_create:
          file.managed: [name: /work/no_create/f, contents: new, create: false]
        no_create_existing:
          file.managed: [name: /work/no_create_existing/f, contents: new, create: false]
        through_link:
          file.managed: [name: /work/through_link/f, source: salt://new.txt, user: ann, group: ops, mode: '0600']
        contents_through_link:
          file.managed: [name: /work/contents_through_link/f, contents: new]
        no_replace_link:
          file.managed: [name: /work/no_replace_link/f, replace: false, mode: '0600']
        link_replaced:
          file.managed: [name: /work/link_replaced/f, source: salt://new.txt, follow_symlinks: false, mode: '0644']
      /srv/salt/new.txt: "new\n"
      /work/no_source_existing/f: "old\n"
      /work/corrected/f: "new\n"
      /work/user_only/f: {content: "new\n", mode: 0604, owner: "bo:ops"}
      /work/group_only/f: {content: "new\n", mode: 0604, owner: "bo:bo"}
      /work/numeric/f: "new\n"
      /work/unmanaged/f: {content: "old\n", mode: 0751, owner: "ann:ops"}
      /work/setuid_survives/f: "new\n"
      /work/folder_in_the_way/f/a: "old\n"
      /work/no_replace/f: "old\n"
      /work/no_replace_permissions/f: "old\n"
      /work/no_create_existing/f: "old\n"
      /work/through_link/real: "old\n"
      /work/contents_through_link/real: "old\n"
      /work/no_replace_link/real: "old\n"
      /work/link_replaced/real: "old\n"
    prepare:
      - mkdir -p /work/dir_mode/a
      - chmod 4755 /work/setuid_survives/f
      - ln -s real /work/through_link/f
      - ln -s real /work/contents_through_link/f
      - ln -s real /work/no_replace_link/f
      - ln -s real /work/link_replaced/f
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  no_source:
    title: With no source and no contents, an empty file is made
    steps:
      - run: cat /outcomes/no_source
        expect: {json_at: {runs: *changes_once, files: {f: "644"}}, exact: true}
  no_source_existing:
    title: With no source and no contents, only the permissions are managed
    steps:
      - run: cat /outcomes/no_source_existing
        expect:
          json_at: {runs: *changes_once, predicted: {mode: "0600"}, changes: {mode: "0600"}, files: {f: "600 old\n"}}
          exact: true
  spellings:
    title: Every spelling of an octal mode means the same
    steps:
      - run: cat /outcomes/spellings
        expect:
          json_at: {files: {a: "640 new\n", b: "640 new\n", c: "640 new\n", d: "640 new\n", e: "640 new\n"}}
          exact: true
  corrected:
    title: A wrong owner, group and mode are corrected and reported
    steps:
      - run: cat /outcomes/corrected
        expect:
          json_at:
            runs: *changes_once
            predicted: {user: ann, group: ops, mode: "0600"}
            changes: {user: ann, group: ops, mode: "0600"}
            files: {f: "600 ann:ops new\n"}
          exact: true
  user_only:
    title: A user alone leaves the group and the mode
    steps:
      - run: cat /outcomes/user_only
        expect: {json_at: {runs: *changes_once, changes: {user: ann}, files: {f: "604 ann:ops new\n"}}, exact: true}
  group_only:
    title: A group alone leaves the user and the mode
    steps:
      - run: cat /outcomes/group_only
        expect: {json_at: {runs: *changes_once, changes: {group: ops}, files: {f: "604 bo:ops new\n"}}, exact: true}
  numeric:
    title: The owner and the group may be numbers
    steps:
      - run: cat /outcomes/numeric
        expect: {json_at: {runs: *changes_once, files: {f: "644 daemon:bin new\n"}}, exact: true}
  unmanaged:
    title: New contents keep an owner and a mode that the state does not name
    steps:
      - run: cat /outcomes/unmanaged
        expect: {json_at: {runs: *changes_once, files: {f: "751 ann:ops new\n"}}, exact: true}
  setuid:
    title: The setuid bit is set together with a new owner
    steps:
      - run: cat /outcomes/setuid
        expect: {json_at: {runs: *changes_once, files: {f: "4750 ann:root new\n"}}, exact: true}
  setuid_survives:
    title: The setuid bit survives a change of owner
    steps:
      - run: cat /outcomes/setuid_survives
        expect: {json_at: {runs: *changes_once, files: {f: "4755 ann:root new\n"}}, exact: true}
  unknown_user:
    title: An unknown user fails, but not in a dry run, where an earlier state may yet add it
    steps:
      - run: cat /outcomes/unknown_user
        expect:
          json_at: {"runs:dry": pending, "runs:first": failed, files: {}}
          exact: true
          contains: User nonesuch is not available
  unknown_group:
    title: An unknown group fails
    steps:
      - run: cat /outcomes/unknown_group
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: Group nonesuch is not available}
  relative:
    title: A relative name fails
    steps:
      - run: cat /outcomes/relative
        expect: {json_at: {"runs:first": failed}, exact: true, contains: not an absolute path}
  folder_in_the_way:
    title: A folder in the place of the file fails and stays
    steps:
      - run: cat /outcomes/folder_in_the_way
        expect:
          json_at: {"runs:first": failed, files: {f/: "755", f/a: "644 old\n"}}
          exact: true
          contains: is a directory
  no_parent:
    title: A missing parent folder fails by default
    steps:
      - run: cat /outcomes/no_parent
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: Parent directory not present}
  no_parent_source:
    title: A missing parent folder fails with a source too, and no change is reported
    steps:
      - run: cat /outcomes/no_parent_source
        expect:
          json_at: {"runs:first": failed, changes: {}, files: {}}
          exact: true
          contains: Parent directory not present
  makedirs:
    title: makedirs makes the parents with the default mode
    steps:
      - run: cat /outcomes/makedirs
        expect: {json_at: {runs: *changes_once, files: {a/: "755", a/b/: "755", a/b/f: "644 new\n"}}, exact: true}
  makedirs_mode:
    title: New parents get the file's owner, and its mode with the execute bit
    steps:
      - run: cat /outcomes/makedirs_mode
        expect:
          json_at: {runs: *changes_once, files: {a/: "750 ann:ops", a/b/: "750 ann:ops", a/b/f: "640 ann:ops new\n"}}
          exact: true
  dir_mode:
    title: dir_mode is for new parents only
    steps:
      - run: cat /outcomes/dir_mode
        expect: {json_at: {runs: *changes_once, files: {a/: "755", a/b/: "711", a/b/f: "640 new\n"}}, exact: true}
  no_replace:
    title: With replace off, existing contents stay
    steps:
      - run: cat /outcomes/no_replace
        expect: {json_at: {runs: *changes_nothing, files: {f: "644 old\n"}}, exact: true}
  no_replace_permissions:
    title: With replace off, the permissions are still enforced
    steps:
      - run: cat /outcomes/no_replace_permissions
        expect:
          json_at:
            runs: *changes_once
            predicted: {user: ann, group: ops, mode: "0600"}
            changes: {user: ann, group: ops, mode: "0600"}
            files: {f: "600 ann:ops old\n"}
          exact: true
  no_replace_new:
    title: With replace off, a missing file is still made
    steps:
      - run: cat /outcomes/no_replace_new
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  no_create:
    title: With create off, a missing file is not made
    steps:
      - run: cat /outcomes/no_create
        expect: {json_at: {runs: *changes_nothing, files: {}}, exact: true}
  no_create_existing:
    title: With create off, an existing file is managed
    steps:
      - run: cat /outcomes/no_create_existing
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  through_link:
    title: By default the file behind a link is changed, and the link stays
    steps:
      - run: cat /outcomes/through_link
        expect: {json_at: {runs: *changes_once, files: {real: "600 ann:ops new\n", f: "-> real"}}, exact: true}
  contents_through_link:
    title: Contents too go to the file behind a link
    steps:
      - run: cat /outcomes/contents_through_link
        expect: {json_at: {runs: *changes_once, files: {real: "644 new\n", f: "-> real"}}, exact: true}
  no_replace_link:
    title: With replace off, the permissions go to the file behind a link
    steps:
      - run: cat /outcomes/no_replace_link
        expect: {json_at: {runs: *changes_once, files: {real: "600 old\n", f: "-> real"}}, exact: true}
  link_replaced:
    title: With follow_symlinks off, the link gives way and its target stays
    steps:
      - run: cat /outcomes/link_replaced
        expect: {json_at: {runs: *changes_once, files: {real: "644 old\n", f: "644 new\n"}}, exact: true}
