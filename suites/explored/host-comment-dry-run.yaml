title: "A dry run foretells a change (host.present)"
doc: ref/states/all/salt.states.host.rst
nodes:
  box:
    files:
      /srv/salt/case.sls: |
        case:
          host.present:
            - ip: "10.0.0.1"
            - name: old
            - comment: why
      /etc/salt/minion: |
        hosts.file: /w/target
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
      printf '10.0.0.1 old\n# a note\n10.0.0.2 kept\n' >/w/target
steps:
  - run: |
      apply test=True && apply
    expect: {lacks: "result true, changes true, touched false\nresult true, changes true, touched true"}
