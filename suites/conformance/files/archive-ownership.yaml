title: archive.extracted gives the right paths their owner, and passes its options to tar
doc: ref/states/all/salt.states.archive.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        no_folder_entries:
          archive.extracted: [name: /work/no_folder_entries, source: /srv/bare.tar, user: ann, group: ops]
        one_file:
          archive.extracted: [name: /work/one_file, source: /srv/app.tar, user: ann, enforce_ownership_on: /work/one_file/app/a]
        group_only:
          archive.extracted: [name: /work/group_only, source: /srv/app.tar, group: ops]
        top_file:
          archive.extracted: [name: /work/top_file, source: /srv/top.tar, user: ann, enforce_toplevel: false]
        top_link:
          archive.extracted: [name: /work/top_link, source: /srv/link.tar, user: ann, group: ops, enforce_toplevel: false]
        missing_path:
          archive.extracted: [name: /work/missing_path, source: /srv/app.tar, user: ann, enforce_ownership_on: /work/missing_path/other]
        option_value:
          archive.extracted: [name: /work/option_value, source: /srv/two.tar, options: --exclude app/b]
        strip_word:
          archive.extracted: [name: /work/strip_word, source: /srv/app.tar, options: --strip 1, enforce_toplevel: false]
        source_list:
          archive.extracted: [name: /work/source_list, source: [salt://nonesuch.tar, salt://app.tar, /srv/top.tar]]
        keep_source:
          archive.extracted: [name: /work/keep_source, source: salt://dropped.tar, keep_source: false]
        update_without_hash:
          archive.extracted: [name: /work/update_without_hash, source: /srv/app.tar, source_hash_update: true]
        not_trimmed:
          archive.extracted: [name: /work/not_trimmed, source: /srv/app.tar]
      /srv/tree/app/a: "new\n"
      /srv/tree/app/b: "new\n"
      /srv/tree/top: "new\n"
      /work/top_file/top: "new\n"
    prepare:
      - |
        set -e
        mkdir -p /srv/salt
        cd /srv/tree; ln -s top link; tar cf ../app.tar app/a --no-recursion app; tar cf ../bare.tar app/a; tar cf ../two.tar app
        tar cf ../top.tar top; tar cf ../link.tar link; cp ../app.tar /srv/salt/app.tar; cp ../app.tar /srv/salt/dropped.tar
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  no_folder_entries:
    title: An archive with no entries for its folders gets its owner throughout
    doc: topics/releases/3006.26.md
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: cat /outcomes/no_folder_entries
        expect: {json_at: {runs: *changes_once, files: {app/: "755 ann:ops", app/a: "644 ann:ops new\n"}}, exact: true}
  one_file:
    title: enforce_ownership_on may name a single file
    steps:
      - run: cat /outcomes/one_file
        expect: {json_at: {runs: *changes_once, files: {app/: "755", app/a: "644 ann:root new\n"}}, exact: true}
  group_only:
    title: group alone leaves the user
    steps:
      - run: cat /outcomes/group_only
        expect: {json_at: {runs: *changes_once, files: {app/: "755 root:ops", app/a: "644 root:ops new\n"}}, exact: true}
  top_file:
    title: The owner of a file at the top is corrected, and a dry run predicts that
    steps:
      - run: cat /outcomes/top_file
        expect:
          json_at: {runs: *changes_once, files: {top: "644 ann:root new\n"}, predicted: {"updated ownership": true}, changes: {"updated ownership": true}}
          exact: true
  top_link:
    title: A symlink at the top gets the owner itself
    steps:
      - run: cat /outcomes/top_link
        expect: {json_at: {runs: *changes_once, files: {link: "ann:ops -> top"}}, exact: true}
  missing_path:
    title: The state fails if the path in enforce_ownership_on does not come to be
    steps:
      - run: cat /outcomes/missing_path
        expect:
          json_at: {"runs:first": "result False, changes True, touched True", files: {app/: "755", app/a: "644 new\n"}}
          exact: true
          contains: "missing"
  option_value:
    title: An option for tar may have its value as a word of its own
    steps:
      - run: cat /outcomes/option_value
        expect: {json_at: {"runs:first": changed, files: {app/: "755", app/a: "644 new\n"}}, exact: true}
  strip_word:
    title: --strip with its number as a word of its own is allowed for in the check of what is present
    steps:
      - run: cat /outcomes/strip_word
        expect: {json_at: {runs: *changes_once, files: {a: "644 new\n"}}, exact: true}
  source_list:
    title: The first source of a list that exists is extracted
    steps:
      - run: cat /outcomes/source_list
        expect: {json_at: {"runs:first": changed, files: {app/: "755", app/a: "644 new\n"}, "runs:second": kept}, exact: true}
  keep_source:
    title: With keep_source=False, the archive is not left in the cache
    steps:
      - run: cat /outcomes/keep_source
        expect: {json_at: {"runs:first": changed, files: {app/: "755", app/a: "644 new\n"}}, exact: true}
      - run: find /var/cache/salt -name dropped.tar -o -name app.tar | sed 's,.*/,,'
        expect: {stdout: "app.tar"}
  update_without_hash:
    title: source_hash_update does nothing without source_hash
    steps:
      - run: cat /outcomes/update_without_hash
        expect: {json_at: {runs: *changes_once, files: {app/: "755", app/a: "644 new\n"}}, exact: true}
  not_trimmed:
    title: Output that was not trimmed is not said to be
    doc: topics/releases/3008.3.md
    since: [3006.28, 3007.15, 3008.3]
    steps:
      - run: cat /outcomes/not_trimmed
        expect: {json_at: {runs: *changes_once, files: {app/: "755", app/a: "644 new\n"}}, exact: true}
      - run: jq '.comment | test("was trimmed")' /outcomes/not_trimmed
        expect: {stdout: "false"}
