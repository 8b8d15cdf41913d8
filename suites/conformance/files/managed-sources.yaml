title: file.managed takes a file from the file server or the minion, and renders it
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
        replaced:
          file.managed: [name: /work/replaced/f, source: salt://new.txt]
        same:
          file.managed: [name: /work/same/f, source: salt://new.txt]
        binary:
          file.managed: [name: /work/binary/f, source: salt://binary]
        missing:
          file.managed: [name: /work/missing/f, source: salt://none]
        local:
          file.managed: [name: /work/local/f, source: /srv/local]
        file_url:
          file.managed: [name: /work/file_url/f, source: file:///srv/local]
        local_missing:
          file.managed: [name: /work/local_missing/f, source: /srv/none]
        list:
          file.managed: [name: /work/list/f, source: [salt://none, /srv/none, salt://new.txt, salt://other.txt]]
        list_local:
          file.managed: [name: /work/list_local/f, source: [salt://none, /srv/local, salt://new.txt]]
        list_file_url:
          file.managed: [name: /work/list_file_url/f, source: [file:///srv/none, file:///srv/local, salt://new.txt]]
        list_missing:
          file.managed: [name: /work/list_missing/f, source: [salt://none, /srv/none]]
        saltenv:
          file.managed: [name: /work/saltenv/f, source: 'salt://new.txt?saltenv=dev']
        list_saltenv:
          file.managed: [name: /work/list_saltenv/f, source: ['salt://only.txt?saltenv=dev', salt://new.txt]]
        hash_ignored:
          file.managed:
            - name: /work/hash_ignored/f
            - source: salt://new.txt
            - source_hash: md5=aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        names:
          file.managed:
            - mode: '0600'
            - names: [/work/names/f: [source: salt://new.txt], /work/names/g: [source: salt://other.txt]]
        source_kept:
          file.managed: [name: /work/source_kept/f, source: salt://kept.txt]
        source_dropped:
          file.managed: [name: /work/source_dropped/f, source: salt://dropped.txt, keep_source: false]
        keep_mode:
          file.managed: [name: /work/keep_mode/f, source: salt://script, mode: keep]
        keep_local_mode:
          file.managed: [name: /work/keep_local_mode/f, source: /srv/local, mode: keep]
        no_template:
          file.managed: [name: /work/no_template/f, source: salt://vars.j2]
        defaults:
          file.managed: [name: /work/defaults/f, source: salt://vars.j2, template: jinja, defaults: {a: 1, b: 2}]
        context:
          file.managed:
            - name: /work/context/f
            - source: salt://vars.j2
            - template: jinja
            - defaults: {a: 1, b: 2}
            - context: {b: 3}
        world:
          file.managed: [name: /work/world/f, source: salt://world.j2, template: jinja]
        arguments:
          file.managed:
            - name: /work/arguments/f
            - source: salt://arguments.j2
            - template: jinja
            - user: ann
            - group: ops
            - mode: '0640'
            - extra: more
        imports:
          file.managed: [name: /work/imports/f, source: salt://import.j2, template: jinja]
        local_template:
          file.managed:
            - name: /work/local_template/f
            - source: /work/local_template/t
            - template: jinja
            - context: {a: new}
        python:
          file.managed: [name: /work/python/f, source: salt://template.py, template: py, user: root, context: {a: b}]
        undefined:
          file.managed: [name: /work/undefined/f, source: salt://vars.j2, template: jinja]
        unknown_engine:
          file.managed: [name: /work/unknown_engine/f, source: salt://vars.j2, template: nonesuch]
        bad_context:
          file.managed: [name: /work/bad_context/f, source: salt://new.txt, template: jinja, context: [a]]
        bad_defaults:
          file.managed: [name: /work/bad_defaults/f, source: salt://new.txt, template: jinja, defaults: [a]]
      /srv/salt/new.txt: "new\n"
      /etc/salt/minion: "file_roots: {base: [/srv/salt], dev: [/srv/dev]}\n"
      /srv/dev/new.txt: "from dev\n"
      /srv/dev/only.txt: "only in dev\n"
      /srv/salt/other.txt: "other\n"
      /srv/salt/kept.txt: "new\n"
      /srv/salt/dropped.txt: "new\n"
      /srv/salt/script: {content: "new\n", mode: 0751}
      /srv/local: {content: "local\n", mode: 0710}
      /srv/salt/vars.j2: "{{ a }} {{ b }}\n"
      /srv/salt/world.j2: "{{ grains.kernel }} {{ pillar.word }} {{ salt['test.echo']('call') }} {{ saltenv }} {{ opts.file_client }}\n"
      /srv/salt/arguments.j2: "{{ name }} {{ source }} {{ user }} {{ group }} {{ mode }} {{ extra }}\n"
      /srv/salt/import.j2: "{% from 'lib.j2' import word %}{{ word }}\n"
      /srv/salt/lib.j2: "{% set word = 'imported' %}"
      /srv/salt/template.py: |
        def run():
            return ' '.join([source, name, user, context['a']])
      /srv/pillar/top.sls: "base: {'*': [data]}"
      /srv/pillar/data.sls: "word: secret"
      /work/replaced/f: "old\n"
      /work/same/f: "new\n"
      /work/binary/f: "old\n"
      /work/file_url/f: "old\n"
      /work/local_missing/f: "old\n"
      /work/list_local/f: "old\n"
      /work/list_missing/f: "old\n"
      /work/keep_mode/f: "new\n"
      /work/context/f: "old\n"
      /work/local_template/t: "{{ a }}\n"
      /work/undefined/f: "old\n"
      /work/unknown_engine/f: "old\n"
      /work/bad_context/f: "old\n"
      /work/bad_defaults/f: "old\n"
    prepare:
      - printf '\377\0\r\n' >/srv/salt/binary
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  replaced:
    title: A file that differs from its source is replaced, and the difference is reported
    steps:
      - run: cat /outcomes/replaced
        expect:
          json_at:
            runs: *changes_once
            predicted: {diff: "--- \n+++ \n@@ -1 +1 @@\n-old\n+new\n"}
            changes: {diff: "--- \n+++ \n@@ -1 +1 @@\n-old\n+new\n"}
            files: {f: "644 new\n"}
          exact: true
  same:
    title: A file that equals its source is not written again
    steps:
      - run: cat /outcomes/same
        expect: {json_at: {runs: *changes_nothing, files: {f: "644 new\n"}}, exact: true}
  binary:
    title: A binary source arrives byte for byte, and is not shown as a difference
    steps:
      - run: cat /outcomes/binary
        expect:
          json_at:
            runs: *changes_once
            changes: {diff: Replace text file with binary file}
            files: {f: "644 \\xff\u0000\r\n"}
          exact: true
  missing:
    title: A missing source fails, in a dry run too, and makes no file
    steps:
      - run: cat /outcomes/missing
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {}}
          exact: true
          contains: not found
  local:
    title: A source may be a path on the minion, whose mode is not copied
    steps:
      - run: cat /outcomes/local
        expect: {json_at: {runs: *changes_once, files: {f: "644 local\n"}}, exact: true}
  file_url:
    title: A source may be a file URL
    steps:
      - run: cat /outcomes/file_url
        expect: {json_at: {runs: *changes_once, files: {f: "644 local\n"}}, exact: true}
  local_missing:
    title: A missing local source fails
    steps:
      - run: cat /outcomes/local_missing
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: does not exist}
  list:
    title: The first source of a list that exists is used
    steps:
      - run: cat /outcomes/list
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  list_local:
    title: A list of sources may fall back on a local file
    steps:
      - run: cat /outcomes/list_local
        expect: {json_at: {runs: *changes_once, files: {f: "644 local\n"}}, exact: true}
  list_file_url:
    title: A list of sources may fall back on a file URL
    steps:
      - run: cat /outcomes/list_file_url
        expect: {json_at: {runs: *changes_once, files: {f: "644 local\n"}}, exact: true}
  list_missing:
    title: A list fails if none of its sources exists
    steps:
      - run: cat /outcomes/list_missing
        expect:
          json_at: {"runs:first": failed, files: {f: "644 old\n"}}
          exact: true
          contains: none of the specified sources
  saltenv:
    title: A source may name another environment
    steps:
      - run: cat /outcomes/saltenv
        expect: {json_at: {runs: *changes_once, files: {f: "644 from dev\n"}}, exact: true}
  list_saltenv:
    title: A source in a list may name another environment
    steps:
      - run: cat /outcomes/list_saltenv
        expect: {json_at: {runs: *changes_once, files: {f: "644 only in dev\n"}}, exact: true}
  hash_ignored:
    title: source_hash is ignored for a file on the file server
    steps:
      - run: cat /outcomes/hash_ignored
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  names:
    title: Each of the names may have a source of its own
    steps:
      - run: cat /outcomes/names
        expect: {json_at: {files: {f: "600 new\n", g: "600 other\n"}}, exact: true}
  source_kept:
    title: The source stays in the cache by default
    steps:
      - run: cat /outcomes/source_kept
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
      - run: cat /var/cache/salt/minion/files/base/kept.txt
        expect: {stdout: new}
  source_dropped:
    title: With keep_source off, the source leaves the cache
    steps:
      - run: cat /outcomes/source_dropped
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
      - run: ls /var/cache/salt/minion/files/base
        expect: {contains: kept.txt, lacks: dropped.txt}
  keep_mode:
    title: The mode keep takes the mode from the file server
    steps:
      - run: cat /outcomes/keep_mode
        expect:
          json_at: {"runs:first": changed, "runs:second": kept, changes: {mode: "0751"}, files: {f: "751 new\n"}}
          exact: true
  keep_local_mode:
    title: The mode keep takes the mode of a local source
    steps:
      - run: cat /outcomes/keep_local_mode
        expect: {json_at: {runs: *changes_once, files: {f: "710 local\n"}}, exact: true}
  no_template:
    title: Without template, a source is not rendered
    steps:
      - run: cat /outcomes/no_template
        expect: {json_at: {runs: *changes_once, files: {f: "644 {{ a }} {{ b }}\n"}}, exact: true}
  defaults:
    title: defaults gives a template its variables
    steps:
      - run: cat /outcomes/defaults
        expect: {json_at: {runs: *changes_once, files: {f: "644 1 2\n"}}, exact: true}
  context:
    title: context wins over defaults, and a dry run shows the rendered difference
    steps:
      - run: cat /outcomes/context
        expect:
          json_at:
            runs: *changes_once
            predicted: {diff: "--- \n+++ \n@@ -1 +1 @@\n-old\n+1 3\n"}
            files: {f: "644 1 3\n"}
          exact: true
  world:
    title: A template sees grains, pillar, functions, the environment and the options
    steps:
      - run: cat /outcomes/world
        expect: {json_at: {runs: *changes_once, files: {f: "644 Linux secret call base local\n"}}, exact: true}
  arguments:
    title: A template sees the arguments of its state
    steps:
      - run: cat /outcomes/arguments
        expect:
          json_at:
            runs: *changes_once
            files: {f: "640 ann:ops /work/arguments/f salt://arguments.j2 ann ops 0640 more\n"}
          exact: true
  imports:
    title: A template imports from the file server
    steps:
      - run: cat /outcomes/imports
        expect: {json_at: {runs: *changes_once, files: {f: "644 imported\n"}}, exact: true}
  local_template:
    title: A local source is rendered and stays in place
    steps:
      - run: cat /outcomes/local_template
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n", t: "644 {{ a }}\n"}}, exact: true}
  python:
    title: A Python template returns the contents, and has the arguments as globals
    steps:
      - run: cat /outcomes/python
        expect:
          json_at: {runs: *changes_once, files: {f: "644 salt://template.py /work/python/f root b"}}
          exact: true
  undefined:
    title: A template that does not render fails and leaves the file alone
    steps:
      - run: cat /outcomes/undefined
        expect:
          json_at: {runs: {dry: failed, first: failed, second: failed}, files: {f: "644 old\n"}}
          exact: true
          contains: is undefined
  unknown_engine:
    title: An unknown template engine fails
    steps:
      - run: cat /outcomes/unknown_engine
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: not supported}
  bad_context:
    title: A context that is not a mapping fails
    steps:
      - run: cat /outcomes/bad_context
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: Context must be}
  bad_defaults:
    title: Defaults that are not a mapping fail
    steps:
      - run: cat /outcomes/bad_defaults
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: Defaults must be}
