title: file.directory enforces permissions below a folder, and cleans it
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
        all:
          file.directory:
            - name: /work/all/d
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
            - recurse: [user, group, mode]
        user:
          file.directory:
            - name: /work/user/d
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
            - recurse: [user]
        group:
          file.directory:
            - name: /work/group/d
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
            - recurse: [group]
        mode:
          file.directory:
            - name: /work/mode/d
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
            - recurse: [mode]
        one_mode:
          file.directory: [name: /work/one_mode/d, mode: '0700', recurse: [mode]]
        deep_drift:
          file.directory: [name: /work/deep_drift/d, user: root, recurse: [user]]
        ignore_files:
          file.directory:
            - name: /work/ignore_files/d
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
            - recurse: [user, group, mode, ignore_files]
        ignore_dirs:
          file.directory:
            - name: /work/ignore_dirs/d
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
            - recurse: [user, group, mode, ignore_dirs]
        ignore_both:
          file.directory: [name: /work/ignore_both/d, recurse: [mode, ignore_files, ignore_dirs]]
        unknown_word:
          file.directory: [name: /work/unknown_word/d, recurse: [colour]]
        silent:
          file.directory:
            - name: /work/silent/d
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
            - recurse: [user, group, mode, silent]
        children_only:
          file.directory:
            - name: /work/children_only/d
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
            - recurse: [user, group, mode]
            - children_only: true
        max_depth:
          file.directory: [name: /work/max_depth/d, file_mode: '0600', recurse: [mode], max_depth: 1]
        depth_and_clean:
          file.directory: [name: /work/depth_and_clean/d, max_depth: 1, clean: true]
        link_not_followed:
          file.directory:
            - name: /work/link_not_followed/d
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
            - recurse: [user, group, mode]
        link_followed:
          file.directory:
            - name: /work/link_followed/d
            - user: ann
            - group: ops
            - dir_mode: '0750'
            - file_mode: '0640'
            - recurse: [user, group, mode]
            - follow_symlinks: true
        clean:
          file.directory: [name: /work/clean/d, clean: true]
        required:
          file.directory:
            - name: /work/required/d
            - clean: true
            - require: [file: required-id, file: /work/required/d/sub/b]
        required-id:
          file.exists: [name: /work/required/d/a]
        required-name:
          file.managed: [name: /work/required/d/sub/b, replace: false]
        required_in-kept:
          file.managed: [name: /work/required_in/d/a, replace: false, require_in: [file: required_in]]
        required_in-lost:
          file.managed: [name: /work/required_in/d/stray, create: false, replace: false]
        required_in:
          file.directory: [name: /work/required_in/d, clean: true]
        required_folder:
          file.directory: [name: /work/required_folder/d, clean: true, require: [file: required_folder-sub]]
        required_folder-sub:
          file.directory: [name: /work/required_folder/d/sub]
        required_recurse:
          file.directory: [name: /work/required_recurse/d, clean: true, require: [file: required_recurse-tree]]
        required_recurse-tree:
          file.recurse: [name: /work/required_recurse/d/sub, source: salt://tree]
        exclude_glob:
          file.directory: [name: /work/exclude_glob/d, clean: true, exclude_pat: '*.keep']
        exclude_regex:
          file.directory: [name: /work/exclude_regex/d, clean: true, exclude_pat: 'E@ke+p']
      /srv/salt/tree/a: x
      /work/all/d/a: x
      /work/all/d/sub/b: x
      /work/user/d/a: x
      /work/user/d/sub/b: x
      /work/group/d/a: x
      /work/group/d/sub/b: x
      /work/mode/d/a: x
      /work/mode/d/sub/b: x
      /work/one_mode/d/a: x
      /work/one_mode/d/sub/b: x
      /work/deep_drift/d/a: x
      /work/deep_drift/d/sub/b: {content: x, owner: "ann:root"}
      /work/ignore_files/d/a: x
      /work/ignore_files/d/sub/b: x
      /work/ignore_dirs/d/a: x
      /work/ignore_dirs/d/sub/b: x
      /work/silent/d/a: x
      /work/silent/d/sub/b: x
      /work/children_only/d/a: x
      /work/children_only/d/sub/b: x
      /work/max_depth/d/a: x
      /work/max_depth/d/s/t/c: x
      /work/depth_and_clean/d/a: "old\n"
      /work/link_not_followed/outside: "old\n"
      /work/link_followed/outside: "old\n"
      /work/clean/d/a: x
      /work/clean/d/sub/b: x
      /work/clean/d/.hidden: "old\n"
      /work/clean/outside/a: x
      /work/required/d/a: x
      /work/required/d/sub/b: x
      /work/required/d/stray: "old\n"
      /work/required/d/sub/stray: "old\n"
      /work/required_in/d/a: x
      /work/required_in/d/stray: "old\n"
      /work/required_folder/d/a: "old\n"
      /work/required_folder/d/sub/deep/b: x
      /work/required_recurse/d/sub/a: x
      /work/required_recurse/d/sub/stray: "old\n"
      /work/exclude_glob/d/a.keep: x
      /work/exclude_glob/d/keep.b: x
      /work/exclude_glob/d/other: x
      /work/exclude_regex/d/a.keep: x
      /work/exclude_regex/d/keep.b: x
      /work/exclude_regex/d/other: x
    prepare:
      - mkdir -p /work/ignore_both/d /work/unknown_word/d /work/link_not_followed/d /work/link_followed/d
      - ln -s ../outside /work/link_not_followed/d/link
      - ln -s ../outside /work/link_followed/d/link
      - ln -s ../outside /work/clean/d/link
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  all:
    title: recurse enforces the owner, the group and both modes
    steps:
      - run: cat /outcomes/all
        expect:
          json_at:
            runs: *changes_once
            predicted:
              /work/all/d: {user: ann, group: ops, mode: "0750"}
              /work/all/d/sub: {user: ann, group: ops, mode: "0750"}
              /work/all/d/a: {user: ann, group: ops, mode: "0640"}
              /work/all/d/sub/b: {user: ann, group: ops, mode: "0640"}
            files: {d/: "750 ann:ops", d/a: "640 ann:ops x", d/sub/: "750 ann:ops", d/sub/b: "640 ann:ops x"}
          exact: true
  user:
    title: recurse with user leaves groups and modes below the folder
    steps:
      - run: cat /outcomes/user
        expect:
          json_at:
            runs: *changes_once
            files: {d/: "750 ann:ops", d/a: "644 ann:root x", d/sub/: "755 ann:root", d/sub/b: "644 ann:root x"}
          exact: true
  group:
    title: recurse with group leaves owners and modes below the folder
    steps:
      - run: cat /outcomes/group
        expect:
          json_at:
            runs: *changes_once
            files: {d/: "750 ann:ops", d/a: "644 root:ops x", d/sub/: "755 root:ops", d/sub/b: "644 root:ops x"}
          exact: true
  mode:
    title: recurse with mode leaves owners and groups below the folder
    steps:
      - run: cat /outcomes/mode
        expect:
          json_at: {runs: *changes_once, files: {d/: "750 ann:ops", d/a: "640 x", d/sub/: "750", d/sub/b: "640 x"}}
          exact: true
  one_mode:
    title: file_mode defaults to dir_mode
    steps:
      - run: cat /outcomes/one_mode
        expect:
          json_at: {runs: *changes_once, files: {d/: "700", d/a: "700 x", d/sub/: "700", d/sub/b: "700 x"}}
          exact: true
  deep_drift:
    title: A single wrong file deep in the tree is found
    steps:
      - run: cat /outcomes/deep_drift
        expect:
          json_at:
            runs: *changes_once
            predicted: {/work/deep_drift/d/sub/b: {user: root}}
            files: {d/: "755", d/a: "644 x", d/sub/: "755", d/sub/b: "644 x"}
          exact: true
  ignore_files:
    title: ignore_files leaves the files
    steps:
      - run: cat /outcomes/ignore_files
        expect:
          json_at:
            runs: *changes_once
            files: {d/: "750 ann:ops", d/a: "644 x", d/sub/: "750 ann:ops", d/sub/b: "644 x"}
          exact: true
  ignore_dirs:
    title: ignore_dirs leaves the folders below
    steps:
      - run: cat /outcomes/ignore_dirs
        expect:
          json_at:
            runs: *changes_once
            files: {d/: "750 ann:ops", d/a: "640 ann:ops x", d/sub/: "755", d/sub/b: "640 ann:ops x"}
          exact: true
  ignore_both:
    title: ignore_files together with ignore_dirs fails
    steps:
      - run: cat /outcomes/ignore_both
        expect: {json_at: {"runs:first": failed}, exact: true, contains: at the same time}
  unknown_word:
    title: An unknown word in recurse fails
    steps:
      - run: cat /outcomes/unknown_word
        expect: {json_at: {"runs:first": failed}, exact: true, contains: limited to}
  silent:
    title: silent does the work and names no single file
    steps:
      - run: cat /outcomes/silent
        expect:
          json_at:
            runs: *changes_once
            files: {d/: "750 ann:ops", d/a: "640 ann:ops x", d/sub/: "750 ann:ops", d/sub/b: "640 ann:ops x"}
          exact: true
      - run: jq .changes /outcomes/silent
        expect: {contains: Changes silenced, lacks: /work/silent/d/}
  children_only:
    title: children_only leaves the folder itself
    steps:
      - run: cat /outcomes/children_only
        expect:
          json_at:
            runs: *changes_once
            files: {d/: "755", d/a: "640 ann:ops x", d/sub/: "750 ann:ops", d/sub/b: "640 ann:ops x"}
          exact: true
  max_depth:
    title: max_depth keeps the recursion from deeper files
    steps:
      - run: cat /outcomes/max_depth
        expect: {json_at: {runs: *changes_once, "files:d/a": "600 x", "files:d/s/t/c": "644 x"}, exact: true}
  depth_and_clean:
    title: max_depth together with clean fails
    steps:
      - run: cat /outcomes/depth_and_clean
        expect:
          json_at: {"runs:first": failed, files: {d/: "755", d/a: "644 old\n"}}
          exact: true
          contains: both max_depth and clean
  link_not_followed:
    title: By default recursion does not go through a link
    steps:
      - run: cat /outcomes/link_not_followed
        expect:
          json_at:
            runs: *changes_once
            files: {outside: "644 old\n", d/: "750 ann:ops", d/link: "ann:ops -> ../outside"}
          exact: true
  link_followed:
    title: With follow_symlinks, recursion changes the file behind a link
    steps:
      - run: cat /outcomes/link_followed
        expect:
          json_at:
            runs: *changes_once
            files: {outside: "640 ann:ops old\n", d/: "750 ann:ops", d/link: "-> ../outside"}
          exact: true
  clean:
    title: clean empties the folder, and does not go through links
    steps:
      - run: cat /outcomes/clean
        expect: {json_at: {runs: *changes_once, files: {d/: "755", outside/: "755", outside/a: "644 x"}}, exact: true}
      - run: jq -c '[(.predicted | keys), (.changes.removed | sort)] | map(map(ltrimstr("/work/clean/d/")) - ["sub/b"]) | unique' /outcomes/clean
        expect: {stdout: "[[\".hidden\",\"a\",\"link\",\"sub\"]]"}
  required:
    title: clean keeps the files of states that it requires, by ID or by name
    steps:
      - run: cat /outcomes/required
        expect:
          json_at: {"runs:second": kept, files: {d/: "755", d/a: "644 x", d/sub/: "755", d/sub/b: "644 x"}}
          exact: true
  required_in:
    title: clean keeps the file of a state with require_in, and not of one without
    steps:
      - run: cat /outcomes/required_in
        expect: {json_at: {runs: *changes_once, files: {d/: "755", d/a: "644 x"}}, exact: true}
  required_folder:
    title: clean keeps all that is in a required folder
    steps:
      - run: cat /outcomes/required_folder
        expect:
          json_at: {runs: *changes_once, files: {d/: "755", d/sub/: "755", d/sub/deep/: "755", d/sub/deep/b: "644 x"}}
          exact: true
  required_recurse:
    title: clean keeps only what a required file.recurse brings
    steps:
      - run: cat /outcomes/required_recurse
        expect: {json_at: {runs: *changes_once, files: {d/: "755", d/sub/: "755", d/sub/a: "644 x"}}, exact: true}
  exclude_glob:
    title: exclude_pat saves what matches a glob from clean
    steps:
      - run: cat /outcomes/exclude_glob
        expect: {json_at: {runs: *changes_once, files: {d/: "755", d/a.keep: "644 x"}}, exact: true}
  exclude_regex:
    title: exclude_pat saves what matches a regular expression
    steps:
      - run: cat /outcomes/exclude_regex
        expect: {json_at: {runs: *changes_once, files: {d/: "755", d/a.keep: "644 x", d/keep.b: "644 x"}}, exact: true}
