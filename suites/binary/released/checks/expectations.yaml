title: Each key of expect means what it meant
issue: 1
since: [3006.0, 3007.0]
x-json: &json |
  echo '{"web": {"a": 1.0, "b": [{"c": null, "d": 2}], "e": "0644", "f": 3006.1, "g": {"h": true}, "i": ".inf"}}'
nodes:
  box:
    users: [{name: ann, groups: ops}]
    files: {/etc/note: {content: text, mode: 0640, owner: "ann:ops"}}
    folders: {/srv/data: data}
    prepare: touch /prepared
setup:
  - run: test -e /prepared
  - {run: "true", save: EMPTY}
steps:
  - {run: cat /etc/note /srv/data/note, user: ann, expect: {stdout: textfrom a folder, stderr: ""}}
  - {run: exit 3, expect: {exit: 3}}
  - {run: exit 3, expect: {exit: nonzero}}
  - {run: exit 3, expect: {exit: any}, timeout: 30, within: 1}
  - {run: echo a; echo b >&2, expect: {contains: [a, b], lacks: ["a ", c], matches: [^a$, ^b$]}}
  - {run: "printf 'a\\n\\nb\\n'", expect: {matches: ^$}}
  - {run: "echo '<>'", expect: {contains: "<${{ EMPTY }}>"}}
  - {run: "true", expect: {stdout: "${{ EMPTY }}"}}
  - {run: "echo '${{ EMPTY }}'", expect: {contains: "{{ EMPTY }}"}}
  - run: *json
    expect:
      json: {web: {a: 1, b: [{c: }], e: 0644, f: 3006.10, g: {}, i: .inf}}
      json_at: {"w?b:b:*:d": 2, "[vw]eb:g": {h: True}}
