title: file.tidied and file.pruned remove only what meets their conditions
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
  - &changes_nothing {dry: kept, first: kept, second: kept}
nodes:
  box:
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        everything:
          file.tidied: [name: /work/everything]
        matches:
          file.tidied: [name: /work/matches, matches: [foo, 'b.*r$']]
        excluded:
          file.tidied: [name: /work/excluded, matches: [a], exclude: ['.*keep', b]]
        full_path:
          file.tidied:
            - name: /work/full_path
            - matches: ['/work/full_path/sub/']
            - exclude: ['/work/full_path/sub/b']
            - full_path_match: true
        rmdirs:
          file.tidied: [name: /work/rmdirs, rmdirs: true]
        links:
          file.tidied: [name: /work/links/d]
        links_stay:
          file.tidied: [name: /work/links_stay/d, rmlinks: false]
        links_followed:
          file.tidied: [name: /work/links_followed/d, followlinks: true, rmlinks: false]
        age_or_size:
          file.tidied: [name: /work/age_or_size, age: 5, size: 4]
        age_and_size:
          file.tidied: [name: /work/age_and_size, age: 5, size: 4, age_size_logical_operator: AND]
        age_only:
          file.tidied: [name: /work/age_only, age: 5, size: 4, age_size_only: age]
        size_only:
          file.tidied: [name: /work/size_only, age: 5, size: 4, age_size_only: size]
        exact_age:
          file.tidied: [name: /work/exact_age, age: 5, age_size_only: age]
        atime:
          file.tidied: [name: /work/atime, age: 5, age_size_only: age]
        mtime:
          file.tidied: [name: /work/mtime, age: 5, age_size_only: age, time_comparison: mtime]
        ctime:
          file.tidied: [name: /work/ctime, age: 5, age_size_only: age, time_comparison: ctime]
        no_folder:
          file.tidied: [name: /work/no_folder/f]
        pruned:
          file.pruned: [name: /work/pruned/d]
        pruned_already:
          file.pruned: [name: /work/pruned_already/d]
        pruned_not_empty:
          file.pruned: [name: /work/pruned_not_empty/d]
        pruned_recurse:
          file.pruned: [name: /work/pruned_recurse/d, recurse: true]
        pruned_file:
          file.pruned: [name: /work/pruned_file/d, recurse: true]
        pruned_ignore_errors:
          file.pruned: [name: /work/pruned_ignore_errors/d, ignore_errors: true]
        pruned_older:
          file.pruned: [name: /work/pruned_older/d, recurse: true, older_than: 5]
        pruned_young:
          file.pruned: [name: /work/pruned_young/d, older_than: 5]
      /work/everything/sub/a: x
      /work/matches/foo1: x
      /work/matches/afoo: x
      /work/matches/bar: x
      /work/matches/bars: x
      /work/excluded/a.keep: x
      /work/excluded/ab: x
      /work/excluded/c: x
      /work/full_path/a: x
      /work/full_path/sub/a: x
      /work/full_path/sub/b: x
      /work/rmdirs/sub/a: x
      /work/links/outside/a: x
      /work/links/d/a: x
      /work/links_stay/outside/a: x
      /work/links_stay/d/a: x
      /work/links_followed/outside/a: x
      /work/links_followed/d/a: x
      /work/age_or_size/old_big: xxxx
      /work/age_or_size/old_small: xxx
      /work/age_or_size/new_big: xxxx
      /work/age_or_size/new_small: xxx
      /work/age_and_size/old_big: xxxx
      /work/age_and_size/old_small: xxx
      /work/age_and_size/new_big: xxxx
      /work/age_and_size/new_small: xxx
      /work/age_only/old_big: xxxx
      /work/age_only/old_small: xxx
      /work/age_only/new_big: xxxx
      /work/age_only/new_small: xxx
      /work/size_only/old_big: xxxx
      /work/size_only/old_small: xxx
      /work/size_only/new_big: xxxx
      /work/size_only/new_small: xxx
      /work/exact_age/three: x
      /work/exact_age/five: x
      /work/atime/unread: x
      /work/atime/unwritten: x
      /work/mtime/unread: x
      /work/mtime/unwritten: x
      /work/ctime/unread: x
      /work/ctime/unwritten: x
      /work/no_folder/f: "old\n"
      /work/pruned_file/d/a/f: "old\n"
      /work/pruned_ignore_errors/d/full/a: x
    prepare:
      - mkdir -p /work/pruned/d /work/pruned_not_empty/d/sub /work/pruned_recurse/d/a/b
      - mkdir -p /work/pruned_ignore_errors/d/empty /work/pruned_older/d/young /work/pruned_older/d/old
      - mkdir -p /work/pruned_young/d
      - ln -s ../outside /work/links/d/link
      - ln -s ../outside /work/links_stay/d/link
      - ln -s ../outside /work/links_followed/d/link
      - touch -d '10 days ago' /work/age_or_size/old_*
      - touch -d '10 days ago' /work/age_and_size/old_*
      - touch -d '10 days ago' /work/age_only/old_*
      - touch -d '10 days ago' /work/size_only/old_*
      - touch -d '3 days ago' /work/exact_age/three && touch -d '5 days ago' /work/exact_age/five
      - touch -a -d '10 days ago' /work/atime/unread && touch -m -d '10 days ago' /work/atime/unwritten
      - touch -a -d '10 days ago' /work/mtime/unread && touch -m -d '10 days ago' /work/mtime/unwritten
      - touch -a -d '10 days ago' /work/ctime/unread && touch -m -d '10 days ago' /work/ctime/unwritten
      - touch -d '6 days ago' /work/pruned_older/d/old && touch -d '4 days ago' /work/pruned_older/d/young
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  everything:
    title: By default all files go, at any depth, and the folders stay
    steps:
      - run: cat /outcomes/everything
        expect:
          json_at:
            runs: *changes_once
            predicted: {removed: [/work/everything/sub/a]}
            changes: {removed: [/work/everything/sub/a]}
            files: {sub/: "755"}
          exact: true
  matches:
    title: matches are regular expressions that are anchored at the start of a name
    steps:
      - run: cat /outcomes/matches
        expect: {json_at: {runs: *changes_once, files: {afoo: "644 x", bars: "644 x"}}, exact: true}
  excluded:
    title: exclude saves files that match
    steps:
      - run: cat /outcomes/excluded
        expect: {json_at: {runs: *changes_once, files: {a.keep: "644 x", c: "644 x"}}, exact: true}
  full_path:
    title: full_path_match matches against the whole path
    steps:
      - run: cat /outcomes/full_path
        expect: {json_at: {runs: *changes_once, files: {a: "644 x", sub/: "755", sub/b: "644 x"}}, exact: true}
  rmdirs:
    title: rmdirs removes folders too
    steps:
      - run: cat /outcomes/rmdirs
        expect: {json_at: {runs: *changes_once, files: {}}, exact: true}
  links:
    title: By default links are removed and not followed
    steps:
      - run: cat /outcomes/links
        expect: {json_at: {runs: *changes_once, files: {outside/: "755", outside/a: "644 x", d/: "755"}}, exact: true}
  links_stay:
    title: With rmlinks off, links stay
    steps:
      - run: cat /outcomes/links_stay
        expect:
          json_at:
            runs: *changes_once
            files: {outside/: "755", outside/a: "644 x", d/: "755", d/link: "-> ../outside"}
          exact: true
  links_followed:
    title: followlinks tidies the folder behind a link
    steps:
      - run: cat /outcomes/links_followed
        expect:
          json_at: {runs: *changes_once, files: {outside/: "755", d/: "755", d/link: "-> ../outside"}}
          exact: true
  age_or_size:
    title: By default a file goes if it is old enough or large enough
    steps:
      - run: cat /outcomes/age_or_size
        expect: {json_at: {runs: *changes_once, files: {new_small: "644 xxx"}}, exact: true}
  age_and_size:
    title: With the operator AND, a file goes only if it is both
    steps:
      - run: cat /outcomes/age_and_size
        expect:
          json_at: {runs: *changes_once, files: {old_small: "644 xxx", new_big: "644 xxxx", new_small: "644 xxx"}}
          exact: true
  age_only:
    title: age_size_only can leave out the size
    steps:
      - run: cat /outcomes/age_only
        expect: {json_at: {runs: *changes_once, files: {new_big: "644 xxxx", new_small: "644 xxx"}}, exact: true}
  size_only:
    title: age_size_only can leave out the age
    steps:
      - run: cat /outcomes/size_only
        expect: {json_at: {runs: *changes_once, files: {old_small: "644 xxx", new_small: "644 xxx"}}, exact: true}
  exact_age:
    title: A file goes once it has reached the age
    steps:
      - run: cat /outcomes/exact_age
        expect: {json_at: {runs: *changes_once, files: {three: "644 x"}}, exact: true}
  atime:
    title: By default the age counts from the last access
    steps:
      - run: cat /outcomes/atime
        expect: {json_at: {runs: *changes_once, files: {unwritten: "644 x"}}, exact: true}
  mtime:
    title: time_comparison can count from the last write
    steps:
      - run: cat /outcomes/mtime
        expect: {json_at: {runs: *changes_once, files: {unread: "644 x"}}, exact: true}
  ctime:
    title: time_comparison can count from the last change of any kind
    steps:
      - run: cat /outcomes/ctime
        expect: {json_at: {runs: *changes_nothing, files: {unread: "644 x", unwritten: "644 x"}}, exact: true}
  no_folder:
    title: file.tidied fails for a path that is no folder
    steps:
      - run: cat /outcomes/no_folder
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {f: "644 old\n"}}
          exact: true
          contains: not a directory
  pruned:
    title: file.pruned removes an empty folder
    steps:
      - run: cat /outcomes/pruned
        expect:
          json_at:
            runs: *changes_once
            predicted: {deleted: /work/pruned/d}
            changes: {deleted: /work/pruned/d}
            files: {}
          exact: true
  pruned_already:
    title: file.pruned has nothing to do for a missing folder
    steps:
      - run: cat /outcomes/pruned_already
        expect: {json_at: {runs: *changes_nothing, files: {}}, exact: true}
  pruned_not_empty:
    title: file.pruned fails for a folder that holds another
    steps:
      - run: cat /outcomes/pruned_not_empty
        expect:
          json_at: {"runs:first": failed, files: {d/: "755", d/sub/: "755"}}
          exact: true
          contains: Failed to remove
  pruned_recurse:
    title: recurse removes a tree of empty folders
    steps:
      - run: cat /outcomes/pruned_recurse
        expect:
          json_at:
            runs: *changes_once
            changes: {deleted: [/work/pruned_recurse/d, /work/pruned_recurse/d/a, /work/pruned_recurse/d/a/b]}
            files: {}
          exact: true
  pruned_file:
    title: recurse fails for a tree with a file, which stays
    steps:
      - run: cat /outcomes/pruned_file
        expect:
          json_at: {"runs:first": failed, files: {d/: "755", d/a/: "755", d/a/f: "644 old\n"}}
          exact: true
          contains: Failed to remove
  pruned_ignore_errors:
    title: ignore_errors removes the empty folders and leaves the rest
    steps:
      - run: cat /outcomes/pruned_ignore_errors
        expect:
          json_at:
            "runs:dry": pending
            "runs:first": changed
            changes: {deleted: [/work/pruned_ignore_errors/d/empty]}
            files: {d/: "755", d/full/: "755", d/full/a: "644 x"}
          exact: true
  pruned_older:
    title: older_than removes only folders of that age in days
    steps:
      - run: cat /outcomes/pruned_older
        expect:
          json_at: {"runs:dry": pending, "runs:first": changed, files: {d/: "755", d/young/: "755"}}
          exact: true
  pruned_young:
    title: older_than saves the named folder too
    steps:
      - run: cat /outcomes/pruned_young
        expect: {json_at: {files: {d/: "755"}}, exact: true}
