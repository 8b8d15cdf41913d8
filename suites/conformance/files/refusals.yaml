title: File and archive states refuse wrong arguments, and then change nothing
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &refused {dry: failed, first: failed}
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        hardlink_user:
          file.hardlink: [name: /work/hardlink_user/l, target: /work/hardlink_user/f, user: nonesuch, group: root]
        hardlink_group:
          file.hardlink: [name: /work/hardlink_group/l, target: /work/hardlink_group/f, group: nonesuch]
        hardlink_name:
          file.hardlink: [name: relative, target: /srv/app.tar]
        hardlink_target:
          file.hardlink: [name: /work/hardlink_target/l, target: f]
        hardlink_to_folder:
          file.hardlink: [name: /work/hardlink_to_folder/d, target: /work/hardlink_to_folder/f]
        symlink_group:
          file.symlink: [name: /work/symlink_group/l, target: f, group: nonesuch]
        symlink_name:
          file.symlink: [name: relative, target: f]
        tidied_name:
          file.tidied: [name: work/tidied_name]
        keyvalue_both:
          file.keyvalue: [name: /work/keyvalue_both/f, key: a, value: b, key_values: {c: d}, append_if_not_found: true]
        keyvalue_folder:
          file.keyvalue: [name: /work/keyvalue_folder/d, key: a, value: b]
        chr_over_file:
          file.mknod: [name: /work/chr_over_file/f, ntype: c, major: 240, minor: 1]
        blk_over_file:
          file.mknod: [name: /work/blk_over_file/f, ntype: b, major: 240, minor: 1]
        contents_empty:
          file.managed: [name: /work/contents_empty/f, contents: '', allow_empty: false]
        contents_engine:
          file.managed: [name: /work/contents_engine/f, contents: new, template: nonesuch]
        contents_binary:
          file.managed: [name: /work/contents_binary/f, contents: !!binary /v8AgA==, template: jinja]
        grain_list:
          file.managed: [name: /work/grain_list/f, contents_grains: [kernel, nonesuch]]
        accumulated_no_text:
          file.accumulated: [filename: /work/accumulated_no_text/f, text: null]
        cached_hash:
          file.cached: [name: /srv/app.tar, source_hash: nonesuch]
        append_no_text:
          file.append: [name: /srv/plain.tar]
        two_skips:
          archive.extracted: [name: /work/two_skips/d, source: /srv/app.tar, skip_files_list_verify: true, skip_verify: true]
        if_missing:
          archive.extracted: [name: /work/if_missing/d, source: /srv/app.tar, if_missing: app]
        ownership_relative:
          archive.extracted: [name: /work/ownership_relative/d, source: /srv/app.tar, user: ann, enforce_ownership_on: app]
        no_source:
          archive.extracted: [name: /work/no_source/d, source: [salt://nonesuch.tar, /srv/nonesuch.tar]]
        malformed_hash:
          archive.extracted: [name: /work/malformed_hash/d, source: /srv/app.tar, source_hash: nonesuch]
        not_zip:
          archive.extracted: [name: /work/not_zip/d, source: /srv/plain.zip]
        not_listed:
          archive.extracted: [name: /work/not_listed/d, source: /srv/plain.tar]
        {% if grains.saltversioninfo >= [3008] %}
        unknown_backend:
          archive.extracted: [name: /work/unknown_backend/d, source: /srv/app.tar, signature: true, sig_backend: nonesuch]
        {% endif %}
      /srv/tree/app/a: "packed\n"
      /srv/plain.zip: "text\n"
      /srv/plain.tar: "text\n"
    prepare:
      - |
        set -e
        tar cf /srv/app.tar -C /srv/tree app
        for id in hardlink_{user,group,target} keyvalue_both {chr,blk}_over_file contents_{empty,engine,binary} grain_list; do
          mkdir -p /work/$id; echo old >/work/$id/f
        done
        mkdir -p /work/keyvalue_folder/d /work/hardlink_to_folder/d; echo old >/work/hardlink_to_folder/f
setup:
  - run: rehearse cases dry first
    timeout: 600
    expect: {exit: any}
checks:
  hardlink_user:
    title: file.hardlink refuses an unknown user
    steps:
      - run: cat /outcomes/hardlink_user
        expect: {json_at: {runs: *refused, files: {f: "644 old\n"}}, exact: true, contains: "User nonesuch"}
  hardlink_group:
    title: file.hardlink refuses an unknown group
    steps:
      - run: cat /outcomes/hardlink_group
        expect: {json_at: {runs: *refused, files: {f: "644 old\n"}}, exact: true, contains: "Group nonesuch"}
  hardlink_name:
    title: file.hardlink refuses a relative name
    steps:
      - run: cat /outcomes/hardlink_name
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "absolute"}
  hardlink_target:
    title: file.hardlink refuses a relative target
    steps:
      - run: cat /outcomes/hardlink_target
        expect: {json_at: {runs: *refused, files: {f: "644 old\n"}}, exact: true, contains: "absolute"}
  hardlink_to_folder:
    title: file.hardlink fails if its name is a folder
    steps:
      - run: cat /outcomes/hardlink_to_folder
        expect: {json_at: {runs: *refused, files: {d/: "755", f: "644 old\n"}}, exact: true, contains: "directory"}
  symlink_group:
    title: file.symlink refuses an unknown group
    steps:
      - run: cat /outcomes/symlink_group
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "Group nonesuch"}
  symlink_name:
    title: file.symlink refuses a relative name
    steps:
      - run: cat /outcomes/symlink_name
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "absolute"}
  tidied_name:
    title: file.tidied refuses a relative name
    steps:
      - run: cat /outcomes/tidied_name
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "absolute"}
  keyvalue_both:
    title: file.keyvalue refuses key_values together with a key and a value
    steps:
      - run: cat /outcomes/keyvalue_both
        expect: {json_at: {runs: *refused, files: {f: "644 old\n"}}, exact: true, contains: "key_values"}
  keyvalue_folder:
    title: file.keyvalue fails for a folder
    steps:
      - run: cat /outcomes/keyvalue_folder
        expect: {json_at: {runs: *refused, files: {d/: "755"}}, exact: true, contains: "unable to open"}
  chr_over_file:
    title: A character device does not replace a file
    steps:
      - run: cat /outcomes/chr_over_file
        expect: {json_at: {runs: *refused, files: {f: "644 old\n"}}, exact: true, contains: "not a character device"}
  blk_over_file:
    title: A block device does not replace a file
    steps:
      - run: cat /outcomes/blk_over_file
        expect: {json_at: {runs: *refused, files: {f: "644 old\n"}}, exact: true, contains: "not a block device"}
  contents_empty:
    title: With allow_empty=False, empty contents are refused
    steps:
      - run: cat /outcomes/contents_empty
        expect: {json_at: {runs: *refused, files: {f: "644 old\n"}}, exact: true, contains: "allow_empty"}
  contents_engine:
    title: Contents with an unknown template engine are refused
    steps:
      - run: cat /outcomes/contents_engine
        expect: {json_at: {runs: *refused, files: {f: "644 old\n"}}, exact: true, contains: "nonesuch"}
  contents_binary:
    title: Binary contents are refused as a template
    steps:
      - run: cat /outcomes/contents_binary
        expect: {json_at: {runs: *refused, files: {f: "644 old\n"}}, exact: true, contains: "binary"}
  grain_list:
    title: One missing grain in a list of contents_grains fails the state
    steps:
      - run: cat /outcomes/grain_list
        expect: {json_at: {runs: *refused, files: {f: "644 old\n"}}, exact: true, contains: "does not exist"}
  accumulated_no_text:
    title: file.accumulated refuses to have no text
    steps:
      - run: cat /outcomes/accumulated_no_text
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "No text"}
  cached_hash:
    title: file.cached refuses a malformed source_hash
    steps:
      - run: cat /outcomes/cached_hash
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "invalid"}
  append_no_text:
    title: file.append fails if it has no text and no source
    steps:
      - run: cat /outcomes/append_no_text
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "No text"}
      - run: cat /srv/plain.tar
        expect: {stdout: "text"}
  two_skips:
    title: skip_files_list_verify and skip_verify exclude each other
    doc: ref/states/all/salt.states.archive.rst
    steps:
      - run: cat /outcomes/two_skips
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "Only one"}
  if_missing:
    title: if_missing must be an absolute path
    doc: ref/states/all/salt.states.archive.rst
    steps:
      - run: cat /outcomes/if_missing
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "absolute"}
  ownership_relative:
    title: enforce_ownership_on must be an absolute path
    doc: ref/states/all/salt.states.archive.rst
    steps:
      - run: cat /outcomes/ownership_relative
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "absolute"}
  no_source:
    title: archive.extracted fails if no source of a list exists
    doc: ref/states/all/salt.states.archive.rst
    steps:
      - run: cat /outcomes/no_source
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "none of the specified sources"}
  malformed_hash:
    title: archive.extracted refuses a malformed source_hash
    doc: ref/states/all/salt.states.archive.rst
    steps:
      - run: cat /outcomes/malformed_hash
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "invalid"}
  not_zip:
    title: A file that is no zip file is not extracted
    doc: ref/states/all/salt.states.archive.rst
    steps:
      - run: cat /outcomes/not_zip
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "not a ZIP"}
  not_listed:
    title: An archive that cannot be listed is not extracted
    doc: ref/states/all/salt.states.archive.rst
    steps:
      - run: cat /outcomes/not_listed
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "Unable to list"}
  unknown_backend:
    title: archive.extracted fails if the module in sig_backend is missing
    doc: ref/states/all/salt.states.archive.rst
    since: 3008.0
    steps:
      - run: cat /outcomes/unknown_backend
        expect: {json_at: {runs: *refused, files: {}}, exact: true, contains: "nonesuch"}
