title: "The other lines keep their endings (ini.options_present)"
doc: ref/states/all/salt.states.ini_manage.rst
nodes:
  box:
    files:
      /srv/salt/case.sls: |
        case:
          ini.options_present:
            - name: /w/target
            - sections: {main: {a: "9"}}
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
      printf '[main]\r\na = 1\r\nb = 2\r\n[other]\r\nc = 3\r\n' >/w/target
steps:
  - run: apply
    expect: {exit: 0}
  - run: cat -v /w/target
    expect: {matches: '^\[main\]\^M$'}
