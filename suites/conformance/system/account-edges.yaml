title: Accounts are managed in another root, with shared ids, and while in use
doc: ref/modules/all/salt.modules.useradd.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /srv/jail/etc/passwd: |
        changed:x:4001:4001::/:/bin/sh
        old:x:4002:4001::/:/bin/sh
        gone:x:4003:4001::/:/bin/sh
        member:x:4004:4001::/:/bin/sh
      /srv/jail/etc/group: |
        inmates:x:4001:
        wing:x:4002:
        closed:x:4003:
        moved:x:4004:
      /srv/read/etc/group: "full:x:1:a,b\nempty:x:2:\n"
      /srv/read/etc/passwd: "solo:x:5:6:Solo:/home/solo:/bin/sh\n"
      /srv/salt/accounts.sls: |
        twin_primary: {user.present: [gid: 2201, groups: [plain]]}
        twin_extra: {user.present: [groups: [left, right]]}
        demoted: {user.present: [gid: plain, groups: [other], allow_gid_change: true]}
        leaver: user.absent
        stuck: {user.present: [uid: 2900, allow_uid_change: true]}
        comma_room: {user.present: [roomnumber: '1,2']}
        comma_phone: {user.present: [workphone: '1,2']}
        optional_only: {user.present: [optional_groups: [other]]}
      /srv/calls.yaml: |
        add: [user.add, new, {uid: 4010, gid: 4001, fullname: New, createhome: false, root: /srv/jail}]
        chuid: [user.chuid, changed, 4011, root: /srv/jail]
        chgid: [user.chgid, changed, 4002, root: /srv/jail]
        chshell: [user.chshell, changed, /bin/bash, root: /srv/jail]
        chhome: [user.chhome, changed, /srv, root: /srv/jail]
        chfullname: [user.chfullname, changed, F, root: /srv/jail]
        chroomnumber: [user.chroomnumber, changed, R, root: /srv/jail]
        chworkphone: [user.chworkphone, changed, W, root: /srv/jail]
        chhomephone: [user.chhomephone, changed, H, root: /srv/jail]
        chother: [user.chother, changed, O, root: /srv/jail]
        chgroups: [user.chgroups, member, wing, root: /srv/jail]
        rename: [user.rename, old, renamed, root: /srv/jail]
        delete: [user.delete, gone, root: /srv/jail]
        group_add: [group.add, opened, 4020, root: /srv/jail]
        group_delete: [group.delete, closed, root: /srv/jail]
        group_chgid: [group.chgid, moved, 4021, root: /srv/jail]
        groups: [group.getent, {refresh: true, root: /srv/read}]
        users: [user.getent, {refresh: true, root: /srv/read}]
        no_group: [group.info, root, root: /srv/read]
        no_user: [user.info, root, root: /srv/read]
        unknown: [user.chshell, nobody-here, /bin/sh]
        taken: [user.rename, joiner, holder]
        cleared: [user.chfullname, named, '']
        same_room: [user.chroomnumber, named, Room]
        same_gid: [group.chgid, plain, 2202]
        no_member: [group.deluser, staffed, holder]
        run: [state.apply, accounts]
    prepare:
      - groupadd -g 2201 left; groupadd -og 2201 right; groupadd -g 2202 plain; groupadd other
      - useradd -m -g left -G right,plain twin_primary; useradd -m -G left,right twin_extra; useradd -m -g other demoted
      - useradd -u 2900 holder; useradd -m -u 2901 stuck; useradd -c Name,Room named; groupadd -U named staffed
      - useradd -m joiner
      - useradd -G plain leaver; useradd -m -G plain optional_only
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
checks:
  root_add:
    title: user.add with root creates the user in that tree alone
    steps:
      - run: result add; grep ^new /srv/jail/etc/passwd; ! getent passwd new
        expect: {matches: '^true\nnew:[^:]*:4010:4001:New:'}
  root_change:
    title: Each ch function with root changes the user in that tree
    steps:
      - run: grep ^changed /srv/jail/etc/passwd
        expect: {stdout: 'changed:x:4011:4002:F,R,W,H,O:/srv:/bin/bash'}
      - run: for field in uid gid shell home fullname roomnumber workphone homephone other; do result ch$field; done | uniq
        expect: {stdout: 'true'}
  root_groups:
    title: user.chgroups with root sets the groups in that tree
    steps:
      - run: result chgroups; grep ^wing /srv/jail/etc/group
        expect: {stdout: "true\nwing:x:4002:member"}
  root_rename_delete:
    title: user.rename and user.delete with root act in that tree
    steps:
      - run: result delete; grep -oE '^(old|renamed|gone)' /srv/jail/etc/passwd
        expect: {stdout: "true\nrenamed"}
  root_group_changes:
    title: Groups are added, deleted and renumbered in another root
    doc: ref/modules/all/salt.modules.groupadd.rst
    steps:
      - run: >-
          grep -E '^(opened|closed|moved)' /srv/jail/etc/group | cut -d: -f1,3 | sort; ! getent group opened
        expect: {stdout: "moved:4021\nopened:4020"}
  root_group_getent:
    title: group.getent with root lists the groups of that tree
    doc: ref/modules/all/salt.modules.groupadd.rst
    steps:
      - run: result groups
        expect: {json: [{name: full, passwd: x, gid: 1, members: [a, b]}, {name: empty, passwd: x, gid: 2, members: []}], exact: true}
  root_user_getent:
    title: user.getent with root lists the users of that tree
    steps:
      - run: result users
        expect: {json: [{name: solo, uid: 5, gid: 6, fullname: Solo, home: /home/solo, shell: /bin/sh}]}
  root_hides_host:
    title: With root, the host's own accounts are not found
    steps:
      - run: result no_user; result no_group
        expect: {stdout: "{}\n{}"}
  unknown_user:
    title: Changing a user who does not exist is an error
    steps:
      - run: result unknown .raised
        expect: {matches: 'nobody-here.*does not exist'}
  name_taken:
    title: user.rename refuses a name that is taken
    steps:
      - run: result taken .raised; id -un joiner
        expect: {matches: ['holder.*already exists', '^joiner$']}
  clear_field:
    title: An empty value clears one comment field and keeps the others
    steps:
      - run: >-
          result cleared; result same_room; getent passwd named | cut -d: -f5
        expect: {stdout: "true\ntrue\n,Room"}
  nothing_to_do:
    title: group.chgid and group.deluser succeed if there is nothing to do
    doc: ref/modules/all/salt.modules.groupadd.rst
    steps:
      - run: >-
          result same_gid; result no_member; getent group staffed | cut -d: -f4
        expect: {stdout: "true\ntrue\nnamed"}
  shared_gid:
    title: A user whose groups share a gid is left as it is
    doc: ref/states/all/salt.states.user.rst
    since: 3006.3
    steps:
      - run: result run 'states | {twin_primary, twin_extra} | outcomes'
        expect: {json: {twin_primary: unchanged, twin_extra: unchanged}, exact: true}
  old_primary:
    title: The old primary group can stay as an additional one
    doc: ref/states/all/salt.states.user.rst
    steps:
      - run: result run 'states | outcomes.demoted'; id -Gn demoted
        expect: {stdout: "changed\nplain other"}
  absent_changes:
    title: user.absent reports the user and its own group as removed, and no other group
    doc: ref/states/all/salt.states.user.rst
    steps:
      - run: result run states.leaver.changes
        expect: {json: {leaver: removed, leaver group: removed}, exact: true}
  change_fails:
    title: A change that the system refuses fails the state
    doc: ref/states/all/salt.states.user.rst
    steps:
      - run: result run states.stuck.result; id -u stuck
        expect: {stdout: "false\n2901"}
  commas:
    title: A comma in the room number or the work phone fails the state, and creates no user
    doc: ref/states/all/salt.states.user.rst
    steps:
      - run: result run 'states("comma_") | outcomes'
        expect: {json: {room: failed, phone: failed}, exact: true}
      - run: getent passwd comma_room comma_phone
        expect: {exit: 2, stdout: ''}
  optional_only:
    title: optional_groups alone replaces the groups of a user
    doc: ref/states/all/salt.states.user.rst
    steps:
      - run: id -Gn optional_only
        expect: {stdout: optional_only other}
