title: The editing states keep their promises on less tidy input
doc: ref/states/all/salt.states.file.rst
defaults: package
nodes:
  box:
    files:
      /srv/salt/block.txt: "new\n"
      /srv/salt/both.sls: "/tmp/both: {file.keyvalue: [key: a, value: 2, key_values: {b: 2}]}"
      /srv/www/text.txt: "tampered\n"
      /usr/local/bin/state:
        mode: 0755
        content: |
          #!/bin/bash
          # Runs one state, and prints its result and the last line of its comment.
          salt-call --local -l quiet state.single "$@" --out=json |
            jq -r '.local[] | "\(.result): \(.comment | rtrimstr("\n") | split("\n")[-1])"'
checks:
  sections_present:
    title: ini.sections_present adds an empty section
    doc: ref/states/all/salt.states.ini_manage.rst
    steps:
      - run: |
          printf '[a]\nx = 1\n' >/tmp/sections
          state ini.sections_present /tmp/sections sections='[a, b]'; cat /tmp/sections
        expect: {matches: '\Atrue: .*\n\[a\]\nx = 1\n\n\[b\]$'}
  keyvalue_own_line:
    title: file.keyvalue appends a key on a line of its own to a file with no final newline
    steps:
      - run: |
          printf a=1 >/tmp/keyvalue
          state file.keyvalue /tmp/keyvalue key=b value=2 append_if_not_found=True >/dev/null; cat /tmp/keyvalue
        expect: {stdout: "a=1\nb=2"}
  append_exact_text:
    title: With ignore_whitespace off, file.append finds text that has special characters
    steps:
      - run: |
          echo 'PATH=$PATH:/opt' >/tmp/exact
          state file.append /tmp/exact text='PATH=$PATH:/opt' ignore_whitespace=False
        expect: {stdout: "true: File /tmp/exact is in correct state"}
  append_source_hash:
    title: file.append refuses a download that does not match source_hash
    steps:
      - run: python3 -m http.server -b 127.0.0.1 -d /srv/www 8000 >/dev/null 2>&1 &
      - run: echo >/dev/tcp/127.0.0.1/8000
        within: 30
      - run: |
          echo old >/tmp/hashed
          state file.append /tmp/hashed source=http://127.0.0.1:8000/text.txt source_hash=sha256=$(echo genuine | sha256sum | cut -c-64)
          cat /tmp/hashed
        expect: {matches: '\Afalse: ', lacks: tampered}
  prepend_ignore_whitespace:
    title: With ignore_whitespace off, file.prepend adds text that differs in spaces
    steps:
      - run: |
          echo 'a  b' >/tmp/spaces
          state file.prepend /tmp/spaces text='a b' ignore_whitespace=False; cat /tmp/spaces
        expect: {matches: '\Atrue: .*\na b\na  b$'}
  header_dry_run:
    title: A dry run of file.prepend finds nothing to do if the header is in place
    steps:
      - run: echo top >/tmp/header; state file.prepend /tmp/header text=top header=True test=True
        expect: {stdout: "true: File /tmp/header is in correct state"}
  ensure_indented:
    title: file.line does not add an indented line that is already in place
    steps:
      - run: |
          printf '  anchor\n  wanted\n' >/tmp/indented
          state file.line /tmp/indented mode=ensure content=wanted after=anchor
        expect: {stdout: "true: No changes needed to be made"}
  ensure_between:
    title: file.line fails, and loses nothing, if another line lies between after and before
    steps:
      - run: |
          printf 'begin\nprecious\nend\n' >/tmp/between
          state file.line /tmp/between mode=ensure content=wanted after=begin before=end; cat /tmp/between
        expect: {matches: ['\Afalse: ', '^begin\nprecious\nend$']}
  line_quiet:
    title: With quiet, file.line ignores a missing file
    steps:
      - run: state file.line /tmp/nothing mode=delete match=a quiet=True
        expect: {matches: '\Atrue: '}
  uncomment_indented:
    title: file.uncomment ignores spaces before the comment character
    steps:
      - run: |
          echo '  #port 22' >/tmp/uncomment; state file.uncomment /tmp/uncomment regex=port; cat /tmp/uncomment
        expect: {matches: '\Atrue: .*\n *port 22$'}
  block_source_list:
    title: file.blockreplace takes the first source of a list that exists
    steps:
      - run: |
          printf 'BEGIN\nEND\n' >/tmp/block
          state file.blockreplace /tmp/block marker_start=BEGIN marker_end=END source='[salt://nothing.txt, salt://block.txt]'
          cat /tmp/block
        expect: {matches: '\Atrue: .*\nBEGIN\nnew\nEND$'}
  keyvalue_both:
    title: file.keyvalue refuses key and value together with key_values
    steps:
      - run: printf 'a=1\nb=1\n' >/tmp/both; salt-call --local state.apply both --out=json | jq -c '.local[] | {result}'
        expect: {stdout: '{"result":false}'}
  line_at_end:
    title: file.line adds a line at the end with no empty line before it
    steps:
      - run: echo old >/tmp/end; state file.line /tmp/end mode=insert content=new location=end >/dev/null; paste -sd, /tmp/end
        expect: {stdout: "old,new"}
