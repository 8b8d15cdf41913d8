title: archive.extracted unpacks an archive once, as its arguments say
doc: ref/states/all/salt.states.archive.rst
defaults: package
x-tree: &tree "app app/a app/bin app/bin/run"
nodes:
  box:
    users: [ann]
    files:
      /srv/tree/app/a: "packed\n"
      /srv/tree/app/bin/run: {content: "run\n", mode: 0750}
      # A zip file that holds app/a, with the text "hidden" and the password "sesame".
      /srv/locked.base64: |
        UEsDBBQAAQAAAAAAIQBLlI+HEwAAAAcAAAAFAAAAYXBwL2G64RSoMla1jbkfNP/iLTcoA5ChUEsB
        AhQDFAABAAAAAAAhAEuUj4cTAAAABwAAAAUAAAAAAAAAAAAAAKSBAAAAAGFwcC9hUEsFBgAAAAAB
        AAEAMwAAADYAAAAAAA==
      /srv/salt/edits.sls: |
        {% set tar = 'source: /srv/app.tar.gz' %}
        {% set sum = salt['cmd.run']('sha256sum /srv/app.tar.gz')[:64] %}
        /work/tar: {archive.extracted: [{{ tar }}]}
        /work/deep/er: {archive.extracted: [source: file:///srv/app.tar]}
        /work/bzip2: {archive.extracted: [source: /srv/app.tar.bz2]}
        /work/xz: {archive.extracted: [source: /srv/app.tar.xz]}
        /work/zip: {archive.extracted: [source: /srv/app.zip]}
        /work/zip_no_modes: {archive.extracted: [source: /srv/app.zip, extract_perms: false]}
        /work/zip_options: {archive.extracted: [source: /srv/app.zip, options: o, use_cmd_unzip: false]}
        /work/password: {archive.extracted: [source: /srv/locked.zip, password: sesame]}
        /work/no_password: {archive.extracted: [source: /srv/locked.zip]}
        /work/tar_password: {archive.extracted: [{{ tar }}, password: sesame]}
        /work/format: {archive.extracted: [source: /srv/download, archive_format: tar]}
        /work/no_format: {archive.extracted: [source: /srv/download]}
        /work/bad_format: {archive.extracted: [{{ tar }}, archive_format: cpio]}
        /work/corrupt: {archive.extracted: [source: /srv/corrupt.tar.gz]}
        /work/no_source: {archive.extracted: [source: /srv/nothing.tar.gz]}
        /work/hash: {archive.extracted: [{{ tar }}, source_hash: {{ sum }}]}
        /work/wrong_hash: {archive.extracted: [{{ tar }}, source_hash: sha256={{ sum | reverse }}]}
        /work/unverified: {archive.extracted: [{{ tar }}, source_hash: sha256={{ sum | reverse }}, skip_verify: true]}
        /work/strip: {archive.extracted: [{{ tar }}, options: --strip-components=1, enforce_toplevel: false]}
        /work/short_options: {archive.extracted: [{{ tar }}, options: zm]}
        /work/bad_options: {archive.extracted: [{{ tar }}, options: --no-such-option]}
        /work/list_options: {archive.extracted: [{{ tar }}, list_options: gzip --decompress --stdout]}
        /work/bomb: {archive.extracted: [source: /srv/file.tar]}
        /work/two_folders: {archive.extracted: [source: /srv/folders.tar]}
        /work/bomb_allowed: {archive.extracted: [source: /srv/file.tar, enforce_toplevel: false, user: ann, group: salt]}
        /work/if_missing: {archive.extracted: [{{ tar }}, if_missing: /srv/nothing]}
        /work/not_missing: {archive.extracted: [{{ tar }}, if_missing: /srv/tree]}
        /work/owner: {archive.extracted: [{{ tar }}, user: ann, group: salt]}
        /work/group: {archive.extracted: [{{ tar }}, group: salt]}
        /work/no_user: {archive.extracted: [{{ tar }}, user: nobody_at_all]}
        /work/no_group: {archive.extracted: [{{ tar }}, group: nobody_at_all]}
        /work/owner_on: {archive.extracted: [{{ tar }}, user: ann, enforce_ownership_on: /work/owner_on/app/bin]}
        /work/owner_outside: {archive.extracted: [{{ tar }}, user: ann, enforce_ownership_on: /srv/tree]}
        /work/trim: {archive.extracted: [source: /srv/many.tar, trim_output: 2]}
        /work/trim_default: {archive.extracted: [source: /srv/many.tar, trim_output: true]}
        /work/trim_command: {archive.extracted: [source: /srv/many.tar, trim_output: 3, options: v]}
        /work/no_trim: {archive.extracted: [source: /srv/many.tar]}
        /work/file: {archive.extracted: [{{ tar }}]}
        /work/relative: {archive.extracted: [name: work/relative, {{ tar }}]}

        /work/whole: {archive.extracted: [{{ tar }}, clean: true]}
        /work/whole_owner: {archive.extracted: [{{ tar }}, user: ann]}
        /work/whole_overwrite: {archive.extracted: [{{ tar }}, overwrite: true]}
        /work/part: {archive.extracted: [{{ tar }}]}
        /work/part_clean: {archive.extracted: [{{ tar }}, clean: true]}
        /work/part_parent: {archive.extracted: [{{ tar }}, clean_parent: true]}
        /work/part_both: {archive.extracted: [{{ tar }}, clean: true, clean_parent: true]}
        /work/clash: {archive.extracted: [{{ tar }}]}
        {% if not opts.test %}
        /work/clash_force: {archive.extracted: [{{ tar }}, force: true]}
        {% endif %}
      /usr/local/bin/outcome:
        mode: 0755
        content: |
          #!/bin/bash
          # Prints how the dry, first and second run of the state /work/$1 went, with the paths there and the text of app/a.
          jq -n --arg id "/work/$1" --arg tree "$(find "/work/$1" -printf '%P\n' | sort | xargs)" --arg a "$(cat "/work/$1/app/a")" '
            def word: if .result == null then "pending" elif .result == false then "failed"
              elif .changes == {} then "unchanged" else "changed" end;
            [inputs[$id]] | {runs: map(word) | join(" "), $tree, $a, dry: .[0], first: .[1], second: .[2]}
          ' /tmp/{dry,first,second}.json
    prepare:
      - |
        set -e; cd /srv/tree; touch -d 2020-01-01 app/a
        for kind in tar.bz2 tar.xz; do python3 -m tarfile -c ../app.$kind app; done
        python3 -m zipfile -c ../app.zip app; base64 -d ../locked.base64 >../locked.zip
        tar cf ../app.tar app; tar czf ../app.tar.gz app; cp ../app.tar.gz ../download; echo junk >../corrupt.tar.gz
        mkdir many; touch many/{1..110}; tar cf ../many.tar many; tar cf ../folders.tar app many; tar cf ../file.tar -C app a
      # These folders hold an edited copy and two files of their own. In some, app/bin is missing or is a file.
      - |
        set -e; mkdir /work; cd /work; touch file
        for name in whole{,_owner,_overwrite} part{,_clean,_parent,_both} clash{,_force}; do
          mkdir $name; cp -a /srv/tree/app $name; echo edited >$name/app/a; touch $name/other $name/app/extra
        done
        rm -r {part,clash}*/app/bin; touch clash{,_force}/app/bin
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
  tar:
    title: A tar file is unpacked once with its modes, and the report lists what was made
    steps:
      - run: outcome tar
        expect:
          json: {runs: pending changed unchanged,
            tree: *tree, a: packed, first: {changes: {directories_created: [/work/tar/]}}}
      - run: outcome tar | jq -r '.first.changes.extracted_files | sort | join(" ")'
        expect: {stdout: *tree}
      - run: stat -c '%a %U' /work/tar/app/bin/run
        expect: {stdout: "750 root"}
  dry_run:
    title: A dry run touches no file
    steps:
      - run: outcome tar
        expect:
          json: {runs: pending changed unchanged,
            dry: {comment: "Archive /srv/app.tar.gz would be extracted to /work/tar/, due to absence of one or more files/dirs"}}
      - run: diff /tmp/before.txt /tmp/after-dry.txt
  compression:
    title: Plain, bzip2 and xz tar files need no options, and missing parent folders are made
    steps:
      - run: outcome deep/er
        expect: {json: {runs: pending changed unchanged, tree: *tree}}
      - run: outcome bzip2
        expect: {json: {runs: pending changed unchanged, tree: *tree}}
      - run: outcome xz
        expect: {json: {runs: pending changed unchanged, tree: *tree}}
  zip:
    title: A zip file is unpacked with its modes, unless extract_perms is off
    steps:
      - run: outcome zip
        expect: {json: {runs: pending changed unchanged, tree: *tree, a: packed}}
      - run: stat -c %a /work/zip/app/bin/run /work/zip_no_modes/app/bin/run
        expect: {stdout: "750\n644"}
  zip_options:
    title: options for a zip file cannot go with use_cmd_unzip off
    steps:
      - run: outcome zip_options
        expect: {json: {runs: failed failed failed, tree: ""}}
  password:
    title: A locked zip file needs its password, and a tar file takes none
    steps:
      - run: outcome password
        expect: {json: {runs: pending changed unchanged, a: hidden}}
      - run: outcome no_password
        expect: {json: {runs: failed failed failed, tree: ""}}
      - run: outcome tar_password
        expect: {json: {runs: failed failed failed, tree: ""}}
  archive_format:
    title: archive_format is needed if the name does not tell it, and must be a known one
    steps:
      - run: outcome format
        expect: {json: {runs: pending changed unchanged, tree: *tree}}
      - run: outcome no_format
        expect: {json: {runs: failed failed failed, tree: ""}}
      - run: outcome bad_format
        expect: {json: {runs: failed failed failed, tree: ""}}
  bad_source:
    title: A corrupt or missing archive is a failure
    steps:
      - run: outcome corrupt
        expect: {json: {runs: failed failed failed, tree: ""}}
      - run: outcome no_source
        expect: {json: {runs: failed failed failed, tree: ""}}
  source_hash:
    title: An archive is unpacked only if it matches source_hash, or with skip_verify
    steps:
      - run: outcome hash
        expect: {json: {runs: pending changed unchanged, tree: *tree}}
      - run: outcome wrong_hash
        expect: {json: {runs: failed failed failed, tree: ""}}
      - run: outcome unverified
        expect: {json: {runs: pending changed unchanged, tree: *tree}}
  strip_components:
    title: Stripped components are allowed for when Salt looks whether the files are there
    steps:
      - run: outcome strip
        expect: {json: {runs: pending changed unchanged, tree: a bin bin/run}}
  options:
    title: Short options reach tar too, and a failure of tar fails the state
    steps:
      - run: outcome short_options
        expect: {json: {runs: pending changed unchanged, tree: *tree}}
      - run: find /work/tar/app/a /work/short_options/app/a -newermt 2021-01-01
        expect: {stdout: "/work/short_options/app/a"}
      - run: outcome bad_options
        expect: {json: {tree: "", first: {result: false}}}
  list_options:
    title: list_options names a command that decompresses the archive for listing
    steps:
      - run: outcome list_options
        expect: {json: {runs: pending changed unchanged, tree: *tree}}
  enforce_toplevel:
    title: An archive must have one folder at its top, unless enforce_toplevel is off
    steps:
      - run: outcome bomb
        expect: {json: {runs: failed failed failed, tree: ""}}
      - run: outcome two_folders
        expect: {json: {runs: failed failed failed, tree: ""}}
      - run: outcome bomb_allowed
        expect: {json: {runs: pending changed unchanged, tree: a}}
  if_missing:
    title: Nothing is unpacked if the path in if_missing exists
    steps:
      - run: outcome not_missing
        expect: {json: {runs: unchanged unchanged unchanged, tree: ""}}
      - run: outcome if_missing
        expect: {json: {runs: pending changed unchanged, tree: *tree}}
  user_and_group:
    title: user and group own every unpacked file
    steps:
      - run: outcome owner
        expect: {json: {runs: pending changed unchanged}}
      - run: for name in owner bomb_allowed group; do find /work/$name -mindepth 1 -printf '%u:%g\n' | sort -u; done
        expect: {stdout: "ann:salt\nann:salt\nroot:salt"}
  unknown_owner:
    title: An unknown user or group fails before anything is unpacked
    steps:
      - run: outcome no_user
        expect: {json: {runs: failed failed failed, tree: ""}}
      - run: outcome no_group
        expect: {json: {runs: failed failed failed, tree: ""}}
  ownership_repaired:
    title: Ownership is repaired without unpacking, and only on the archive's paths
    steps:
      - run: outcome whole_owner
        expect: {json: {a: edited, first: {result: true, changes: {updated ownership: true}}}}
      - run: cd /work/whole_owner; stat -c %U app app/bin/run other .
        expect: {stdout: "ann\nann\nroot\nroot"}
  enforce_ownership_on:
    title: enforce_ownership_on narrows the ownership to a folder, which must lie within name
    steps:
      - run: cd /work/owner_on; stat -c %U app/a app/bin app/bin/run
        expect: {stdout: "root\nann\nann"}
      - run: outcome owner_outside
        expect: {json: {runs: failed failed failed, tree: ""}}
  trim_output:
    title: trim_output shortens the report to a number of files, or to 100, and everything is still unpacked
    steps:
      - run: for name in trim trim_command trim_default no_trim; do outcome $name | jq '.first.changes.extracted_files | length'; done
        expect: {stdout: "2\n3\n100\n111"}
      - run: ls /work/trim/many | wc -l
        expect: {stdout: "110"}
  bad_name:
    title: name must be an absolute path, and no file
    steps:
      - run: outcome file
        expect: {json: {runs: failed failed failed, first: {comment: /work/file exists and is not a directory}}}
      - run: outcome relative
        expect: {json: {runs: failed failed failed, first: {comment: work/relative is not an absolute path}}}
  all_present:
    title: If every path is there, nothing is unpacked or cleaned
    steps:
      - run: outcome whole
        expect:
          json: {runs: unchanged unchanged unchanged,
            a: edited, tree: app app/a app/bin app/bin/run app/extra other}
  overwrite:
    title: overwrite unpacks at every run
    steps:
      - run: outcome whole_overwrite
        expect: {json: {runs: pending changed changed, a: packed, tree: app app/a app/bin app/bin/run app/extra other}}
  path_missing:
    title: If a path is missing the archive is unpacked again, and other files stay
    steps:
      - run: outcome part
        expect: {json: {runs: pending changed unchanged, a: packed, tree: app app/a app/bin app/bin/run app/extra other}}
  clean:
    title: clean first removes the archive's top folder, and nothing beside it
    steps:
      - run: outcome part_clean
        expect: {json: {runs: pending changed unchanged, tree: app app/a app/bin app/bin/run other}}
  clean_parent:
    title: clean_parent first empties the whole destination, and cannot go with clean
    steps:
      - run: outcome part_parent
        expect: {json: {runs: pending changed unchanged, tree: *tree}}
      - run: outcome part_both
        expect: {json: {runs: failed failed failed, tree: app app/a app/extra other}}
  force:
    title: A file where the archive has a folder is a failure, unless force is set
    steps:
      - run: outcome clash
        expect: {json: {runs: failed failed failed, a: edited, tree: app app/a app/bin app/extra other}}
      - run: outcome clash_force
        expect: {json: {tree: app app/a app/bin app/bin/run app/extra other, first: {result: true}}}
