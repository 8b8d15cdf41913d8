title: file.recurse copies, links and cleans only what it is told to
doc: ref/states/all/salt.states.file.rst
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
        include_glob:
          file.recurse: [name: /work/include_glob, source: salt://words, include_pat: 'hello*']
        include_regex:
          file.recurse: [name: /work/include_regex, source: salt://words, include_pat: 'E@hello']
        include_list:
          file.recurse: [name: /work/include_list, source: salt://words, include_pat: [hello1, bye]]
        exclude_glob:
          file.recurse: [name: /work/exclude_glob, source: salt://words, exclude_pat: 'hello*']
        exclude_regex:
          file.recurse: [name: /work/exclude_regex, source: salt://words, exclude_pat: 'E@(1)|(other)']
        exclude_list:
          file.recurse: [name: /work/exclude_list, source: salt://words, exclude_pat: [hello1, bye]]
        include_and_exclude:
          file.recurse:
            - name: /work/include_and_exclude
            - source: salt://words
            - include_pat: 'hello*'
            - exclude_pat: '*2'
        exclude_path:
          file.recurse: [name: /work/exclude_path, source: salt://deep, exclude_pat: 's/t/*']
        depth_zero:
          file.recurse: [name: /work/depth_zero, source: salt://deep, maxdepth: 0]
        depth_one:
          file.recurse: [name: /work/depth_one, source: salt://deep, maxdepth: 1]
        clean:
          file.recurse: [name: /work/clean, source: salt://deep, clean: true]
        clean_excluded:
          file.recurse: [name: /work/clean_excluded, source: salt://one, clean: true, exclude_pat: '*.log']
        clean_required:
          file.recurse:
            - name: /work/clean_required
            - source: salt://one
            - clean: true
            - require: [file: clean_required-own]
        clean_required-own:
          file.managed: [name: /work/clean_required/own, replace: false]
        clean_folder_to_file:
          file.recurse: [name: /work/clean_folder_to_file, source: salt://one, clean: true]
        # This tree has one level. With two, Salt crashes in some runs, by the order of a Python set.
        clean_file_to_folder:
          file.recurse: [name: /work/clean_file_to_folder, source: salt://shallow, clean: true]
        folder_stays:
          file.recurse: [name: /work/folder_stays, source: salt://one]
        links_followed:
          file.recurse: [name: /work/links_followed, source: salt://linked]
        links_kept:
          file.recurse:
            - name: /work/links_kept
            - source: salt://linked
            - keep_symlinks: true
            - clean: true
            - user: ann
            - group: ops
        folder_link_kept:
          file.recurse: [name: /work/folder_link_kept, source: salt://linked_folder, keep_symlinks: true]
        link_blocked:
          file.recurse: [name: /work/link_blocked, source: salt://linked, keep_symlinks: true]
        link_forced:
          file.recurse: [name: /work/link_forced, source: salt://linked, keep_symlinks: true, force_symlinks: true]
      /srv/salt/words/hello1: x
      /srv/salt/words/hello2: x
      /srv/salt/words/otherhello: x
      /srv/salt/words/bye: x
      /srv/salt/deep/a: x
      /srv/salt/deep/s/b: x
      /srv/salt/deep/s/t/c: x
      /srv/salt/one/f: x
      /srv/salt/linked/real: x
      /srv/salt/linked_folder/real/a: x
      /work/clean/a: x
      /work/clean/s/b: x
      /work/clean/s/t/c: x
      /work/clean/s/stray: "old\n"
      /work/clean_excluded/a.log: x
      /work/clean_excluded/stray: "old\n"
      /work/clean_required/own: x
      /work/clean_required/stray: "old\n"
      /srv/salt/shallow/s/b: x
      /work/clean_folder_to_file/f/a: "old\n"
      /work/clean_file_to_folder/s: "old\n"
      /work/folder_stays/f/a: "old\n"
      /work/link_blocked/real: x
      /work/link_blocked/link: "old\n"
      /work/link_forced/real: x
      /work/link_forced/link: "old\n"
    prepare:
      - ln -s real /srv/salt/linked/link
      - ln -s real /srv/salt/linked_folder/link
      - mkdir -p /work/clean/gone
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  include_glob:
    title: include_pat takes only what matches a glob
    steps:
      - run: cat /outcomes/include_glob
        expect: {json_at: {runs: *changes_once, files: {hello1: "644 x", hello2: "644 x"}}, exact: true}
  include_regex:
    title: include_pat takes what a regular expression finds anywhere
    steps:
      - run: cat /outcomes/include_regex
        expect:
          json_at: {runs: *changes_once, files: {hello1: "644 x", hello2: "644 x", otherhello: "644 x"}}
          exact: true
  include_list:
    title: include_pat may be a list
    steps:
      - run: cat /outcomes/include_list
        expect: {json_at: {runs: *changes_once, files: {hello1: "644 x", bye: "644 x"}}, exact: true}
  exclude_glob:
    title: exclude_pat leaves out what matches a glob
    steps:
      - run: cat /outcomes/exclude_glob
        expect: {json_at: {runs: *changes_once, files: {otherhello: "644 x", bye: "644 x"}}, exact: true}
  exclude_regex:
    title: exclude_pat leaves out what a regular expression finds
    steps:
      - run: cat /outcomes/exclude_regex
        expect: {json_at: {runs: *changes_once, files: {hello2: "644 x", bye: "644 x"}}, exact: true}
  exclude_list:
    title: exclude_pat may be a list
    steps:
      - run: cat /outcomes/exclude_list
        expect: {json_at: {runs: *changes_once, files: {hello2: "644 x", otherhello: "644 x"}}, exact: true}
  include_and_exclude:
    title: exclude_pat narrows what include_pat takes
    steps:
      - run: cat /outcomes/include_and_exclude
        expect: {json_at: {runs: *changes_once, files: {hello1: "644 x"}}, exact: true}
  exclude_path:
    title: A pattern is matched against the path below the source
    steps:
      - run: cat /outcomes/exclude_path
        expect: {json_at: {runs: *changes_once, files: {a: "644 x", s/: "755", s/b: "644 x"}}, exact: true}
  depth_zero:
    title: A maxdepth of 0 takes only the files at the top
    steps:
      - run: cat /outcomes/depth_zero
        expect: {json_at: {runs: *changes_once, files: {a: "644 x"}}, exact: true}
  depth_one:
    title: A maxdepth of 1 takes one level of folders too
    steps:
      - run: cat /outcomes/depth_one
        expect: {json_at: {runs: *changes_once, files: {a: "644 x", s/: "755", s/b: "644 x"}}, exact: true}
  clean:
    title: clean removes and reports what the source lacks, at any depth
    steps:
      - run: cat /outcomes/clean
        expect:
          json_at: {runs: *changes_once, files: {a: "644 x", s/: "755", s/b: "644 x", s/t/: "755", s/t/c: "644 x"}}
          exact: true
      - run: jq '.changes.removed | sort' /outcomes/clean
        expect: {json: [/work/clean/gone, /work/clean/s/stray]}
  clean_excluded:
    title: clean leaves what matches exclude_pat
    steps:
      - run: cat /outcomes/clean_excluded
        expect: {json_at: {runs: *changes_once, files: {f: "644 x", a.log: "644 x"}}, exact: true}
  clean_required:
    title: clean leaves the file of a required state
    steps:
      - run: cat /outcomes/clean_required
        expect: {json_at: {runs: *changes_once, files: {f: "644 x", own: "644 x"}}, exact: true}
  clean_folder_to_file:
    title: clean lets a file replace a folder
    steps:
      - run: cat /outcomes/clean_folder_to_file
        expect: {json_at: {runs: *changes_once, files: {f: "644 x"}}, exact: true}
  clean_file_to_folder:
    title: clean lets a folder replace a file
    steps:
      - run: cat /outcomes/clean_file_to_folder
        expect:
          json_at:
            "runs:first": changed
            "runs:second": kept
            files: {s/: "755", s/b: "644 x"}
          exact: true
  folder_stays:
    title: Without clean, a folder in the place of a file fails and stays
    steps:
      - run: cat /outcomes/folder_stays
        expect:
          json_at: {"runs:first": failed, files: {f/: "755", f/a: "644 old\n"}}
          exact: true
          contains: is a directory
  links_followed:
    title: By default a link arrives as a copy of its target
    steps:
      - run: cat /outcomes/links_followed
        expect: {json_at: {runs: *changes_once, files: {real: "644 x", link: "644 x"}}, exact: true}
  links_kept:
    title: With keep_symlinks, a link arrives as a link with the owner, and clean leaves it
    steps:
      - run: cat /outcomes/links_kept
        expect: {json_at: {runs: *changes_once, files: {real: "644 ann:ops x", link: "ann:ops -> real"}}, exact: true}
  folder_link_kept:
    title: With keep_symlinks, a link to a folder arrives as a link
    steps:
      - run: cat /outcomes/folder_link_kept
        expect: {json_at: {runs: *changes_once, files: {real/: "755", real/a: "644 x", link: "-> real"}}, exact: true}
  link_blocked:
    title: A file in the place of a link fails and stays
    steps:
      - run: cat /outcomes/link_blocked
        expect:
          json_at: {"runs:first": failed, files: {real: "644 x", link: "644 old\n"}}
          exact: true
          contains: File exists where the symlink
  link_forced:
    title: force_symlinks replaces such a file
    steps:
      - run: cat /outcomes/link_forced
        expect: {json_at: {runs: *changes_once, files: {real: "644 x", link: "-> real"}}, exact: true}
