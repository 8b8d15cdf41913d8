title: The file module reports on files
doc: ref/modules/all/salt.modules.file.rst
defaults: package
nodes:
  box:
    users: [ann]
    folders:
      /srv/caller.py: tools/caller.py
    files:
      /data/text: {content: "alpha\nBeta\ngamma\n", mode: 0640, owner: "ann:salt"}
      /data/other: "alpha\ndelta\ngamma\n"
      /srv/salt/copy: "alpha\ndelta\ngamma\n"
      /tree/a.log: {content: "needle\n", owner: "ann:salt"}
      /tree/B.LOG: "hay\n"
      /tree/sub/c.txt: "hay\n"
      # salt-call takes a second to start, so one masterless Caller serves every `call FUNCTION ARGUMENT...`.
      # Text is printed as it is, other values as JSON, and an exception after "error: ".
      /usr/local/bin/call:
        mode: 0755
        content: |
          #!/bin/bash
          printf '%s\0' "$@" >/tmp/request && cat /tmp/reply
    prepare:
      - cd /data; ln -s text link; ln -s link chain; ln -s nothing broken; ln other hard; mkfifo pipe; touch -d @1500000000 text
      - cd /tree; head -c 3000 /dev/zero >sub/big; touch -d '10 days ago' sub/big; ln -s a.log link
setup:
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  exists:
    title: file_exists and directory_exists tell files from folders
    steps:
      - run: for path in text . link broken nothing; do echo $(call file.file_exists /data/$path; call file.directory_exists /data/$path); done
        expect:
          stdout: |
            true false
            false true
            true false
            false false
            false false
  path_exists_glob:
    title: path_exists_glob tells whether a glob matches anything
    steps:
      - run: call file.path_exists_glob '/dat?/te*'; call file.path_exists_glob '/data/z*'
        expect: {stdout: "true\nfalse"}
  kinds:
    title: is_link, is_hardlink, is_fifo, is_chrdev and is_blkdev know their kind of file
    steps:
      - run: |
          for pair in link:/data/broken hardlink:/data/hard fifo:/data/pipe chrdev:/dev/null blkdev:/dev/null; do
            echo $(call file.is_${pair/:/ }; call file.is_${pair%:*} /data/text)
          done
        expect:
          stdout: |
            true false
            true false
            true false
            true false
            false false
  owner:
    title: get_user, get_group and get_mode follow a symlink, unless told not to
    steps:
      - run: for what in user group mode; do echo $(call file.get_$what /data/link; call file.get_$what /data/link follow_symlinks=False); done
        expect:
          stdout: |
            ann root
            salt root
            0640 0777
  owner_ids:
    title: get_uid and get_gid give numbers, and follow a symlink unless told not to
    steps:
      - run: echo $(stat -c '%u %g' /data/text) 0 0
        save: IDS
      - run: for follow in '' follow_symlinks=False; do call file.get_uid /data/link $follow; call file.get_gid /data/link $follow; done | xargs
        expect: {stdout: "${{ IDS }}"}
  names_and_ids:
    title: Names of users and groups convert to ids and back
    steps:
      - run: call file.uid_to_user $(id -u ann); call file.gid_to_group $(id -g salt)
        expect: {stdout: "ann\nsalt"}
      - run: test "$(call file.user_to_uid ann) $(call file.group_to_gid salt)" = "$(id -u ann) $(id -g salt)"
  stats:
    title: stats describes a file, or the symlink itself on request, and fails for a missing one
    steps:
      - run: call file.stats /data/link
        expect: {json: {type: file, user: ann, group: salt, mode: "0640", size: 17, mtime: 1500000000, target: /data/text}}
      - run: call file.stats /data/link follow_symlinks=False
        expect: {json: {type: link, user: root}}
      - run: for path in /data /data/pipe /dev/null; do call file.stats $path | jq -r .type; done
        expect: {stdout: "dir\npipe\nchar"}
      - run: call file.stats /data/nothing
        expect: {stdout: "error: Path not found: /data/nothing"}
  lstat:
    title: lstat and statvfs give the system's numbers
    steps:
      - run: call file.lstat /data/text
        expect: {json: {st_size: 17, st_mtime: 1500000000, st_nlink: 1, st_mode: 33184}}
      - run: call file.lstat /data/link
        expect: {json: {st_size: 4}}
      - run: test $(call file.statvfs /data | jq .f_blocks) = $(stat -f -c %b /data)
  hashes:
    title: get_hash and get_sum give SHA-256, or the sum that is asked for
    steps:
      - run: |
          for form in '' md5 sha1 sha224 sha384 sha512; do
            for function in get_hash get_sum; do echo "$(call file.$function /data/text $form)  /data/text" | ${form:-sha256}sum -c; done
          done | grep -c OK
        expect: {stdout: "12"}
      - run: echo "$(call file.stats /data/text hash_type=md5 | jq -r .sum)  /data/text" | md5sum -c
  check_hash:
    title: check_hash compares with a hash, whose type may be left out
    steps:
      - run: |
          sum=$(md5sum </data/text | cut -c-32)
          for hash in $sum md5=$sum $(sha256sum </data/text | cut -c-64); do call file.check_hash /data/text file_hash=$hash; done
          call file.check_hash /data/other $sum
        expect: {stdout: "true\ntrue\ntrue\nfalse"}
  hash_files:
    title: get_source_sum and extract_hash pick a file's hash from a list, or else the first
    steps:
      - run: |
          printf '%s  %s\n' $(printf 'a%.0s' {1..32}) one.tar $(printf 'b%.0s' {1..32}) two.tar >/tmp/sums
          call file.get_source_sum source=/srv/two.tar source_hash=/tmp/sums
        expect: {json: {hash_type: md5, hsum: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb}}
      - run: call file.extract_hash /tmp/sums md5 /srv/one.tar source_hash_name=two.tar
        expect: {json: {hsum: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb}}
      - run: call file.extract_hash /tmp/sums md5 /srv/three.tar
        expect: {json: {hsum: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  read:
    title: read gives the text or the bytes, and seek_read a part
    steps:
      - run: call file.read /data/text; call file.read /data/text binary=True; call file.seek_read /data/text 4 6
        expect:
          stdout: |
            alpha
            Beta
            gamma
            "b'alpha\\nBeta\\ngamma\\n'"
            "b'Beta'"
  readlink:
    title: readlink follows one link, or all with canonicalize, and refuses anything else
    steps:
      - run: call file.readlink /data/chain; call file.readlink /data/chain canonicalize=True
        expect: {stdout: "link\n/data/text"}
      - run: call file.readlink /data/text; call file.readlink data/link
        expect: {matches: '\Aerror: .*link.*\nerror: .*absolute'}
  readdir:
    title: readdir lists a folder
    steps:
      - run: call file.readdir /tree/sub | jq 'sort - [".", ".."]'
        expect: {json: [big, c.txt]}
  access:
    title: access tests existence and permissions
    steps:
      - run: for test in 'text f' 'text r' 'text w' 'text x' '. x' 'nothing f'; do call file.access /data/$test; done | xargs
        expect: {stdout: "true true true false true false"}
  diskusage:
    title: diskusage adds up the bytes below a path
    steps:
      - run: call file.diskusage /tree/sub; call file.diskusage /data/text
        expect: {stdout: "3004\n17"}
  search:
    title: search looks for a regular expression, with anchors at each line and the flags that are given
    steps:
      - run: |
          call file.search /data/text '^B.ta$'; call file.search /data/text beta; call file.search /data/text beta flags='[IGNORECASE]'
          call file.search /data/text '^beta' flags='[IGNORECASE]'; call file.search /data/text '^beta' flags='[IGNORECASE]' multiline=True
        expect: {stdout: "true\nfalse\ntrue\nfalse\ntrue"}
  search_missing_file:
    title: search fails on a missing file, unless ignore_if_missing is set
    steps:
      - run: call file.search /data/nothing a; call file.search /data/nothing a ignore_if_missing=True
        expect: {stdout: "error: File not found: /data/nothing\nfalse"}
  contains:
    title: contains, contains_regex and contains_glob look for text, a pattern and a glob
    steps:
      - run: |
          for test in 'contains Beta' 'contains B.ta' 'contains_regex ^B.ta' 'contains_regex ^eta' 'contains_glob *B?ta*' 'contains_glob *z*'; do
            call file.${test% *} /data/text "${test#* }"
          done | xargs
        expect: {stdout: "true false true false true false"}
  grep:
    title: grep takes options and a glob, and gives grep's status
    steps:
      - run: call file.grep /data/text beta -i -B1
        expect: {json: {retcode: 0, stdout: "alpha\nBeta"}}
      - run: call file.grep /data/text beta
        expect: {json: {retcode: 1, stdout: ""}}
      - run: call file.grep '/tree/*.log' needle -l
        expect: {json: {stdout: /tree/a.log}}
  get_diff:
    title: get_diff compares local files or files of the file server
    steps:
      - run: call file.get_diff /data/text /data/other; call file.get_diff /data/other salt://copy; echo end
        expect:
          stdout: |
            --- /data/text
            +++ /data/other
            @@ -1,3 +1,3 @@
             alpha
            -Beta
            +delta
             gamma

            end
  get_diff_hides:
    title: get_diff hides the names or the text on request
    steps:
      - run: call file.get_diff /data/text /data/other show_filenames=False
        expect: {contains: +delta, lacks: /data}
      - run: call file.get_diff /data/text /data/other show_changes=False
        expect: {stdout: "<show_changes=False>"}
  find_by_name:
    title: find matches names by glob or regular expression, with or without case
    steps:
      - run: for test in 'name=*.log' 'iname=*.log' 'regex=.*[.]LOG' 'iregex=.*[.]LOG'; do call file.find /tree "$test"; done
        expect:
          stdout: |
            ["/tree/a.log"]
            ["/tree/B.LOG", "/tree/a.log"]
            ["/tree/B.LOG"]
            ["/tree/B.LOG", "/tree/a.log"]
  find_braces:
    title: A glob of find may list alternatives in braces
    steps:
      - run: call file.find /tree 'name=?.{log,txt}'
        expect: {json: [/tree/a.log, /tree/sub/c.txt]}
  find_by_property:
    title: find matches type, owner, group, size, age and content
    steps:
      - run: |
          for test in type=d 'owner=ann name=*.*' 'group=salt name=*.*' 'type=f size=+2k' 'type=f size=4b' mtime=+1w 'type=f mtime=-9d size=+5b name=*.*' \
            'grep=ne+dle name=*.*'; do (set -f; call file.find /tree $test); done
        expect:
          stdout: |
            ["/tree", "/tree/sub"]
            ["/tree/a.log"]
            ["/tree/a.log"]
            ["/tree/sub/big"]
            ["/tree/B.LOG", "/tree/sub/c.txt"]
            ["/tree/sub/big"]
            ["/tree/a.log"]
            ["/tree/a.log"]
  find_by_depth:
    title: find keeps within mindepth and maxdepth
    steps:
      - run: call file.find /tree 'name=*.*' maxdepth=1; call file.find /tree mindepth=2
        expect:
          stdout: |
            ["/tree/B.LOG", "/tree/a.log"]
            ["/tree/sub/big", "/tree/sub/c.txt"]
  find_print:
    title: find prints the properties that are asked for
    steps:
      - run: call file.find /data name=text print=name,path,size,type,group,mode,mtime
        expect: {json: [[text, /data/text, 17, f, salt, 416, 1500000000]]}
      - run: echo "$(call file.find /data name=text print=md5 | jq -r .[0])  /data/text" | md5sum -c
  find_print_owner:
    title: find prints a file's owner
    steps:
      - run: call file.find /data name=text print=name,owner
        expect: {json: [[text, ann]]}
  find_modified_since:
    title: An mtime with no sign finds what was modified since then
    steps:
      - run: call file.find /tree/sub type=f mtime=5d
        expect: {json: [/tree/sub/c.txt]}
  paths:
    title: basename, dirname, normpath, join and pardir work on paths
    steps:
      - run: call file.basename a/b/c.d; call file.dirname a/b/c.d; call file.normpath a//b/c/..; call file.join / usr bin; call file.pardir
        expect: {stdout: "c.d\na/b\na/b\n/usr/bin\n.."}
  apply_template_on_contents:
    title: apply_template_on_contents renders text, where context overrides defaults
    steps:
      - run: |
          call file.apply_template_on_contents 'x{{ a }}{{ b }}' jinja context='{b: 3}' defaults='{a: 1, b: 2}' saltenv=base
        expect: {stdout: "x13"}
