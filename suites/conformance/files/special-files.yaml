title: File states manage devices, and files that are binary, linked or oddly named
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
  - &changes_nothing {dry: kept, first: kept, second: kept}
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        own_hash:
          file.managed: [name: /work/own_hash/f, source: [salt://nonesuch: md5=00000000000000000000000000000000, salt://text: md5=9cd599a3523898e6a12e13ec787da50a]]
        binary_contents:
          file.managed: [name: /work/binary_contents/f, contents: !!binary /v8=]
        same_as_link:
          file.managed: [name: /work/same_as_link/f, source: salt://text, follow_symlinks: false]
        hash_sign:
          file.managed: [name: /work/hash_sign/f, source: 'salt://odd#name']
        own_slspath:
          file.managed: [name: /work/own_slspath/f, source: salt://where, template: jinja, context: {slspath: new}]
        hardlink_right:
          file.hardlink: [name: /work/hardlink_right/l, target: /work/hardlink_right/f]
        {% if grains.saltversioninfo >= [3007] %}
        broken_link:
          file.symlink: [name: /work/broken_link/l, target: other, follow_symlinks: false]
        {% endif %}
        size_with_unit:
          file.tidied: [name: /work/size_with_unit, size: 2K, age_size_only: size]
        kept_by_recurse:
          file.recurse: [name: /work/kept_by_recurse/d, source: salt://tree, clean: true, require: [file: kept_by_recurse-own]]
        kept_by_recurse-own:
          file.directory: [name: /work/kept_by_recurse/d/own]
        comment_ignored:
          file.comment: [name: /work/comment_ignored/f, regex: ^other, char: '//', ignore_missing: true]
      /srv/salt/text: "new\n"
      /srv/salt/odd#name: "new\n"
      /srv/salt/where: "{{ slspath }}\n"
      /srv/salt/tree/a: "new\n"
      /work/own_hash/f: "old\n"
      /work/binary_contents/f: "old\n"
      /work/same_as_link/real: "new\n"
      /work/hardlink_right/f: "old\n"
      /work/size_with_unit/small: x
      /work/kept_by_recurse/d/stray: x
      /work/kept_by_recurse/d/own/sub/b: x
      /work/comment_ignored/f: "old\n"
      /srv/salt/devices.sls: |
        {% for kind in 'cb' %}
        /nodes/{{ kind }}_new: {file.mknod: [ntype: {{ kind }}, major: 240, minor: 1]}
        /nodes/d/{{ kind }}_owned: {file.mknod: [ntype: {{ kind }}, major: 240, minor: 1, user: ann, group: ops, mode: 640]}
        /nodes/{{ kind }}_other: {file.mknod: [ntype: {{ kind }}, major: 240, minor: 2, mode: 666]}
        /nodes/{{ kind }}_right: {file.mknod: [ntype: {{ kind }}, major: 240, minor: 1]}
        /nodes/{{ kind }}_drifted: {file.mknod: [ntype: {{ kind }}, major: 240, minor: 1, user: ann, group: ops, mode: 640]}
        {% endfor %}
      /usr/local/bin/device:
        mode: 0755
        content: |
          #!/bin/bash
          # Prints the results of the dry and the real run, whether the latter had changes, and what is on disk.
          jq -sj --arg id "/nodes/$1" 'map(.local[] | select(.__id__ == $id)) | "\(.[0].result) \(.[1].result) \(.[1].changes != {}) "' /tmp/{dry,real}.json
          stat -c '%F %t:%T %U:%G %a' "/nodes/$1"
    prepare:
      - |
        set -e
        ln -s real /work/same_as_link/f; ln /work/hardlink_right/f /work/hardlink_right/l
        head -c 3000 /dev/zero | tr '\0' x >/work/size_with_unit/big
        mkdir -p /nodes/d /work/broken_link; ln -s nothing /work/broken_link/l
        for kind in c b; do for name in other right drifted; do mknod -m 600 /nodes/${kind}_$name $kind 240 1; done; done
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
  - run: |
      salt-call --local --out=json state.apply devices test=True >/tmp/dry.json
      salt-call --local --out=json state.apply devices >/tmp/real.json
    timeout: 300
    expect: {exit: any}
checks:
  own_hash:
    title: Each source in a list may have its own hash
    steps:
      - run: cat /outcomes/own_hash
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  binary_contents:
    title: Binary contents replace a file, and are then left alone
    steps:
      - run: cat /outcomes/binary_contents
        expect: {json_at: {runs: *changes_once, files: {f: "644 \\xfe\\xff"}}, exact: true}
  same_as_link:
    title: With follow_symlinks=False, a link is replaced even if its target has the right text
    steps:
      - run: cat /outcomes/same_as_link
        expect: {json_at: {"runs:first": changed, files: {f: "644 new\n", real: "644 new\n"}, "runs:second": kept}, exact: true}
  hash_sign:
    title: A source may have a hash sign in its name
    doc: topics/releases/3006.8.md
    since: [3006.8, 3007.1]
    steps:
      - run: cat /outcomes/hash_sign
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  own_slspath:
    title: A template gets the slspath that context gives
    doc: topics/releases/3006.26.md
    since: [3006.26, 3007.15, 3008.2]
    steps:
      - run: cat /outcomes/own_slspath
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  hardlink_right:
    title: A hard link that is right is left alone
    steps:
      - run: cat /outcomes/hardlink_right
        expect: {json_at: {runs: *changes_nothing, files: {f: "644 old\n", l: "644 old\n"}}, exact: true}
  broken_link:
    title: With follow_symlinks=False, a broken link gets its new target
    since: 3007.0
    steps:
      - run: cat /outcomes/broken_link
        expect: {json_at: {runs: *changes_once, files: {l: "-> other"}}, exact: true}
  size_with_unit:
    title: The size of file.tidied may have a unit
    steps:
      - run: cat /outcomes/size_with_unit
        expect: {json_at: {runs: *changes_once, files: {small: "644 x"}}, exact: true}
  kept_by_recurse:
    title: The clean of file.recurse keeps all that is in a required folder
    steps:
      - run: cat /outcomes/kept_by_recurse
        expect:
          json_at: {"runs:first": changed, files: {d/: "755", d/a: "644 new\n", d/own/: "755", d/own/sub/: "755", d/own/sub/b: "644 x"}}
          exact: true
  comment_ignored:
    title: ignore_missing works with a comment marker of several characters
    since: 3006.5
    steps:
      - run: cat /outcomes/comment_ignored
        expect: {json_at: {runs: *changes_nothing, files: {f: "644 old\n"}}, exact: true}
  character_new:
    title: A new character device has mode 0600
    steps:
      - run: device c_new
        expect: {stdout: "null true true character special file f0:1 root:root 600"}
  character_owned:
    title: A new character device gets its owner and mode
    steps:
      - run: device d/c_owned
        expect: {stdout: "null true true character special file f0:1 ann:ops 640"}
  character_other:
    title: A character device with other numbers is refused, and stays
    steps:
      - run: device c_other
        expect: {stdout: "false false false character special file f0:1 root:root 600"}
  character_right:
    title: A character device that is right is left alone
    steps:
      - run: device c_right
        expect: {stdout: "true true false character special file f0:1 root:root 600"}
  character_drifted:
    title: The owner and mode of a character device are corrected
    steps:
      - run: device c_drifted | cut -d" " -f2-
        expect: {stdout: "true true character special file f0:1 ann:ops 640"}
  block_new:
    title: A new block device has mode 0600
    steps:
      - run: device b_new
        expect: {stdout: "null true true block special file f0:1 root:root 600"}
  block_owned:
    title: A new block device gets its owner and mode
    steps:
      - run: device d/b_owned
        expect: {stdout: "null true true block special file f0:1 ann:ops 640"}
  block_other:
    title: A block device with other numbers is refused, and stays
    steps:
      - run: device b_other
        expect: {stdout: "false false false block special file f0:1 root:root 600"}
  block_right:
    title: A block device that is right is left alone
    steps:
      - run: device b_right
        expect: {stdout: "true true false block special file f0:1 root:root 600"}
  block_drifted:
    title: The owner and mode of a block device are corrected
    steps:
      - run: device b_drifted | cut -d" " -f2-
        expect: {stdout: "true true block special file f0:1 ann:ops 640"}
