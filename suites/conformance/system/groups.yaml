title: group.present and group.absent shape groups as their arguments say
doc: ref/states/all/salt.states.group.rst
defaults: package
x-converges: &converges {json_at: {'*': pending changed unchanged}}
nodes:
  box:
    users: [ann, bob, cat]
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
      /srv/salt/groups.sls: |
        plain: group.present
        numbered: {group.present: [gid: 3001]}
        service: {group.present: [system: true]}
        with_members: {group.present: [members: [ann, bob]]}
        with_added: {group.present: [addusers: [cat]]}
        clash: {group.present: [gid: 2900]}
        twin: {group.present: [gid: 2900, non_unique: true]}
        members_and_addusers: {group.present: [members: [ann], addusers: [bob]]}
        members_and_delusers: {group.present: [members: [ann], delusers: [bob]]}
        added_and_deleted: {group.present: [addusers: [ann], delusers: [ann]]}

        # The groups from here on exist beforehand, with ann and bob in them.
        untouched: group.present
        reordered: {group.present: [members: [bob, ann]]}
        renumbered: {group.present: [gid: 2800]}
        renumbered_clash: {group.present: [gid: 2900]}
        renumbered_twin: {group.present: [gid: 2900, non_unique: true]}
        replaced: {group.present: [members: [bob, cat]]}
        emptied: {group.present: [members: []]}
        added: {group.present: [addusers: [bob, cat]]}
        deleted: {group.present: [delusers: [ann, cat]]}
        swapped: {group.present: [addusers: [cat], delusers: [bob]]}
        stranger: {group.present: [addusers: [no-such-user]]}
        removed: group.absent
        ann: group.absent
        never_there: group.absent
    prepare:
      - groupadd -g 2900 original
      - |
        for name in untouched reordered renumbered{,_clash,_twin} replaced emptied added deleted swapped stranger removed; do
          groupadd -U ann,bob $name
        done
setup:
  - run: |
      cp /etc/group /tmp/before.txt
      record dry groups test=True
      cp /etc/group /tmp/after-dry.txt
      record first groups
      record second groups
    timeout: 300
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run changes no group, and a second run finds nothing to do
    steps:
      - run: >
          diff /tmp/before.txt /tmp/after-dry.txt &&
          outcomes plain numbered service with_{members,added} twin renumbered{,_twin} replaced emptied added deleted swapped removed
        expect: *converges
  gid:
    title: A group gets its gid, whether it is new or not
    steps:
      - run: getent group numbered renumbered
        expect: {stdout: "numbered:x:3001:\nrenumbered:x:2800:ann,bob"}
      - run: jq .numbered.changes /tmp/first.json
        expect: {json: {name: numbered, gid: 3001, members: []}}
  system:
    title: Only a system group gets a gid below 1000
    steps:
      - run: getent group service plain
        expect: {matches: ['^service:x:\d{3}:$', '^plain:x:\d{4}:$']}
  non_unique:
    title: A gid that is taken is refused, unless non_unique is set
    steps:
      - run: "grep :2900: /etc/group | cut -d: -f1 | sort | xargs"
        expect: {stdout: original renumbered_twin twin}
      - run: outcomes clash renumbered_clash
        expect: {json_at: {'*': pending failed failed}}
  members:
    title: members is the whole list of members
    steps:
      - run: "getent group with_members replaced emptied | cut -d: -f1,4"
        expect: {stdout: "with_members:ann,bob\nreplaced:bob,cat\nemptied:"}
  addusers_and_delusers:
    title: addusers and delusers leave the other members alone
    steps:
      - run: "getent group with_added added deleted swapped | cut -d: -f1,4"
        expect: {stdout: "with_added:cat\nadded:ann,bob,cat\ndeleted:bob\nswapped:ann,cat"}
  left_alone:
    title: A group that is as it should be reports no change
    steps:
      - run: outcomes untouched reordered never_there
        expect: {json_at: {'*': unchanged unchanged unchanged}}
  unknown_member:
    title: A member who has no account fails the state
    steps:
      - run: outcomes stranger
        expect: {json: {stranger: pending failed failed}}
  conflicts:
    title: Arguments that contradict each other are refused, and no group is created
    steps:
      - run: getent group members_and_{add,del}users added_and_deleted; jq -r '.[] | select(.name | test("_and_")).comment[:5]' /tmp/first.json
        expect: {stdout: "Error\nError\nError"}
  absent:
    title: group.absent removes a group, and fails on a user's primary group
    steps:
      - run: "getent group removed ann | cut -d: -f1"
        expect: {stdout: ann}
      - run: outcomes ann
        expect: {json: {ann: pending failed failed}}
