title: The archive module copes with unusual archives and with wrong arguments
doc: ref/modules/all/salt.modules.archive.rst
defaults: package
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /srv/caller.py: tools/caller.py
    files:
      # One masterless Caller serves every `call FUNCTION ARGUMENT...`. An exception is printed after "error: ".
      /usr/local/bin/call:
        mode: 0755
        content: |
          #!/bin/bash
          printf '%s\0' "$@" >/tmp/request && cat /tmp/reply
      # A check begins with `. fresh`, which enters a new folder that holds the file a.
      # `refused WORDS FUNCTION ARGUMENT...` prints "refused" for an error with those words, and else the reply.
      /usr/local/bin/fresh: |
        cd "$(mktemp -d -p /var/tmp)"; chmod 755 .; echo text >a
        quietly() { call "$@" >&2; }
        refused() { reply=$(call "${@:2}"); [[ $reply == "error: "*"$1"* ]] && echo refused || echo "$reply"; }
      /etc/salt/grains: "word: named\n"
      /srv/tree/app/a: "packed\n"
      /srv/tree/app/bin/run: "run\n"
      # Writes a zip file from entries of the form NAME,MODE,CONTENT.
      /usr/local/bin/mkzip:
        mode: 0755
        content: |
          #!/usr/bin/env python3
          import sys, zipfile
          with zipfile.ZipFile(sys.argv[1], "w") as archive:
              for name, mode, content in (entry.split(",") for entry in sys.argv[2:]):
                  info = zipfile.ZipInfo(name)
                  archive.writestr(info, content)
                  info.external_attr = int(mode, 8) << 16
    prepare:
      - |
        set -e
        cd /srv/tree; tar cf ../app.tar app; base64 ../app.tar >../coded.tar; tar cf ../bare.tar app/a app/bin/run
setup:
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  list_options:
    title: options names a command that unpacks a tar file for list
    steps:
      - run: . fresh; call archive.list /srv/coded.tar "options=base64 -d"
        expect: {stdout: "[\"app/\", \"app/a\", \"app/bin/\", \"app/bin/run\"]"}
  list_options_fail:
    title: list fails if the command in options fails
    steps:
      - run: . fresh; refused decompress archive.list /srv/coded.tar "options=gzip --decompress --stdout"
        expect: {stdout: "refused"}
  list_error_keeps:
    title: With clean, an archive that cannot be listed stays
    steps:
      - run: . fresh; cp a x.tar; refused "Unable to list" archive.list $PWD/x.tar clean=True; echo *
        expect: {stdout: "refused\na x.tar"}
  list_not_zip:
    title: list and is_encrypted fail for a file that is no zip file
    steps:
      - run: . fresh; cp a x.zip; refused ZIP archive.list $PWD/x.zip; refused ZIP archive.is_encrypted $PWD/x.zip
        expect: {stdout: "refused\nrefused"}
  list_unknown_format:
    title: list refuses a format that it does not know or cannot guess
    steps:
      - run: . fresh; refused format archive.list /srv/app.tar archive_format=cab; refused archive_format archive.list $PWD/a
        expect: {stdout: "refused\nrefused"}
  list_missing:
    title: list and is_encrypted fail for a missing archive
    steps:
      - run: |
          . fresh
          refused nonesuch archive.list salt://nonesuch.zip; refused nonesuch archive.is_encrypted salt://nonesuch.zip
        expect: {stdout: "refused\nrefused"}
  list_bad_strip:
    title: strip_components must be a positive number
    steps:
      - run: . fresh; for count in -1 many; do refused positive archive.list /srv/app.tar strip_components=$count; done
        expect: {stdout: "refused\nrefused"}
  list_strip_two:
    title: strip_components drops paths that are not deep enough
    steps:
      - run: . fresh; call archive.list /srv/app.tar strip_components=2
        expect: {stdout: "[\"run\"]"}
  list_zip_links:
    title: With verbose, the symlinks of a zip file have a list of their own
    steps:
      - run: |
          . fresh
          mkzip x.zip f,100644,x l,120777,f; call archive.list $PWD/x.zip verbose=True | jq -c '[.files, .links, .top_level_links]'
        expect: {stdout: "[[\"f\"],[\"l\"],[\"l\"]]"}
  list_implied_top:
    title: list finds the top folder of an archive with no entries for folders
    doc: topics/releases/3006.26.md
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; call archive.list /srv/bare.tar verbose=True | jq -c '[.top_level_dirs, .top_level_files]'
        expect: {stdout: "[[\"app/\"],[]]"}
  tar_no_options:
    title: tar refuses empty options
    steps:
      - run: . fresh; refused options archive.tar '' $PWD/x.tar $PWD/a; echo *
        expect: {stdout: "refused\na"}
  tar_dest_members:
    title: dest applies when tar unpacks only some members
    doc: topics/releases/3006.26.md
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; mkdir d; quietly archive.tar xf /srv/app.tar app/a dest=$PWD/d cwd=$PWD; find . -type f | sort | xargs
        expect: {stdout: "./a ./d/app/a"}
  tar_dest_packs:
    title: dest is where tar finds the files to pack
    doc: topics/releases/3006.26.md
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; quietly archive.tar cf $PWD/x.tar bin/run dest=/srv/tree/app; tar tf x.tar
        expect: {stdout: "bin/run"}
  zip_relative:
    title: zip refuses relative sources without an absolute cwd
    steps:
      - run: . fresh; refused cwd archive.zip $PWD/x.zip a; refused absolute archive.zip $PWD/x.zip a cwd=here; echo *
        expect: {stdout: "refused\nrefused\na"}
  zip_folder_path:
    title: Without cwd, zip stores a folder under its whole path
    steps:
      - run: . fresh; quietly archive.zip $PWD/x.zip /srv/tree/app/bin; python3 -m zipfile -e x.zip d; find d -type f
        expect: {stdout: "d/srv/tree/app/bin/run"}
  zip_template:
    title: template renders the name and the sources of zip
    steps:
      - run: |
          . fresh
          cp a named; quietly archive.zip "$PWD/{{grains.word}}.zip" "./{{salt['grains.get']('word')}}" cwd=$PWD template=jinja
          python3 -m zipfile -e named.zip d; echo d/*
        expect: {stdout: "d/named"}
  unzip_template:
    title: template renders the name and the destination of unzip
    steps:
      - run: |
          . fresh
          mkzip named.zip f,100644,x; quietly archive.unzip "$PWD/{{grains.word}}.zip" "$PWD/{{grains.word}}" template=jinja; cat named/f
        expect: {stdout: "x"}
  unknown_engine:
    title: zip refuses an unknown template engine
    steps:
      - run: . fresh; refused nonesuch archive.zip $PWD/x.zip $PWD/a template=nonesuch; echo *
        expect: {stdout: "refused\na"}
  broken_template:
    title: zip fails if a path does not render
    steps:
      - run: . fresh; refused nonesuch archive.zip "$PWD/{{nonesuch}}.zip" $PWD/a template=jinja; echo *
        expect: {stdout: "refused\na"}
  unknown_runas:
    title: zip and unzip refuse an unknown user
    steps:
      - run: |
          . fresh
          mkzip x.zip f,100644,x
          refused nonesuch archive.zip $PWD/z.zip $PWD/a runas=nonesuch; refused nonesuch archive.unzip $PWD/x.zip $PWD runas=nonesuch; echo *
        expect: {stdout: "refused\nrefused\na x.zip"}
  unzip_runas_denied:
    title: unzip fails where runas may not write, and Salt is root again afterwards
    steps:
      - run: |
          . fresh
          mkzip x.zip f,100644,x; refused denied archive.unzip $PWD/x.zip $PWD runas=ann
          quietly file.touch $PWD/b; stat -c %U:%G b; echo *
        expect: {stdout: "refused\nroot:root\na b x.zip"}
  unzip_link:
    title: unzip makes the symlinks of a zip file
    steps:
      - run: . fresh; mkzip x.zip d/f,100644,x d/l,120777,f; quietly archive.unzip $PWD/x.zip $PWD; readlink d/l; cat d/l
        expect: {stdout: "f\nx"}
  unzip_link_name:
    title: unzip refuses a symlink whose name is outside the destination
    doc: topics/releases/3008.6.md
    since: 3008.6
    steps:
      - run: . fresh; mkdir d; mkzip x.zip ../l,120777,d/f; refused Refusing archive.unzip $PWD/x.zip $PWD/d; find . -type l
        expect: {stdout: "refused"}
  unzip_link_target:
    title: unzip refuses a symlink that leads out of the destination
    doc: topics/releases/3008.6.md
    since: 3008.6
    steps:
      - run: . fresh; mkdir d; mkzip x.zip l,120777,../a; refused Refusing archive.unzip $PWD/x.zip $PWD/d; find . -type l
        expect: {stdout: "refused"}
  unzip_link_absolute:
    title: unzip refuses a symlink with an absolute target
    doc: topics/releases/3008.6.md
    since: 3008.6
    steps:
      - run: . fresh; mkdir d; mkzip x.zip l,120777,$PWD/a; refused Refusing archive.unzip $PWD/x.zip $PWD/d; find . -type l
        expect: {stdout: "refused"}
  unzip_numeric_exclude:
    title: excludes may be a number
    steps:
      - run: . fresh; mkzip x.zip 1,100644,x 2,100644,x; call archive.unzip $PWD/x.zip $PWD/d excludes=1; echo d/*
        expect: {stdout: "[\"2\"]\nd/2"}
  unzip_no_modes:
    title: Entries with no mode are unpacked with the usual one
    steps:
      - run: . fresh; mkzip x.zip d/,0, d/f,0,x; quietly archive.unzip $PWD/x.zip $PWD; stat -c %a d d/f
        expect: {stdout: "755\n644"}
