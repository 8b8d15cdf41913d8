title: file.comment, file.uncomment and file.keyvalue switch and set single settings
doc: ref/states/all/salt.states.file.rst
defaults: package
x-sample: &sample "a=1\nab=yes\n#c=3\n"
x-repeated: &repeated "a=1\nb=1\na=2\na=3\n#a=4\n"
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/outcome: tools/edited.sh
    files:
      /srv/sample: *sample
      /work/uncomment_char: ";c=3\n#c=4\n"
      /work/uncomment_many: "#c=3\n#d=4\n#c=5\n"
      /work/owned: {content: *sample, mode: 0640, owner: "ann:ann"}
      /work/once: *repeated
      /work/twice: *repeated
      /work/every: *repeated
      /work/never: *repeated
      /work/sshd: "# PermitRootLogin yes\nPort 22\n"
      /srv/salt/edits.sls: |
        /work/comment: {file.comment: [regex: ^a]}
        /work/comment_anchored: {file.comment: [regex: '^a.?=.$']}
        /work/comment_char: {file.comment: [regex: ^a=, char: ;, backup: .orig]}
        /work/comment_no_backup: {file.comment: [regex: ^a=, backup: false]}
        /work/commented: {file.comment: [regex: ^c=]}
        /work/comment_none: {file.comment: [regex: ^z]}
        /work/comment_ignored: {file.comment: [regex: ^z, ignore_missing: true]}
        /work/absent_comment: {file.comment: [regex: ^a]}
        /work/owned: {file.comment: [regex: ^a]}

        /work/uncomment: {file.uncomment: [regex: c=]}
        /work/uncomment_many: {file.uncomment: [regex: ^c=, backup: false]}
        /work/uncomment_char: {file.uncomment: [regex: c=, char: ;, backup: .orig]}
        /work/uncommented: {file.uncomment: [regex: a=]}
        /work/uncomment_none: {file.uncomment: [regex: z=]}
        /work/absent_uncomment: {file.uncomment: [regex: a]}

        /work/key: {file.keyvalue: [key: a, value: two]}
        /work/keys: {file.keyvalue: [key_values: {a: 2, ab: 'no'}]}
        /work/right: {file.keyvalue: [key: a, value: 1]}
        /work/neither: {file.keyvalue: [key: a]}
        /work/not_found: {file.keyvalue: [key: c, value: 4]}
        /work/append: {file.keyvalue: [key_values: {a: 2, z: 9}, append_if_not_found: true]}
        /work/prepend: {file.keyvalue: [key_values: {a: 2, z: 9}, prepend_if_not_found: true]}
        /work/append_wins: {file.keyvalue: [key: z, value: 9, append_if_not_found: true, prepend_if_not_found: true]}
        /work/separator: {file.keyvalue: [key: a, value: 2, separator: ': ', append_if_not_found: true]}
        /work/once: {file.keyvalue: [key: a, value: 9]}
        /work/twice: {file.keyvalue: [key: a, value: 9, count: 2]}
        /work/every: {file.keyvalue: [key: a, value: 9, count: -1, uncomment: '#']}
        /work/never: {file.keyvalue: [key: a, value: 1, count: 0]}
        /work/revive: {file.keyvalue: [key: c, value: 3, uncomment: '#']}
        /work/sshd:
          file.keyvalue: [key_values: {permitrootlogin: 'no', LoginGraceTime: 1m}, separator: ' ', uncomment: ' #',
            key_ignore_case: true, append_if_not_found: true]
        /work/key_case: {file.keyvalue: [key: AB, value: 'no']}
        /work/any_key_case: {file.keyvalue: [key: AB, value: 'no', key_ignore_case: true]}
        /work/value_case: {file.keyvalue: [key: ab, value: 'YES']}
        /work/any_value_case: {file.keyvalue: [key: ab, value: 'YES', value_ignore_case: true]}
        /work/hidden: {file.keyvalue: [key: a, value: secret, show_changes: false]}
        /work/absent: {file.keyvalue: [key: a, value: 1, append_if_not_found: true]}
        /work/absent_ignored: {file.keyvalue: [key: a, value: 1, ignore_if_missing: true]}
        {% if grains.saltversioninfo >= [3007] %}
        /work/absent_created: {file.keyvalue: [key: a, value: 1, create_if_missing: true]}
        {% endif %}
        {% if grains.saltversioninfo >= [3008] %}
        /work/prune: {file.keyvalue: [key: ab, value: 'yes', prune: true]}
        {% endif %}
    prepare:
      # Each file starts as the sample, unless it is given above or its name begins with `absent`.
      - mkdir -p /work; grep -oP '^/work/(?!absent)\w+' /srv/salt/edits.sls | xargs -n1 cp -n /srv/sample
setup:
  - run: |
      apply() { salt-call --local state.apply edits "$@" --out=json | jq '.local | map({(.__id__): .}) | add'; }
      list() { find /work -printf '%p %m %u:%g %s %T@\n' | sort; }
      list >/tmp/before.txt
      apply test=True >/tmp/dry.json; list >/tmp/after-dry.txt
      apply >/tmp/first.json; list >/tmp/after-first.txt
      apply >/tmp/second.json; list >/tmp/after-second.txt
    timeout: 300
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run touches no file
    steps:
      - run: outcome key
        expect: {json: {runs: pending changed unchanged}}
      - run: diff /tmp/before.txt /tmp/after-dry.txt
  comment:
    title: file.comment comments out every matching line, once, and reports a diff
    steps:
      - run: outcome comment
        expect: {json: {runs: pending changed unchanged, text: "#a=1\n#ab=yes\n#c=3\n"}}
      - run: outcome comment_anchored
        expect: {json: {runs: pending changed unchanged, text: "#a=1\nab=yes\n#c=3\n"}}
      - run: outcome comment_anchored | jq -r .first.changes.diff | grep '^[-+][#a]'
        expect: {stdout: "-a=1\n+#a=1"}
  comment_char:
    title: file.comment uses the character that char gives
    steps:
      - run: outcome comment_char
        expect: {json: {runs: pending changed unchanged, text: ";a=1\nab=yes\n#c=3\n"}}
  comment_backup:
    title: file.comment keeps the old text in a .bak file, under the suffix that backup gives, or not at all
    steps:
      - run: outcome comment_no_backup
        expect: {json: {runs: pending changed unchanged}}
      - run: cd /work; cmp /srv/sample comment.bak && cmp /srv/sample comment_char.orig && echo comment_char* comment_no_backup*
        expect: {stdout: "comment_char comment_char.orig comment_no_backup"}
  commented:
    title: A line that is already a comment is left alone
    steps:
      - run: outcome commented
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
  comment_no_match:
    title: file.comment fails if nothing matches, unless ignore_missing is set
    steps:
      - run: outcome comment_none
        expect: {json: {runs: failed failed failed, text: *sample}}
      - run: outcome comment_ignored
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
  comment_owner_and_mode:
    title: A commented file keeps its owner and mode
    steps:
      - run: outcome owned
        expect: {json: {runs: pending changed unchanged}}
      - run: stat -c '%a %U:%G' /work/owned
        expect: {stdout: "640 ann:ann"}
  uncomment:
    title: file.uncomment uncomments every matching line, with or without a leading ^ in the pattern
    steps:
      - run: outcome uncomment
        expect: {json: {runs: pending changed unchanged, text: "a=1\nab=yes\nc=3\n"}}
      - run: outcome uncomment_many
        expect: {json: {runs: pending changed unchanged, text: "c=3\n#d=4\nc=5\n"}}
  uncomment_char:
    title: file.uncomment removes only the character that char gives
    steps:
      - run: outcome uncomment_char
        expect: {json: {runs: pending changed unchanged, text: "c=3\n#c=4\n"}}
  uncomment_backup:
    title: file.uncomment keeps the old text in a .bak file, under the suffix that backup gives, or not at all
    steps:
      - run: cd /work; cmp /srv/sample uncomment.bak && echo uncomment_char* uncomment_many*
        expect: {stdout: "uncomment_char uncomment_char.orig uncomment_many"}
  uncommented:
    title: file.uncomment leaves an active line alone, and fails if nothing matches
    steps:
      - run: outcome uncommented
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
      - run: outcome uncomment_none
        expect: {json: {runs: failed failed failed, text: *sample}}
  comment_missing_file:
    title: file.comment and file.uncomment fail on a missing file
    steps:
      - run: outcome absent_comment
        expect: {json: {runs: failed failed failed}}
      - run: outcome absent_uncomment
        expect: {json: {runs: failed failed failed}}
  key_and_value:
    title: file.keyvalue sets that key only, and reports a diff
    steps:
      - run: outcome key
        expect:
          json: {runs: pending changed unchanged,
            text: "a=two\nab=yes\n#c=3\n", dry: {changes: {diff: "- a=1\n+ a=two\n"}}, first: {changes: {diff: "- a=1\n+ a=two\n"}}}
  key_values:
    title: key_values sets several keys
    steps:
      - run: outcome keys
        expect: {json: {runs: pending changed unchanged, text: "a=2\nab=no\n#c=3\n"}}
  value_right:
    title: A value that is right is left alone
    steps:
      - run: outcome right
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
  key_arguments:
    title: Either key and value or key_values must be given
    steps:
      - run: outcome neither
        expect: {json: {runs: failed failed failed, text: *sample}}
  key_not_found:
    title: By default a missing key is not added, and a comment is left alone
    steps:
      - run: outcome not_found
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
  key_added:
    title: A missing key is appended or prepended on request, and appended if both are asked for
    steps:
      - run: outcome append
        expect: {json: {runs: pending changed unchanged, text: "a=2\nab=yes\n#c=3\nz=9\n"}}
      - run: outcome prepend
        expect: {json: {runs: pending changed unchanged, text: "z=9\na=2\nab=yes\n#c=3\n"}}
      - run: outcome append_wins
        expect: {json: {runs: pending changed unchanged, text: "a=1\nab=yes\n#c=3\nz=9\n"}}
  separator:
    title: Keys are found and written with the separator that is given
    steps:
      - run: outcome separator
        expect: {json: {runs: pending changed unchanged, text: "a=1\nab=yes\n#c=3\na: 2\n"}}
  count:
    title: count lines of a key are set, one by default, and the further ones removed
    steps:
      - run: outcome once
        expect: {json: {runs: pending changed unchanged, text: "a=9\nb=1\n#a=4\n"}}
      - run: outcome twice
        expect: {json: {runs: pending changed unchanged, text: "a=9\nb=1\na=9\n#a=4\n"}}
  count_all_or_none:
    title: A count of -1 sets every active line of the key, and 0 removes them all
    steps:
      - run: outcome every
        expect: {json: {runs: pending changed unchanged, text: "a=9\nb=1\na=9\na=9\n#a=4\n"}}
      - run: outcome never
        expect: {json: {runs: pending changed unchanged, text: "b=1\n#a=4\n"}}
  key_uncomment:
    title: uncomment is a set of characters that are stripped to bring a key back
    steps:
      - run: outcome revive
        expect: {json: {runs: pending changed unchanged, text: "a=1\nab=yes\nc=3\n"}}
      - run: outcome sshd
        expect: {json: {runs: pending changed unchanged, text: "PermitRootLogin no\nPort 22\nLoginGraceTime 1m\n"}}
  key_ignore_case:
    title: A key's case matters unless key_ignore_case is set, and the file's spelling stays
    steps:
      - run: outcome key_case
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
      - run: outcome any_key_case
        expect: {json: {runs: pending changed unchanged, text: "a=1\nab=no\n#c=3\n"}}
  value_ignore_case:
    title: A value's case matters unless value_ignore_case is set
    steps:
      - run: outcome value_case
        expect: {json: {runs: pending changed unchanged, text: "a=1\nab=YES\n#c=3\n"}}
      - run: outcome any_value_case
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
  key_show_changes:
    title: With show_changes off the report has no text of the file
    steps:
      - run: outcome hidden
        expect: {json: {text: "a=secret\nab=yes\n#c=3\n", dry: {result: null}, first: {result: true}}}
      - run: outcome hidden | jq .dry,.first
        expect: {lacks: secret}
  key_missing_file:
    title: A missing file is a failure, unless ignore_if_missing is set, and is not created
    steps:
      - run: outcome absent
        expect: {json: {runs: failed failed failed}}
      - run: outcome absent_ignored
        expect: {json: {runs: unchanged unchanged unchanged}}
      - run: test ! -e /work/absent -a ! -e /work/absent_ignored
  create_if_missing:
    title: create_if_missing makes the file with the key
    since: 3007.0
    steps:
      - run: outcome absent_created
        expect: {json: {runs: pending changed unchanged, text: "a=1\n"}}
  prune:
    title: prune removes the lines of other keys
    since: 3008.0
    steps:
      - run: outcome prune
        expect: {json: {runs: pending changed unchanged, text: "ab=yes\n"}}
