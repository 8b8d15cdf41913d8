title: "The other lines are kept (file.blockreplace)"
doc: ref/states/all/salt.states.file.rst
nodes:
  box:
    files:
      /srv/salt/case.sls: |
        case:
          file.blockreplace:
            - name: /w/target
            - content: n=9
            - marker_start: "# open"
            - marker_end: "# close"
            - insert_after_match: "^b="
      /usr/local/bin/apply:
        mode: 0755
        content: |
          #!/bin/bash
          # Applies the state, and says what it reported and whether the files differ afterwards.
          look() { find /w | sort | while read -r it; do stat -c '%N %A %U:%G %h' "$it"; [ -f "$it" ] && cat -v "$it"; done; }
          before=$(look); salt-call --local state.apply case "$@" --out=json -l quiet >/root/return
          diff <(echo "$before") <(look) >&2 && touched=false || touched=true
          jq -r '.local[].comment' /root/return >&2 || cat /root/return >&2
          jq -r --arg touched $touched '.local[] | "result \(.result), changes \(.changes != {}), touched \($touched)"' /root/return
setup:
  - run: |
      set -e
      mkdir /w
      printf 'a=1\n# begin\nold\n# end\nb=2' >/w/target
steps:
  - run: apply
    expect: {exit: 0}
  - run: cat -v /w/target
    expect: {matches: '^b=2(\^M)?$'}
