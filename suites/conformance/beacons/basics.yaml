title: The inotify beacon tells the master of changes to files
doc: ref/beacons/all/salt.beacons.inotify.rst
defaults: package
nodes:
  box:
    # pyinotify imports asyncore, which Python has not had since 3.12.
    pip: [pyinotify, pyasyncore, watchdog]
    master:
      worker_threads: 1
      event_return: rawfile_json
      rawfile_json.filename: /tmp/events
    minion:
      beacons:
        inotify:
          - files:
              /w/mark: {mask: [create]}
              /w/file: {mask: [modify]}
              /w/default: {recurse: false}
              /w/masked: {mask: [attrib, close_write, moved_from, moved_to]}
              /w/deep: {mask: [create], recurse: true}
              /w/flat: {mask: [create]}
              /w/growing: {mask: [create], recurse: true, auto_add: true}
              /w/fixed: {mask: [create], recurse: true}
              /w/picky:
                mask: [create]
                recurse: true
                exclude: [/w/picky/lock, /w/picky/cache, '/w/picky/.*\.sw[op]$': {regex: true}]
              /w/busy: {mask: [modify]}
              /w/managed: {mask: [create]}
        merging:
          - beacon_module: inotify
          - files: {/w/mark: {mask: [create]}, /w/busy: {mask: [modify]}}
          - coalesce: true
        resting:
          - beacon_module: inotify
          - files: {/w/mark: {mask: [create]}, /w/managed: {mask: [create]}}
          - disable_during_state_run: true
    folders:
      /usr/local/bin/changes: tools/changes.sh
      /usr/local/bin/events: tools/events.sh
    files:
      /srv/salt/held.sls: |
        touch /w/managed/during; timeout 60 sh -c 'until test -e /tmp/release; do sleep 0.1; done': cmd.run
    prepare:
      - mkdir -p /w/{mark,default,masked,{deep,flat}/one/two,growing,fixed,picky/cache,busy,managed} && touch /w/file
setup:
  # A beacon sets its watches in its first turn.
  - run: changes inotify /w/mark
    expect: {exit: any}
checks:
  file:
    title: A change to a watched file fires an event with the minion's id, the path and the kind of change
    doc: topics/beacons/index.rst
    steps:
      - run: echo more >>/w/file
      - event: salt/beacon/box/inotify//w/file
        data: {id: box, path: /w/file, change: IN_MODIFY}
  default_mask:
    title: With no mask, the beacon reports that a file is created, modified and deleted, and nothing else
    steps:
      - run: cd /w/default; echo text >a; cat a >/dev/null; chmod 600 a; mv a b; rm b; changes inotify /w/default
        expect: {json: [IN_CREATE a, IN_MODIFY a, IN_DELETE b]}
  mask:
    title: With a mask, the beacon reports those kinds of change, and no others
    steps:
      - run: cd /w/masked; echo text >a; cat a >/dev/null; chmod 600 a; mv a b; rm b; changes inotify /w/masked
        expect: {json: [IN_CLOSE_WRITE a, IN_ATTRIB a, IN_MOVED_FROM a, IN_MOVED_TO b]}
  recurse:
    title: Subfolders are watched with recurse, and only then
    steps:
      - run: touch /w/{deep,flat}/{top,one/two/low}; changes inotify /w/deep
        expect: {json: [IN_CREATE top, IN_CREATE one/two/low]}
      - run: changes inotify /w/flat
        expect: {json: [IN_CREATE top]}
  auto_add:
    title: A new subfolder is watched with auto_add, and only then
    steps:
      - run: mkdir /w/{growing,fixed}/new; changes inotify /w/fixed
      - run: touch /w/{growing,fixed}/new/file; changes inotify /w/growing
        expect: {json: [IN_CREATE|IN_ISDIR new, IN_CREATE new/file]}
      - run: changes inotify /w/fixed
        expect: {json: [IN_CREATE|IN_ISDIR new]}
  exclude:
    title: exclude silences a file, a folder, and what a regular expression matches
    steps:
      - run: touch /w/picky/{lock,cache/entry,notes.swp,notes}; changes inotify /w/picky
        expect: {json: [IN_CREATE notes]}
  coalesce:
    title: With coalesce, equal changes between two turns of the beacon are reported once
    steps:
      # The kernel merges equal changes that follow each other, so two files take turns.
      - run: for n in {1..10}; do echo >>/w/busy/a; echo >>/w/busy/b; done; changes inotify /w/busy | jq length
        expect: {json: 20}
      # One turn of the beacon may fall among the writes.
      - run: changes merging /w/busy | jq '{kinds:unique, few:(length <= 4)}'
        expect: {json: {kinds: [IN_MODIFY a, IN_MODIFY b], few: true}}
  disable_during_state_run:
    title: With disable_during_state_run, what a state run changes is never reported, and later changes are
    doc: topics/beacons/index.rst
    steps:
      - run: salt --async box state.apply held
      - event: salt/beacon/box/inotify//w/managed
        data: {path: /w/managed/during}
        within: 60
      - run: changes inotify /w/managed; touch /tmp/release
      - event: salt/job/*/ret/box
        data: {fun: state.apply, retcode: 0}
      - run: changes resting /w/mark >/dev/null; touch /w/managed/after; changes resting /w/managed
        expect: {json: [IN_CREATE after]}
