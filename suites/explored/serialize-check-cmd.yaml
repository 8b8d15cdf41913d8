title: "No change is reported where none was made (file.serialize)"
doc: ref/states/all/salt.states.file.rst
since: 3007.0
nodes:
  box:
    files:
      /srv/salt/case.sls: |
        case:
          file.serialize:
            - name: /w/target
            - dataset: {k: 9}
            - serializer: yaml
            - check_cmd: /bin/false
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
steps:
  - run: apply
    expect: {lacks: "changes true, touched false"}
