title: user.present and user.absent shape accounts as their arguments say
doc: ref/states/all/salt.states.user.rst
defaults: package
x-converges: &converges {json_at: {'*': pending changed unchanged}}
nodes:
  box:
    folders:
      /usr/local/bin/outcomes: tools/outcomes.sh
    files:
      /usr/local/bin/record:
        mode: 0755
        content: |
          #!/bin/sh
          # Usage: record RUN SLS [ARGUMENT]... Keeps the states' returns, by ID, in /tmp/RUN.json.
          run=$1; shift
          salt-call --local state.apply "$@" --out=json | jq '.local | map({(.__id__): .}) | add' >/tmp/$run.json
      /srv/salt/users.sls: |
        plain: user.present
        full:
          user.present:
            - uid: 3001
            - gid: 2101
            - home: /srv/full
            - shell: /bin/bash
            - groups: [green]
            - optional_groups: [blue, no-such-group]
            - password: $5$salt$new
            - fullname: Zoë Full
            - roomnumber: 12
            - workphone: '111'
            - homephone: '222'
            - other: one,two
            - date: 19000
            - mindays: 2
            - maxdays: 90
            - warndays: 5
            - inactdays: 10
            - expire: 30000
        named_gid: {user.present: [gid: red, optional_groups: [blue]]}
        service: {user.present: [system: true, createhome: false]}
        own_group: {user.present: [usergroup: true]}
        no_own_group: {user.present: [usergroup: false]}
        in_namesake: {user.present: [groups: [in_namesake]]}
        twin: {user.present: [uid: 2900, unique: false]}
        clash: {user.present: [uid: 2900]}
        unknown_group: {user.present: [groups: [red, no-such-group]]}
        comma: {user.present: [fullname: 'Lee, Ann']}
        empty: {user.present: [empty_password: true]}

        # The accounts from here on exist beforehand.
        untouched: user.present
        changed:
          user.present:
            - shell: /bin/bash
            - password: $5$salt$new
            - fullname: New Name
            - roomnumber: '13'
            - workphone: '333'
            - homephone: '444'
            - other: more
            - date: 19001
            - mindays: 3
            - maxdays: 91
            - warndays: 6
            - inactdays: 11
            - expire: 30001
        uid_refused: {user.present: [uid: 3010]}
        gid_refused: {user.present: [gid: 2103]}
        uid_allowed: {user.present: [uid: 3011, allow_uid_change: true]}
        gid_allowed: {user.present: [gid: 2103, allow_gid_change: true]}
        regrouped: {user.present: [groups: [green, blue]]}
        added: {user.present: [groups: [blue], remove_groups: false]}
        ungrouped: {user.present: [groups: []]}
        optional: {user.present: [groups: [red], optional_groups: [blue, no-such-group]]}
        rehomed: {user.present: [home: /srv/rehomed]}
        moved: {user.present: [home: /srv/moved, persist_home: true]}
        homeless: user.present
        stays_homeless: {user.present: [createhome: false]}
        own_password: {user.present: [password: $5$salt$new, enforce_password: false]}
        no_password_yet: {user.present: [password: $5$salt$new, enforce_password: false]}
        emptied: {user.present: [password: $5$salt$new, empty_password: true]}
        locked: {user.present: [password_lock: true]}
        unlocked: {user.present: [password_lock: false]}
        stays_locked: user.present

        removed: user.absent
        purged: {user.absent: [purge: true]}
        never_there: user.absent
    prepare:
      - groupadd -g 2101 red; groupadd -g 2102 green; groupadd -g 2103 blue; groupadd in_namesake
      - useradd -u 2900 original
      - |
        for name in untouched changed {uid,gid}_{refused,allowed} regrouped added ungrouped optional rehomed moved \
            own_password emptied locked unlocked stays_locked removed purged; do
          useradd -m -s /bin/dash -G red,green -c 'Old Name,1,2,3' -p '$5$salt$old' $name
          touch /home/$name/letter
        done
        useradd homeless; useradd stays_homeless; useradd -m no_password_yet
        usermod -L unlocked; usermod -L stays_locked
setup:
  - run: |
      accounts() { cat /etc/passwd /etc/shadow /etc/group; ls /home /srv; }
      accounts >/tmp/before.txt
      record dry users test=True
      accounts >/tmp/after-dry.txt
      record first users
      record second users
    timeout: 300
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run changes no account
    steps:
      - run: diff /tmp/before.txt /tmp/after-dry.txt && outcomes plain full changed removed
        expect: *converges
  defaults:
    title: A new user gets an ordinary uid, a group of its own, a home and no password
    steps:
      - run: id -u plain
        expect: {at_least: 1000}
      - run: "id -Gn plain; stat -c %U /home/plain; getent shadow plain | cut -d: -f2"
        expect: {stdout: "plain\nplain\n!"}
  new_account:
    title: A new user gets the ids, comment fields, home and shell that are asked for
    steps:
      - run: getent passwd full; stat -c %U /srv/full
        expect: {stdout: "full:x:3001:2101:Zoë Full,12,111,222,one,two:/srv/full:/bin/bash\nfull"}
      - run: jq .full.changes /tmp/first.json
        expect: {json: {name: full, uid: 3001, gid: 2101, home: /srv/full, shell: /bin/bash, groups: [blue, green, red]}}
  new_shadow:
    title: A new user gets the password hash and the ageing that are asked for
    steps:
      - run: getent shadow full
        expect: {stdout: "full:$5$salt$new:19000:2:90:5:10:30000:"}
  new_groups:
    title: A new user joins its groups, and those optional groups that exist
    steps:
      - run: id -Gn full; id -Gn named_gid; id -Gn in_namesake
        expect: {stdout: "red green blue\nred blue\nin_namesake"}
      - run: outcomes named_gid in_namesake
        expect: *converges
  system:
    title: A system user gets a uid below 1000, and with createhome off it gets no home
    steps:
      - run: test ! -e /home/service && id -u service
        expect: {at_least: 100, at_most: 999}
  usergroup:
    title: usergroup decides whether the user gets a group of its own
    steps:
      - run: id -gn own_group; id -gn no_own_group
        expect: {stdout: "own_group\nusers"}
      - run: outcomes own_group no_own_group service
        expect: *converges
  unique:
    title: A uid that is taken is refused, unless unique is off
    steps:
      - run: "getent passwd twin clash | cut -d: -f1,3"
        expect: {stdout: "twin:2900"}
      - run: outcomes twin clash
        expect: {json: {twin: pending changed unchanged, clash: pending failed failed}}
  refusals:
    title: A group that does not exist, or a comma in the full name, fails the state and creates no user
    steps:
      - run: "! getent passwd unknown_group && ! getent passwd comma && cat /tmp/first.json"
        expect:
          json: {unknown_group: {result: false, comment: "The following group(s) are not present: no-such-group"}, comma: {result: false}}
  password_not_shown:
    title: No result shows a password's hash
    steps:
      - run: cat /tmp/{dry,first,second}.json
        expect: {contains: XXX-REDACTED-XXX, lacks: $5$salt}
  empty_password:
    title: empty_password leaves the user without a password, whatever password says
    steps:
      - run: "getent shadow empty emptied | cut -d: -f1,2"
        expect: {stdout: "empty:\nemptied:"}
      - run: outcomes empty emptied
        expect: *converges
  left_alone:
    title: What the state does not mention stays as it is
    steps:
      - run: outcomes untouched stays_locked stays_homeless
        expect: {json_at: {'*': unchanged unchanged unchanged}}
      - run: "id -Gn untouched; getent passwd untouched | cut -d: -f5-; getent shadow untouched stays_locked | cut -d: -f2"
        expect: {stdout: "untouched red green\nOld Name,1,2,3:/home/untouched:/bin/dash\n$5$salt$old\n!$5$salt$old"}
  update:
    title: The shell, comment fields, password and ageing of an existing user are brought into line
    steps:
      - run: "getent passwd changed | cut -d: -f5-; getent shadow changed"
        expect: {stdout: "New Name,13,333,444,more:/home/changed:/bin/bash\nchanged:$5$salt$new:19001:3:91:6:11:30001:"}
      - run: jq .changed.changes /tmp/first.json
        expect: {json: {shell: /bin/bash, fullname: New Name, max: 91, expire: 30001}}
  ids_refused:
    title: The uid and gid of an existing user do not change without leave
    steps:
      - run: diff <(grep _refused:x:.*home /tmp/before.txt) <(getent passwd {uid,gid}_refused) && outcomes {uid,gid}_refused
        expect: {json_at: {'*': failed failed failed}}
  ids_allowed:
    title: allow_uid_change and allow_gid_change give that leave
    steps:
      - run: id -u uid_allowed; id -g gid_allowed
        expect: {stdout: "3011\n2103"}
      - run: outcomes {uid,gid}_allowed
        expect: *converges
  groups:
    title: Groups that are not listed are left, unless remove_groups is off
    steps:
      - run: for name in regrouped added ungrouped optional; do id -Gn $name; done
        expect: {stdout: "regrouped green blue\nadded red green blue\nungrouped\noptional red blue"}
      - run: outcomes regrouped added ungrouped optional
        expect: *converges
  home:
    title: A new home starts empty, unless persist_home moves the old one there
    steps:
      - run: "getent passwd rehomed moved | cut -d: -f6; find /home/{rehomed,moved} /srv/{rehomed,moved} -name letter 2>/dev/null | cat"
        expect: {stdout: "/srv/rehomed\n/srv/moved\n/home/rehomed/letter\n/srv/moved/letter"}
      - run: outcomes rehomed moved
        expect: *converges
  missing_home:
    title: A home that is missing is made, unless createhome is off
    steps:
      - run: test ! -e /home/stays_homeless && stat -c %U:%G /home/homeless /srv/rehomed
        expect: {stdout: "homeless:homeless\nrehomed:rehomed"}
  enforce_password:
    title: With enforce_password off, only a user without a password gets the given one
    steps:
      - run: "getent shadow own_password no_password_yet | cut -d: -f2"
        expect: {stdout: "$5$salt$old\n$5$salt$new"}
      - run: outcomes own_password no_password_yet
        expect: {json: {own_password: unchanged unchanged unchanged, no_password_yet: pending changed unchanged}}
  password_lock:
    title: password_lock locks and unlocks a password
    steps:
      - run: "getent shadow locked unlocked | cut -d: -f2"
        expect: {stdout: "!$5$salt$old\n$5$salt$old"}
      - run: outcomes locked unlocked
        expect: *converges
  absent:
    title: user.absent removes the account, and its files only with purge
    steps:
      - run: getent passwd removed purged; ls -d /home/{removed,purged} 2>/dev/null | cat
        expect: {stdout: /home/removed}
      - run: outcomes removed purged never_there
        expect: {json: {removed: pending changed unchanged, purged: pending changed unchanged, never_there: unchanged unchanged unchanged}}
      - run: jq .removed.changes /tmp/first.json
        expect: {json: {removed: removed, removed group: removed}, exact: true}
