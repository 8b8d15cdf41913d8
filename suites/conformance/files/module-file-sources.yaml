title: The file module finds sources and their hashes, and compares files with them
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
      /srv/salt/text: "text\n"
      /srv/salt/other: "other\n"
      /srv/salt/greeting: "{{ word }}\n"
      /usr/local/bin/hashes: |
        # `hex 1 32` is a hash of 32 ones, and `picked ARGUMENT...` gives the type and first digit of the hash that is found in a.
        hex() { printf "%$2s" | tr ' ' $1; }
        picked() { call file.extract_hash $PWD/a "$@" | jq -r '"\(.hash_type) \(.hsum[:1])"'; }
setup:
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  by_type:
    title: extract_hash takes the hash of the type that is asked for
    steps:
      - run: |
          . fresh
          . hashes; printf "%s app\n" $(hex 1 32) $(hex 2 64) $(hex 3 128) >a
          picked md5 /etc/app; picked sha512 /etc/app; picked file_name=/etc/app
        expect: {stdout: "md5 1\nsha512 3\nsha256 2"}
  precedence:
    title: source_hash_name comes before the name of the file, and that before the source
    steps:
      - run: |
          . fresh
          . hashes; printf "%s %s\n" $(hex 1 64) first $(hex 2 64) remote $(hex 3 64) local $(hex 4 64) chosen >a
          picked sha256 /etc/local salt://remote chosen; picked sha256 /etc/local salt://remote; picked sha256 /etc/z salt://remote
        expect: {stdout: "sha256 4\nsha256 3\nsha256 2"}
  fallback:
    title: If source_hash_name matches nothing, the name of the file is used
    steps:
      - run: |
          . fresh
          . hashes; printf "%s %s\n" $(hex 1 64) first $(hex 2 64) local >a; picked sha256 /etc/local source_hash_name=z
        expect: {stdout: "sha256 2"}
  name_first:
    title: A line may have the name before the hash
    steps:
      - run: |
          . fresh
          . hashes; printf "%s %s\n" first $(hex 1 64) chosen $(hex 2 64) salt://remote $(hex 3 64) >a
          picked source_hash_name=chosen; picked source=salt://remote
        expect: {stdout: "sha256 2\nsha256 3"}
  whole_name:
    title: A name does not match the end of a longer name
    steps:
      - run: |
          . fresh
          . hashes; printf "%s %s\n" $(hex 1 64) myapp $(hex 2 64) app >a
          picked file_name=/etc/app; picked source=salt://app; picked source_hash_name=app
        expect: {stdout: "sha256 2\nsha256 2\nsha256 2"}
  numeric_name:
    title: source_hash_name may be a number
    steps:
      - run: . fresh; . hashes; printf "%s %s\n" $(hex 1 64) 2019 $(hex 2 64) 2020 >a; picked source_hash_name=2020
        expect: {stdout: "sha256 2"}
  dsc:
    title: extract_hash reads a Debian dsc file
    steps:
      - run: |
          . fresh
          . hashes; printf "Format: 3.0\nFiles:\n $(hex 1 32) 10 z.tar\n $(hex 2 32) 20 app.tar\n" >a; picked md5 /tmp/app.tar
        expect: {stdout: "md5 2"}
  no_hash:
    title: extract_hash gives None for a file with no hash
    steps:
      - run: . fresh; . hashes; echo $(hex 1 50) app >>a; call file.extract_hash $PWD/a sha256 app
        expect: {stdout: "null"}
  sum_types:
    title: get_source_sum knows a bare hash by its length
    steps:
      - run: |
          . fresh
          . hashes; for length in 32 40 56 64 96 128; do call file.get_source_sum source_hash=$(hex a $length) | jq -r .hash_type; done | xargs
        expect: {stdout: "md5 sha1 sha224 sha256 sha384 sha512"}
  sum_unknown_type:
    title: get_source_sum refuses an unknown type of hash
    steps:
      - run: . fresh; . hashes; refused "hash type" file.get_source_sum source_hash=crc=$(hex a 32)
        expect: {stdout: "refused"}
  sum_wrong_length:
    title: get_source_sum refuses a hash whose length does not fit its type
    steps:
      - run: |
          . fresh
          . hashes; refused length file.get_source_sum source_hash=sha256=$(hex a 32); refused invalid file.get_source_sum source_hash=md5=abc
        expect: {stdout: "refused\nrefused"}
  sum_not_hex:
    title: get_source_sum refuses a bare hash that is not hexadecimal
    steps:
      - run: . fresh; . hashes; refused invalid file.get_source_sum source_hash=$(hex z 32)
        expect: {stdout: "refused"}
  sum_unknown_protocol:
    title: get_source_sum refuses a hash file with an unknown protocol
    steps:
      - run: . fresh; refused protocols file.get_source_sum source_hash=nonesuch:///sums
        expect: {stdout: "refused"}
  sum_missing_file:
    title: get_source_sum fails if the hash file is missing
    steps:
      - run: . fresh; refused "not found" file.get_source_sum source_hash=salt://nonesuch
        expect: {stdout: "refused"}
  sum_empty_file:
    title: get_source_sum fails if the hash file holds no hash
    steps:
      - run: . fresh; refused invalid file.get_source_sum source_hash=$PWD/a
        expect: {stdout: "refused"}
  check_hash_bad:
    title: check_hash refuses a hash of no known length
    steps:
      - run: . fresh; refused length file.check_hash $PWD/a abcdef
        expect: {stdout: "refused"}
  list_own_hash:
    title: source_list gives the first source that exists, with its own hash
    steps:
      - run: |
          . fresh; call file.source_list '[{salt://nonesuch: aa}, {salt://text: bb}, {salt://other: cc}]' dd base
        expect: {stdout: "[\"salt://text\", \"bb\"]"}
  list_local_hash:
    title: A local source in a list may have its own hash
    steps:
      - run: |
          . fresh
          for start in "" file://; do call file.source_list "[{$start$PWD/z: aa}, {$start$PWD/a: bb}]" dd base | sed "s,$PWD,,"; done
        expect: {stdout: "[\"/a\", \"bb\"]\n[\"file:///a\", \"bb\"]"}
  list_shared_hash:
    title: A source in a list with no hash of its own gets the shared one
    steps:
      - run: |
          . fresh
          call file.source_list '[{salt://other: null}]' ee base; call file.source_list '[salt://nonesuch, salt://other]' ff base
        expect: {stdout: "[\"salt://other\", \"ee\"]\n[\"salt://other\", \"ff\"]"}
  check_managed_right:
    title: check_managed passes a file that is as asked
    steps:
      - run: . fresh; call file.check_managed $PWD/a salt://text '' None root root 644 None None None None base | jq .[0]
        expect: {stdout: "true"}
  check_managed_differs:
    title: check_managed shows how the text differs, and leaves it
    steps:
      - run: |
          . fresh
          call file.check_managed $PWD/a salt://other '' None root root 644 None None None None base | jq -r '.[]' | grep -E '^(null|[-+][a-z])'; cat a
        expect: {stdout: "null\n-text\n+other\ntext"}
  check_managed_owner:
    title: check_managed names the owner, group and mode that would change
    steps:
      - run: |
          . fresh
          call file.check_managed $PWD/a salt://text '' None ann ops 600 None None None None base | jq -r '.[1]' | grep -E '^(user|group|mode)' | sort
          stat -c '%U:%G %a' a
        expect: {stdout: "group: ops\nmode: 0600\nuser: ann\nroot:root 644"}
  check_managed_template:
    title: check_managed renders a template before it compares
    steps:
      - run: |
          . fresh
          for word in text other; do
            call file.check_managed $PWD/a salt://greeting '' None root root 644 None jinja "{word: $word}" None base | jq .[0]
          done
        expect: {stdout: "true\nnull"}
  check_managed_contents:
    title: check_managed compares with contents
    steps:
      - run: |
          . fresh
          printf text >a
          for word in text other; do call file.check_managed $PWD/a None '' None root root 644 None None None None base contents=$word | jq .[0]; done
        expect: {stdout: "true\nnull"}
  check_managed_new:
    title: check_managed predicts a new file, and does not make it
    steps:
      - run: |
          . fresh
          call file.check_managed $PWD/b salt://text '' None root root 644 None None None None base | jq .[0]; echo *
        expect: {stdout: "null\na"}
  check_managed_no_source:
    title: check_managed fails for a missing source
    steps:
      - run: . fresh; call file.check_managed $PWD/a salt://nonesuch '' None root root 644 None None None None base | jq .[0]
        expect: {stdout: "false"}
  manage_file:
    title: manage_file installs a source with an owner and a mode
    steps:
      - run: |
          . fresh
          call file.manage_file $PWD/d/b '' {} salt://other {} ann ops 640 None base '' makedirs=True | jq .result
          stat -c '%U:%G %a' d/b; cat d/b
        expect: {stdout: "true\nann:ops 640\nother"}
  manage_file_no_source:
    title: manage_file fails for a missing source, and leaves the file
    steps:
      - run: |
          . fresh
          call file.manage_file $PWD/a '' {} salt://nonesuch {} root root 600 None base '' | jq -c '[.result, .changes]'
          stat -c %a a; cat a
        expect: {stdout: "[false,{}]\n644\ntext"}
