title: file.serialize writes data in a format, and file.decode writes what was encoded
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
  - &changes_nothing {dry: kept, first: kept, second: kept}
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        yaml:
          file.serialize: [name: /work/yaml/f, dataset: {a: {b: [1, x]}}]
        json:
          file.serialize: [name: /work/json/f, serializer: json, dataset: {b: [true], a: null}]
        formatter:
          file.serialize: [name: /work/formatter/f, formatter: json, dataset: {a: 1}]
        both_names:
          file.serialize: [name: /work/both_names/f, formatter: json, serializer: json, dataset: {a: 1}]
        ini:
          file.serialize: [name: /work/ini/f, serializer: configparser, dataset: {main: {a: b}}]
        msgpack:
          file.serialize: [name: /work/msgpack/f, serializer: msgpack, dataset: {a: 1}]
        unknown:
          file.serialize: [name: /work/unknown/f, serializer: nonesuch, dataset: {a: 1}]
        options:
          file.serialize:
            - name: /work/options/f
            - dataset: {a: 1}
            - serializer_opts: [explicit_start: true, default_flow_style: true]
        pillar:
          file.serialize: [name: /work/pillar/f, dataset_pillar: 'app:data']
        two_datasets:
          file.serialize: [name: /work/two_datasets/f, dataset: {a: 1}, dataset_pillar: app]
        no_dataset:
          file.serialize: [name: /work/no_dataset/f]
        replaced:
          file.serialize: [name: /work/replaced/f, dataset: {a: 1}]
        hidden:
          file.serialize: [name: /work/hidden/f, dataset: {a: 1}, show_changes: false]
        permissions:
          file.serialize: [name: /work/permissions/f, dataset: {a: 1}, user: ann, group: ops, mode: '0600']
        no_parent:
          file.serialize: [name: /work/no_parent/d/f, dataset: {a: 1}]
        makedirs:
          file.serialize: [name: /work/makedirs/d/f, dataset: {a: 1}, makedirs: true]
        no_create:
          file.serialize: [name: /work/no_create/f, dataset: {a: 1}, create: false]
        no_create_existing:
          file.serialize: [name: /work/no_create_existing/f, dataset: {a: 1}, create: false]
        backup:
          file.serialize: [name: /work/backup/f, dataset: {a: 1}, backup: minion]
        encoding:
          file.serialize: [name: /work/encoding/f, dataset: {a: "\u00e9"}, encoding: latin-1]
        encoding_errors:
          file.serialize:
            - name: /work/encoding_errors/f
            - serializer: json
            - dataset: ["\u00e9"]
            - encoding: ascii
            - encoding_errors: replace
        merge:
          file.serialize: [name: /work/merge/f, serializer: json, dataset: {a: {b: 2, c: 3}}, merge_if_exists: true]
        merge_nothing:
          file.serialize: [name: /work/merge_nothing/f, dataset: {a: 1}, merge_if_exists: true]
        merge_new:
          file.serialize: [name: /work/merge_new/f, dataset: {a: 1}, merge_if_exists: true]
        merge_broken:
          file.serialize: [name: /work/merge_broken/f, serializer: json, dataset: {a: 1}, merge_if_exists: true]
        merge_options:
          file.serialize:
            - name: /work/merge_options/f
            - serializer: json
            - dataset: {a: 1}
            - merge_if_exists: true
            - deserializer_opts: [strict: false]
        accepted:
          file.serialize:
            - name: /work/accepted/f
            - dataset: {a: 1}
            - check_cmd: accept accepted 1
            - tmp_dir: /work/accepted
            - tmp_ext: .yml
        refused:
          file.serialize: [name: /work/refused/f, dataset: {a: 1}, check_cmd: accept refused 2]
        decode:
          file.decode: [name: /work/decode/f, encoded_data: bmV3Cg==]
        decode_checksum:
          file.decode: [name: /work/decode_checksum/f, encoded_data: bmV3Cg==, checksum: sha256]
        decode_binary:
          file.decode: [name: /work/decode_binary/f, encoded_data: /wD+]
        decode_pillar:
          file.decode: [name: /work/decode_pillar/f, contents_pillar: 'app:encoded']
        decode_missing:
          file.decode: [name: /work/decode_missing/f, contents_pillar: none]
        decode_both:
          file.decode: [name: /work/decode_both/f, encoded_data: bmV3Cg==, contents_pillar: 'app:encoded']
      /usr/local/bin/accept:
        content: |
          #!/bin/sh
          # accept LOG WORD FILE notes the name and the contents of the file, and wants the word in it.
          echo "$3 $(cat "$3")" >>"/tmp/$1.log"
          grep -q "$2" "$3" || { echo "no $2 in it"; echo "so it is refused" >&2; exit 3; }
        mode: 0755
      /srv/pillar/top.sls: "base: {'*': [data]}"
      /srv/pillar/data.sls: "app: {data: {word: secret}, encoded: bmV3Cg==}"
      /work/replaced/f: "a: 0\n"
      /work/hidden/f: "a: 0\n"
      /work/permissions/f: "a: 1\n"
      /work/no_create_existing/f: "a: 0\n"
      /work/backup/f: "a: 0\n"
      /work/merge/f: "{\"a\": {\"b\": 1, \"d\": 4}, \"e\": 5}"
      /work/merge_nothing/f: "{b: 2, a: 1}"
      /work/merge_broken/f: "old\n"
      /work/merge_options/f: "{\"b\": \"\t\"}"
      /work/accepted/f: "a: 0\n"
      /work/refused/f: "a: 0\n"
      /work/decode_checksum/f: "old\n"
      /work/decode_missing/f: "old\n"
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  yaml:
    title: The default format is YAML in block style
    steps:
      - run: cat /outcomes/yaml
        expect: {json_at: {runs: *changes_once, files: {f: "644 a:\n  b:\n  - 1\n  - x\n"}}, exact: true}
  json:
    title: JSON is indented and sorted
    steps:
      - run: cat /outcomes/json
        expect:
          json_at: {runs: *changes_once, files: {f: "644 {\n  \"a\": null,\n  \"b\": [\n    true\n  ]\n}\n"}}
          exact: true
  formatter:
    title: formatter is another name for serializer
    steps:
      - run: cat /outcomes/formatter
        expect: {json_at: {runs: *changes_once, files: {f: "644 {\n  \"a\": 1\n}\n"}}, exact: true}
  both_names:
    title: serializer together with formatter fails
    steps:
      - run: cat /outcomes/both_names
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: Only one of}
  ini:
    title: configparser writes sections
    steps:
      - run: cat /outcomes/ini
        expect: {json_at: {runs: *changes_once}, exact: true}
      - run: cat /work/ini/f
        expect: {stdout: "[main]\na = b"}
  msgpack:
    title: A binary format gets no newline
    steps:
      - run: cat /outcomes/msgpack
        expect: {json_at: {runs: *changes_once, files: {f: "644 \\x81\\xa1a\u0001"}}, exact: true}
  unknown:
    title: An unknown serializer fails
    steps:
      - run: cat /outcomes/unknown
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: could not be found}
  options:
    title: serializer_opts reach the serializer
    steps:
      - run: cat /outcomes/options
        expect: {json_at: {runs: *changes_once, files: {f: "644 --- {a: 1}\n"}}, exact: true}
  pillar:
    title: dataset_pillar takes the data from the pillar
    steps:
      - run: cat /outcomes/pillar
        expect: {json_at: {runs: *changes_once, files: {f: "644 word: secret\n"}}, exact: true}
  two_datasets:
    title: dataset together with dataset_pillar fails
    steps:
      - run: cat /outcomes/two_datasets
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: Only one of}
  no_dataset:
    title: A state without data fails
    steps:
      - run: cat /outcomes/no_dataset
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: Neither}
  replaced:
    title: By default other data is replaced, and the difference is reported
    steps:
      - run: cat /outcomes/replaced
        expect:
          json_at:
            runs: *changes_once
            predicted: {diff: "--- \n+++ \n@@ -1 +1 @@\n-a: 0\n+a: 1\n"}
            changes: {diff: "--- \n+++ \n@@ -1 +1 @@\n-a: 0\n+a: 1\n"}
            files: {f: "644 a: 1\n"}
          exact: true
  hidden:
    title: With show_changes off, the difference is not shown
    steps:
      - run: cat /outcomes/hidden
        expect:
          json_at:
            runs: *changes_once
            predicted: {diff: "<show_changes=False>"}
            changes: {diff: "<show_changes=False>"}
            files: {f: "644 a: 1\n"}
          exact: true
  permissions:
    title: The file gets its owner, group and mode
    steps:
      - run: cat /outcomes/permissions
        expect:
          json_at:
            runs: *changes_once
            predicted: {user: ann, group: ops, mode: "0600"}
            changes: {user: ann, group: ops, mode: "0600"}
            files: {f: "600 ann:ops a: 1\n"}
          exact: true
  no_parent:
    title: A missing parent fails by default
    steps:
      - run: cat /outcomes/no_parent
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: Parent directory not present}
  makedirs:
    title: makedirs makes the parents
    steps:
      - run: cat /outcomes/makedirs
        expect: {json_at: {runs: *changes_once, files: {d/: "755", d/f: "644 a: 1\n"}}, exact: true}
  no_create:
    title: With create off, a missing file is not made
    steps:
      - run: cat /outcomes/no_create
        expect: {json_at: {runs: *changes_nothing, files: {}}, exact: true}
  no_create_existing:
    title: With create off, an existing file is managed
    steps:
      - run: cat /outcomes/no_create_existing
        expect: {json_at: {runs: *changes_once, files: {f: "644 a: 1\n"}}, exact: true}
  backup:
    title: backup keeps the old file
    steps:
      - run: cat /outcomes/backup
        expect: {json_at: {runs: *changes_once, files: {f: "644 a: 1\n"}}, exact: true}
      - run: cat /var/cache/salt/minion/file_backup/work/backup/f_*
        expect: {stdout: "a: 0"}
  encoding:
    title: encoding chooses the bytes
    steps:
      - run: cat /outcomes/encoding
        expect: {json_at: {runs: *changes_once, files: {f: "644 a: \\xe9\n"}}, exact: true}
  encoding_errors:
    title: encoding_errors says what becomes of a character that the encoding lacks
    steps:
      - run: cat /outcomes/encoding_errors
        expect: {json_at: {runs: *changes_once, files: {f: "644 [\n  \"?\"\n]\n"}}, exact: true}
  merge:
    title: merge_if_exists merges the data into the file at every depth
    steps:
      - run: cat /outcomes/merge
        expect: {json_at: {runs: *changes_once}, exact: true}
      - run: cat /work/merge/f
        expect: {json: {a: {b: 2, c: 3, d: 4}, e: 5}, exact: true}
  merge_nothing:
    title: A file that has the data already is left as it is spelled
    steps:
      - run: cat /outcomes/merge_nothing
        expect: {json_at: {runs: *changes_nothing, files: {f: "644 {b: 2, a: 1}"}}, exact: true}
  merge_new:
    title: merge_if_exists makes a missing file
    steps:
      - run: cat /outcomes/merge_new
        expect: {json_at: {runs: *changes_once, files: {f: "644 a: 1\n"}}, exact: true}
  merge_broken:
    title: A file that cannot be read fails and stays
    steps:
      - run: cat /outcomes/merge_broken
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: Failed to deserialize}
  merge_options:
    title: deserializer_opts reach the reader of the existing file
    steps:
      - run: cat /outcomes/merge_options
        expect: {json_at: {runs: *changes_once}, exact: true}
      - run: cat /work/merge_options/f
        expect: {json: {a: 1, b: "\t"}}
  accepted:
    title: check_cmd gets the data in a file that tmp_dir and tmp_ext name
    since: 3007.0
    steps:
      - run: cat /outcomes/accepted
        expect: {json_at: {runs: *changes_once, files: {f: "644 a: 1\n"}}, exact: true}
      - run: cat /tmp/accepted.log
        expect: {matches: "\\A/work/accepted/[^/ ]+\\.yml a: 1\\n\\z"}
  refused:
    title: If check_cmd fails, the file stays
    since: 3007.0
    steps:
      - run: cat /outcomes/refused
        expect: {json_at: {"runs:first": failed, files: {f: "644 a: 0\n"}}, exact: true, contains: no 2 in it}
  decode:
    title: file.decode writes a new file and reports its MD5 sum
    steps:
      - run: cat /outcomes/decode
        expect:
          json_at:
            runs: *changes_once
            changes: {old: null, new: "9cd599a3523898e6a12e13ec787da50a"}
            files: {f: "644 new\n"}
          exact: true
  decode_checksum:
    title: file.decode replaces a file and reports the sums that checksum names
    steps:
      - run: cat /outcomes/decode_checksum
        expect:
          json_at:
            runs: *changes_once
            changes:
              old: "01d09d19c2139a46aebfb577780d123d7396e97201bc7ead210a2ebff8239dee"
              new: "7aa7a5359173d05b63cfd682e3c38487f3cb4f7f1d60659fe59fab1505977d4c"
            files: {f: "644 new\n"}
          exact: true
  decode_binary:
    title: file.decode writes binary data
    steps:
      - run: cat /outcomes/decode_binary
        expect: {json_at: {runs: *changes_once, files: {f: "644 \\xff\u0000\\xfe"}}, exact: true}
  decode_pillar:
    title: file.decode takes the data from the pillar
    steps:
      - run: cat /outcomes/decode_pillar
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  decode_missing:
    title: file.decode fails for a missing pillar key
    steps:
      - run: cat /outcomes/decode_missing
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: Pillar data not found}
  decode_both:
    title: file.decode refuses two sources of data
    steps:
      - run: cat /outcomes/decode_both
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: Specify only one}
