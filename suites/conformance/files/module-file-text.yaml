title: The file and ini modules search and edit text
doc: ref/modules/all/salt.modules.file.rst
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
      /usr/local/bin/wide: |
        # Writes the file a in UTF-16. `narrow FILE` prints such a file, and `wide ARGUMENT...` calls file.replace for it.
        printf 'one\ntwo one\n' | iconv -t UTF-16 >a
        narrow() { iconv -f UTF-16 "$1"; }
        wide() { call file.replace $PWD/a "$@" encoding=utf-16; }
setup:
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  contains_missing:
    title: A missing file contains nothing
    steps:
      - run: |
          . fresh
          for kind in contains contains_regex contains_glob sed_contains; do call file.$kind $PWD/b text; done | xargs
        expect: {stdout: "false false false false"}
  contains_lchar:
    title: lchar makes contains_regex skip that character at the start of a line
    steps:
      - run: |
          . fresh
          echo '%%port' >a; call file.contains_regex $PWD/a ^port; call file.contains_regex $PWD/a ^port "lchar='%'"
        expect: {stdout: "false\ntrue"}
  sed_contains:
    title: sed_contains tells whether a line matches, and changes nothing
    steps:
      - run: . fresh; call file.sed_contains $PWD/a "^te.t"; call file.sed_contains $PWD/a other; cat *
        expect: {stdout: "true\nfalse\ntext"}
  sed_contains_limit:
    title: limit keeps sed_contains to some lines
    steps:
      - run: |
          . fresh
          printf 'web on\ndb off\n' >a; call file.sed_contains $PWD/a ff limit=db; call file.sed_contains $PWD/a ff limit=web
        expect: {stdout: "true\nfalse"}
  psed:
    title: psed replaces every match, and keeps a backup
    steps:
      - run: . fresh; printf 'ab ab\nab\n' >a; quietly file.psed $PWD/a ab c; cat a a.bak
        expect: {stdout: "c c\nc\nab ab\nab"}
  psed_flags:
    title: Without the flag g, psed replaces the first match, and with I of any case
    steps:
      - run: . fresh; echo AB ab >a; quietly file.psed $PWD/a ab c flags=I backup=.old; cat a; echo *
        expect: {stdout: "c ab\na a.old"}
  comment_missing:
    title: comment_line fails for a missing file
    steps:
      - run: . fresh; refused "not found" file.comment_line $PWD/b ^text; echo *
        expect: {stdout: "refused\na"}
  comment_binary:
    title: comment_line refuses a binary file
    steps:
      - run: . fresh; printf 'text\n\0\1\2' >a; cp a b; refused binary file.comment_line $PWD/a ^text; cmp a b && echo *
        expect: {stdout: "refused\na b"}
  line_mode:
    title: line refuses an unknown mode
    steps:
      - run: . fresh; refused mode file.line $PWD/a content=x match=text mode=swap; cat a
        expect: {stdout: "refused\ntext"}
  line_empty_file:
    title: line deletes and replaces nothing in an empty file
    steps:
      - run: |
          . fresh
          : >a; for mode in delete replace; do quietly file.line $PWD/a content=x match=x mode=$mode; done; wc -c <a; echo *
        expect: {stdout: "0\na"}
  line_into_empty_file:
    title: line inserts at the start or the end of an empty file
    steps:
      - run: |
          . fresh
          for end in start end; do : >$end; quietly file.line $PWD/$end content=x mode=insert location=$end; echo $(<$end); done
        expect: {stdout: "x\nx"}
  line_content_matches:
    title: With no match, line looks for the content
    steps:
      - run: . fresh; printf 'one\ntwo\nthree\n' >a; quietly file.line $PWD/a content=two mode=delete; cat a
        expect: {stdout: "one\nthree"}
  search_only_and_add:
    title: replace refuses search_only together with adding text
    steps:
      - run: |
          . fresh
          for end in append prepend; do refused search_only file.replace $PWD/a x z search_only=True ${end}_if_not_found=True; done; cat *
        expect: {stdout: "refused\nrefused\ntext"}
  replace_proc:
    title: search reads a file in /proc, whose size is given as zero
    doc: topics/releases/3006.9.md
    since: [3006.9, 3007.2]
    steps:
      - run: . fresh; call file.search /proc/self/status ^Name; call file.search /proc/self/status ^Nonesuch
        expect: {stdout: "true\nfalse"}
  replace_link_twice:
    title: A second replace through a symlink renews the backup and its link
    steps:
      - run: |
          . fresh
          ln -s a l; quietly file.replace $PWD/l text one; quietly file.replace $PWD/l one two; cat a a.bak l.bak; readlink l
        expect: {stdout: "two\none\none\na"}
  encoded_search:
    title: With encoding, search_only finds text and writes nothing
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; wide two x search_only=True; wide six x search_only=True; narrow a; echo *
        expect: {stdout: "true\nfalse\none\ntwo one\na"}
  encoded_count:
    title: With encoding, count limits the replacements
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; wide one 1 count=1 >&2; narrow a
        expect: {stdout: "1\ntwo one"}
  encoded_flags:
    title: With encoding, flags apply
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; wide ^TWO 2 "flags=[IGNORECASE, MULTILINE]" >&2; narrow a
        expect: {stdout: "one\n2 one"}
  encoded_dry_run:
    title: With encoding, dry_run gives the diff and writes nothing
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; wide two 2 dry_run=True | grep "^[-+][t2]"; narrow a; echo *
        expect: {stdout: "-two one\n+2 one\none\ntwo one\na"}
  encoded_backup:
    title: With encoding, the backup has the old text
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; wide two 2 backup=.old >&2; narrow a.old; echo *
        expect: {stdout: "one\ntwo one\na a.old"}
  encoded_no_backup:
    title: With encoding and no backup, no other file is left
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; wide two 2 backup=False >&2; narrow a; ls -A
        expect: {stdout: "one\n2 one\na"}
  encoded_quiet:
    title: With encoding and show_changes=False, replace says only whether it changed the file
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; wide two 2 show_changes=False; wide two 2 show_changes=False
        expect: {stdout: "true\nfalse"}
  encoded_append:
    title: With encoding, append_if_not_found adds the text once
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; for run in 1 2; do wide ^six seven append_if_not_found=True >&2; done; narrow a
        expect: {stdout: "one\ntwo one\nseven"}
  encoded_append_own_line:
    title: With encoding, appended text gets a line of its own
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; printf one | iconv -t UTF-16 >a; wide ^six seven append_if_not_found=True >&2; narrow a
        expect: {stdout: "one\nseven"}
  encoded_prepend:
    title: With encoding, prepend_if_not_found puts not_found_content first
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; wide ^six x prepend_if_not_found=True not_found_content=top >&2; narrow a
        expect: {stdout: "top\none\ntwo one"}
  encoded_literal:
    title: With encoding, backslash_literal keeps backslashes
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; wide two 'C:\new' backslash_literal=True >&2; narrow a
        expect: {stdout: "one\nC:\\new one"}
  encoded_owner:
    title: With encoding, the file keeps its owner and mode
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; chown ann:ops a; chmod 640 a; wide two 2 preserve_inode=False >&2; stat -c '%U:%G %a' a; narrow a
        expect: {stdout: "ann:ops 640\none\n2 one"}
  encoded_link:
    title: With encoding, a symlink stays, and its backup leads to the old text
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: . fresh; . wide; mv a real; ln -s real a; wide two 2 >&2; wide one 1 >&2; readlink a; narrow real; narrow a.bak
        expect: {stdout: "real\n1\n2 1\none\n2 one"}
  block_missing:
    title: blockreplace fails for a missing file
    steps:
      - run: . fresh; refused "not found" file.blockreplace $PWD/b content=x append_if_not_found=True; echo *
        expect: {stdout: "refused\na"}
  block_bad_match:
    title: blockreplace refuses a place to insert that is no regular expression
    steps:
      - run: |
          . fresh
          for side in before after; do refused RegEx file.blockreplace $PWD/a content=x insert_${side}_match=[1]; done; cat *
        expect: {stdout: "refused\nrefused\ntext"}
  diff_missing:
    title: get_diff fails if a file is missing
    steps:
      - run: |
          . fresh
          refused nonesuch file.get_diff $PWD/a salt://nonesuch; refused nonesuch file.get_diff $PWD/nonesuch $PWD/a
        expect: {stdout: "refused\nrefused"}
  unknown_engine:
    title: apply_template_on_contents fails for an unknown engine
    steps:
      - run: |
          . fresh
          call file.apply_template_on_contents x nonesuch None None base | jq -c '[.result, (.comment | test("nonesuch"))]'
        expect: {stdout: "[false,true]"}
  ini_no_section:
    title: With an empty section, get_option and remove_option work outside the sections
    doc: ref/modules/all/salt.modules.ini_manage.rst
    steps:
      - run: |
          . fresh
          printf 'x=0\n[s]\nx=1\n' >a; call ini.get_option $PWD/a None x; call ini.remove_option $PWD/a None x; grep . a
        expect: {stdout: "0\n0\n[s]\nx = 1"}
  ini_nothing_removed:
    title: remove_option and remove_section return None if there is nothing to remove
    doc: ref/modules/all/salt.modules.ini_manage.rst
    steps:
      - run: . fresh; printf '[s]\nx = 1\n' >a; call ini.remove_option $PWD/a s z; call ini.remove_section $PWD/a t; cat a
        expect: {stdout: "null\nnull\n[s]\nx = 1"}
  ini_separator_reads:
    title: The readers of the ini module take a separator
    doc: ref/modules/all/salt.modules.ini_manage.rst
    steps:
      - run: |
          . fresh
          printf '[s]\nx: a=b\n' >a
          call ini.get_option $PWD/a s x "separator=':'"; call ini.get_section $PWD/a s "separator=':'"; call ini.get_ini $PWD/a "separator=':'"
        expect: {stdout: "a=b\n{\"x\": \"a=b\"}\n{\"s\": {\"x\": \"a=b\"}}"}
  ini_encoding_reads:
    title: The readers of the ini module take an encoding
    doc: ref/modules/all/salt.modules.ini_manage.rst
    since: [3006.6, 3007.0]
    steps:
      - run: |
          . fresh
          printf '[s]\nx=v\n' | iconv -t UTF-16 >a
          call ini.get_option $PWD/a s x encoding=utf-16; call ini.get_section $PWD/a s encoding=utf-16; call ini.get_ini $PWD/a encoding=utf-16
        expect: {stdout: "v\n{\"x\": \"v\"}\n{\"s\": {\"x\": \"v\"}}"}
  ini_indented:
    title: set_option keeps the indented options of other sections
    doc: topics/releases/3008.3.md
    since: [3006.28, 3007.15, 3008.3]
    steps:
      - run: |
          . fresh; printf '[s]\n  x = 1\n[t]\nz = 2\n' >a; quietly ini.set_option $PWD/a '{t: {z: 3}}'; xargs <a
        expect: {stdout: "[s] x = 1 [t] z = 3"}
