title: The user, group and shadow modules read and change accounts
doc: ref/modules/all/salt.modules.useradd.rst
defaults: package
nodes:
  box:
    files:
      /srv/calls.sls: |
        {% set user, group, shadow = salt.user, salt.group, salt.shadow %}
        read_user:
          info: {{ user.info('known') | json }}
          missing: {{ user.info('no-such-user') | length }}
          groups: {{ user.list_groups('known') | json }}
          primary: {{ user.primary_group('known') | json }}
          getent: {{ user.getent() | selectattr('name', 'eq', 'known') | map(attribute='uid') | list | json }}
        read_group:
          info: {{ group.info('green') | json }}
          missing: {{ group.info('no-such-group') | length }}
          getent: {{ group.getent() | selectattr('name', 'eq', 'red') | map(attribute='gid') | list | json }}
        succeeded:
          add_plain: {{ user.add('plain') }}
          add_full: {{ user.add('full', 3001, 2101, ['blue'], '/srv/full', '/bin/bash', fullname='F', roomnumber='R',
              workphone='W', homephone='H', other='O') }}
          add_system: {{ user.add('service', system=true, createhome=false) }}
          add_twin: {{ user.add('twin', uid=3001, unique=false) }}
          chuid: {{ user.chuid('changed', 3002) }}
          chgid: {{ user.chgid('changed', 2103) }}
          chshell: {{ user.chshell('changed', '/bin/bash') }}
          chshell_again: {{ user.chshell('changed', '/bin/bash') }}
          chhome: {{ user.chhome('changed', '/srv/changed') }}
          chfullname: {{ user.chfullname('changed', 'F') }}
          chroomnumber: {{ user.chroomnumber('changed', 7) }}
          chworkphone: {{ user.chworkphone('changed', 'W') }}
          chhomephone: {{ user.chhomephone('changed', 'H') }}
          chother: {{ user.chother('changed', 'O') }}
          persist: {{ user.chhome('moved', '/srv/moved', persist=true) }}
          chgroups: {{ user.chgroups('regrouped', 'red,blue') }}
          append: {{ user.chgroups('appended', ['blue'], append=true) }}
          delete: {{ user.delete('removed') }}
          remove: {{ user.delete('purged', remove=true) }}
          group_add: {{ group.add('numbered', 3100) }}
          group_twin: {{ group.add('numbered_too', 3100, non_unique=true) }}
          group_system: {{ group.add('daemons', system=true) }}
          group_chgid: {{ group.chgid('renumbered', 3101) }}
          group_members: {{ group.members('team', 'moved,changed') }}
          group_adduser: {{ group.adduser('team', 'plain') }}
          group_deluser: {{ group.deluser('team', 'moved') }}
          group_delete: {{ group.delete('disbanded') }}
        failed:
          add_again: {{ user.add('known') }}
          add_clash: {{ user.add('clash', uid=2001) }}
          chuid_clash: {{ user.chuid('moved', 2001) }}
          chgroups: {{ user.chgroups('moved', ['no-such-group']) }}
          delete: {{ user.delete('no-such-user') }}
          group_again: {{ group.add('red') }}
          group_clash: {{ group.add('clash', 2101) }}
          group_chgid: {{ group.chgid('no-such-group', 3102) }}
          group_adduser: {{ group.adduser('team', 'no-such-user') }}
          group_members: {{ group.members('team', 'no-such-user') }}
          group_delete: {{ group.delete('no-such-group') }}
        {% do user.rename('old_name', 'new_name') %}
        {% do shadow.set_password('aged', '$5$salt$one') %}
        {% do shadow.set_date('aged', 19000) %}
        {% do shadow.set_mindays('aged', 1) %}
        {% do shadow.set_maxdays('aged', 2) %}
        {% do shadow.set_warndays('aged', 3) %}
        {% do shadow.set_inactdays('aged', 4) %}
        {% do shadow.set_expire('aged', 30000) %}
        {% do shadow.set_password('moved', '$5$salt$two', use_usermod=true) %}
        {% do shadow.set_expire('moved', -1) %}
        shadow: {{ shadow.info('aged') | json }}
        users: {{ user.list_users() | json }}
        groups: {{ group.getent(refresh=true) | map(attribute='name') | list | json }}
        other_root:
          user: {{ user.info('jailed', root='/srv/jail').uid }}
          users: {{ user.list_users(root='/srv/jail') | json }}
          group: {{ group.info('inmates', root='/srv/jail') | json }}
      /srv/jail/etc/passwd: |
        jailed:x:4001:4002::/:/bin/sh
      /srv/jail/etc/group: |
        inmates:x:4002:jailed
    prepare:
      - groupadd -g 2101 red; groupadd -g 2102 green; groupadd -g 2103 blue; groupadd renumbered; groupadd disbanded
      - useradd -u 2001 -g red -G green -c 'Full Name,Room,Work,Home,Other' -s /bin/dash known
      - groupadd -U known team
      - for name in changed moved removed purged old_name aged; do useradd -m -e 2070-01-01 $name; done
      - groupadd yellow; useradd -G yellow regrouped; useradd -G yellow appended
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json | jq .local >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  results:
    title: A function returns True if it did its work, and False if it could not
    steps:
      - run: cat /tmp/calls.json
        expect: {json_at: {'succeeded:*': true, 'failed:*': false}}
  user_info:
    title: The reading functions describe a user
    steps:
      - run: jq .read_user /tmp/calls.json
        expect:
          json:
            info:
              {name: known, uid: 2001, gid: 2101, groups: [green, red, team], home: /home/known, shell: /bin/dash, passwd: x,
              fullname: Full Name, roomnumber: Room, workphone: Work, homephone: Home, other: Other}
            missing: 0
            groups: [green, red, team]
            primary: red
            getent: [2001]
  lists:
    title: user.list_users and a refreshed group.getent list every account
    steps:
      - run: "diff <(jq -r '.users[], .groups[]' /tmp/calls.json) <(cut -d: -f1 /etc/passwd | LC_ALL=C sort; cut -d: -f1 /etc/group)"
  user_add:
    title: user.add creates a user as its arguments say
    steps:
      - run: getent passwd full; id -Gn full; id -u twin; ls -d /srv/full /home/{plain,service} 2>/dev/null | cat
        expect: {stdout: "full:x:3001:2101:F,R,W,H,O:/srv/full:/bin/bash\nred blue\n3001\n/home/plain\n/srv/full"}
      - run: getent passwd plain service
        expect: {matches: ['^plain:x:\d{4}:', '^service:x:\d{3}:']}
  user_change:
    title: Each ch function changes its own field, and a home moves only with persist
    steps:
      - run: getent passwd changed; ls -d /{home,srv}/{changed,moved} 2>/dev/null | cat
        expect: {stdout: "changed:x:3002:2103:F,7,W,H,O:/srv/changed:/bin/bash\n/home/changed\n/srv/moved"}
  user_chgroups:
    title: user.chgroups replaces a user's groups, or adds to them with append
    steps:
      - run: id -Gn regrouped; id -Gn appended
        expect: {stdout: "regrouped red blue\nappended blue yellow"}
  user_rename_and_delete:
    title: user.rename renames, and user.delete removes the home only with remove
    steps:
      - run: "getent passwd old_name new_name removed purged | cut -d: -f1; ls -d /home/{removed,purged} 2>/dev/null | cat"
        expect: {stdout: "new_name\n/home/removed"}
  other_root:
    title: With root, accounts are read from that tree
    steps:
      - run: jq .other_root /tmp/calls.json
        expect: {json: {user: 4001, users: [jailed], group: {gid: 4002, members: [jailed]}}}
  group_info:
    title: The reading functions describe a group
    doc: ref/modules/all/salt.modules.groupadd.rst
    steps:
      - run: jq .read_group /tmp/calls.json
        expect: {json: {info: {name: green, gid: 2102, members: [known], passwd: x}, missing: 0, getent: [2101]}}
  group_changes:
    title: Groups are added, renumbered, filled and deleted
    doc: ref/modules/all/salt.modules.groupadd.rst
    steps:
      - run: getent group disbanded numbered numbered_too renumbered daemons team | xargs
        expect: {matches: '^numbered:x:3100: numbered_too:x:3100: renumbered:x:3101: daemons:x:\d{3}: team:x:\d+:changed,plain$'}
  shadow:
    title: The shadow module sets and reads a password and its ageing
    doc: ref/modules/all/salt.modules.linux_shadow.rst
    steps:
      - run: "getent shadow aged; getent shadow moved | cut -d: -f2,8"
        expect: {stdout: "aged:$5$salt$one:19000:1:2:3:4:30000:\n$5$salt$two:"}
      - run: jq .shadow /tmp/calls.json
        expect: {json: {name: aged, passwd: $5$salt$one, lstchg: 19000, min: 1, max: 2, warn: 3, inact: 4, expire: 30000}}
