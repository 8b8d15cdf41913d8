title: The archive module packs, lists and unpacks
doc: ref/modules/all/salt.modules.archive.rst
defaults: package
nodes:
  box:
    users: [ann]
    folders:
      /srv/caller.py: tools/caller.py
    files:
      /srv/tree/app/a: "packed\n"
      /srv/tree/app/bin/run: {content: "run\n", mode: 0750}
      /srv/tree/top: "top\n"
      # A zip file that holds app/a, with the text "hidden" and the password "sesame".
      /srv/locked.base64: |
        UEsDBBQAAQAAAAAAIQBLlI+HEwAAAAcAAAAFAAAAYXBwL2G64RSoMla1jbkfNP/iLTcoA5ChUEsB
        AhQDFAABAAAAAAAhAEuUj4cTAAAABwAAAAUAAAAAAAAAAAAAAKSBAAAAAGFwcC9hUEsFBgAAAAAB
        AAEAMwAAADYAAAAAAA==
      # salt-call takes a second to start, so one masterless Caller serves every `call FUNCTION ARGUMENT...`.
      # Text is printed as it is, other values as JSON, and an exception after "error: ".
      /usr/local/bin/call:
        mode: 0755
        content: |
          #!/bin/bash
          printf '%s\0' "$@" >/tmp/request && cat /tmp/reply
      # A check begins with `. fresh`, which enters a new folder that holds the files a1, a2 and b.
      /usr/local/bin/fresh: |
        cd "$(mktemp -d)"; chmod 777 .; echo text | tee a1 a2 >b
        quietly() { call "$@" >&2; }
        zipped() { python3 -m zipfile -l "$1" | awk 'NR > 1 {print $1}' | sort | xargs; }
    prepare:
      - |
        set -e; mkdir /srv/salt; cd /srv/tree; python3 -m zipfile -c ../app.zip app top; base64 -d ../locked.base64 >../locked.zip
        ln -s a app/link; tar czf ../salt/app.tar.gz app top
setup:
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  list:
    title: list gives the paths in a tar or zip file, local or on the file server
    steps:
      - run: call archive.list salt://app.tar.gz
        expect: {json: [app/, app/a, app/bin/, app/bin/run, app/link, top]}
      - run: call archive.list /srv/app.zip
        expect: {json: [app/, app/a, app/bin/, app/bin/run, top]}
  list_verbose:
    title: With verbose, list sorts the paths by kind and names those at the top
    steps:
      - run: call archive.list /srv/salt/app.tar.gz verbose=True
        expect:
          json: {dirs: [app/, app/bin/], files: [app/a, app/bin/run, top], links: [app/link],
            top_level_dirs: [app/], top_level_files: [top], top_level_links: []}
  list_stripped:
    title: strip_components drops leading folders from the list
    steps:
      - run: call archive.list /srv/salt/app.tar.gz strip_components=1
        expect: {json: [a, bin/, bin/run, link]}
  list_format:
    title: list needs archive_format if the name does not tell it
    steps:
      - run: . fresh; cp /srv/app.zip b; call archive.list $PWD/b | grep -o ^error:; call archive.list $PWD/b archive_format=zip | jq length
        expect: {stdout: "error:\n5"}
  list_clean:
    title: list and is_encrypted delete the archive only with clean
    steps:
      - run: |
          . fresh; for function in list is_encrypted; do
            cp /srv/app.zip c.zip; quietly archive.$function $PWD/c.zip; echo *; quietly archive.$function $PWD/c.zip clean=True; echo *
          done
        expect: {stdout: "a1 a2 b c.zip\na1 a2 b\na1 a2 b c.zip\na1 a2 b"}
  is_encrypted:
    title: is_encrypted tells a locked zip file from an open one, and refuses other files
    steps:
      - run: for file in locked.zip app.zip tree/top; do call archive.is_encrypted /srv/$file; done
        expect: {matches: '\Atrue\nfalse\nerror: .*not a ZIP file'}
  tar_pack:
    title: tar packs a comma-separated list or a list, relative to cwd
    steps:
      - run: |
          . fresh; quietly archive.tar czf $PWD/c.tgz a1,b cwd=$PWD; quietly archive.tar cf $PWD/d.tar '[a2, b]' cwd=$PWD
          gzip -t c.tgz && tar tf c.tgz && tar tf d.tar
        expect: {stdout: "a1\nb\na2\nb"}
  tar_glob:
    title: tar expands a glob in its sources
    steps:
      - run: . fresh; quietly archive.tar cf $PWD/c.tar "$PWD/a*"; tar tf c.tar | xargs -n1 basename | sort
        expect: {stdout: "a1\na2"}
  tar_unpack:
    title: tar unpacks into dest, as the user in runas, and returns tar's lines
    steps:
      - run: . fresh; call archive.tar xvf /srv/salt/app.tar.gz dest=$PWD runas=ann | jq -r last; stat -c %U app/a
        expect: {stdout: "top\nann"}
  gzip:
    title: gzip and gunzip replace a file with its packed or unpacked form
    steps:
      - run: . fresh; quietly archive.gzip $PWD/b; echo *; zcat b.gz; quietly archive.gunzip $PWD/b.gz; echo *
        expect: {stdout: "a1 a2 b.gz\ntext\na1 a2 b"}
  gzip_options:
    title: gzip and gunzip take options and runas
    steps:
      - run: |
          . fresh; quietly archive.gzip $PWD/b options=-k runas=ann; rm b; quietly archive.gunzip $PWD/b.gz options=-k runas=ann
          stat -c '%n %U' b*
        expect: {stdout: "b ann\nb.gz ann"}
  template:
    title: With template the paths are rendered first
    steps:
      - run: |
          . fresh; mv b Linux; name="$PWD/{{grains.kernel}}"
          quietly archive.tar cf "$name.tar" a1 cwd=$PWD template=jinja
          quietly archive.gzip "$name" template=jinja; echo L*; quietly archive.gunzip "$name.gz" template=jinja; echo L*
        expect: {stdout: "Linux.gz Linux.tar\nLinux Linux.tar"}
  zip:
    title: zip packs files and whole folders, relative to cwd
    steps:
      - run: . fresh; mkdir d; mv a2 d; quietly archive.zip $PWD/c.zip a1,d cwd=$PWD; zipped c.zip
        expect: {stdout: "a1 d/ d/a2"}
  zip_full_paths:
    title: Without cwd zip keeps the leading folders, and it expands a glob
    steps:
      - run: . fresh; quietly archive.zip $PWD/c.zip "$PWD/a*"; zipped c.zip
        expect: {matches: '\Atmp/tmp\.\w+/a1 tmp/tmp\.\w+/a2$'}
  zip_runas:
    title: zip and unzip work as the user in runas
    steps:
      - run: |
          . fresh; quietly archive.zip $PWD/c.zip b cwd=$PWD runas=ann; quietly archive.unzip $PWD/c.zip $PWD/out runas=ann
          stat -c %U c.zip out/b
        expect: {stdout: "ann\nann"}
  unzip:
    title: unzip unpacks with the modes, unless extract_perms is off
    steps:
      - run: |
          . fresh; call archive.unzip /srv/app.zip $PWD/c | jq -c sort; quietly archive.unzip /srv/app.zip $PWD/d extract_perms=False
          cat c/app/a; stat -c %a {c,d}/app/bin/run
        expect:
          stdout: |
            ["app/","app/a","app/bin/","app/bin/run","top"]
            packed
            750
            644
  unzip_excludes:
    title: unzip leaves out the files in excludes
    steps:
      - run: . fresh; quietly archive.unzip /srv/app.zip $PWD/c excludes=top,app/a; find c -type f
        expect: {stdout: "c/app/bin/run"}
  unzip_trim_output:
    title: trim_output shortens what unzip returns, and everything is still unpacked
    steps:
      - run: . fresh; call archive.unzip /srv/app.zip $PWD/c trim_output=2 | jq 'map(select(test("^app|^top"))) | length'; find c -type f | wc -l
        expect: {stdout: "2\n3"}
  unzip_password:
    title: unzip opens a locked file only with the right password
    steps:
      - run: |
          . fresh; call archive.unzip /srv/locked.zip $PWD/c password=wrong | cut -c-6
          quietly archive.unzip /srv/locked.zip $PWD/d password=sesame; cat d/app/a
        expect: {stdout: "error:\nhidden"}
