title: The everyday file states do their work once, and a dry run does none of it
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/cases.sls: |
        source:
          file.managed: [name: /work/source/f, source: salt://new.txt, user: ann, group: ops, mode: '0640']
        contents:
          file.managed: [name: /work/contents/f, contents: new]
        template:
          file.managed: [name: /work/template/f, source: salt://port.j2, template: jinja, context: {port: 80}]
        missing_source:
          file.managed: [name: /work/missing_source/f, source: salt://none.txt]
        directory:
          file.directory: [name: /work/directory/a/b, makedirs: true, user: ann, mode: '0750']
        recurse:
          file.recurse: [name: /work/recurse/d, source: salt://tree, clean: true]
        symlink:
          file.symlink: [name: /work/symlink/link, target: /work/symlink/f]
        absent:
          file.absent: [name: /work/absent/d]
        serialize:
          file.serialize: [name: /work/serialize/f, serializer: json, dataset: {port: 80}]
      /srv/salt/new.txt: "new\n"
      /srv/salt/port.j2: "port={{ port }}\n"
      /srv/salt/tree/a: x
      /srv/salt/tree/sub/b: x
      /work/contents/f: "old\n"
      /work/missing_source/f: "old\n"
      /work/recurse/d/stray: "old\n"
      /work/symlink/f: "old\n"
      /work/absent/f: "old\n"
      /work/absent/d/sub/a: "old\n"
setup:
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  source:
    title: file.managed makes a file from the file server, with its owner and mode
    steps:
      - run: cat /outcomes/source
        expect: {json_at: {runs: *changes_once, files: {f: "640 ann:ops new\n"}}, exact: true}
  contents:
    title: file.managed replaces other contents and reports the difference
    steps:
      - run: cat /outcomes/contents
        expect:
          json_at:
            runs: *changes_once
            predicted: {diff: "--- \n+++ \n@@ -1 +1 @@\n-old\n+new\n"}
            changes: {diff: "--- \n+++ \n@@ -1 +1 @@\n-old\n+new\n"}
            files: {f: "644 new\n"}
          exact: true
  template:
    title: file.managed renders a template with its context
    steps:
      - run: cat /outcomes/template
        expect: {json_at: {runs: *changes_once, files: {f: "644 port=80\n"}}, exact: true}
  missing_source:
    title: file.managed fails and leaves the file alone if the source is missing
    steps:
      - run: cat /outcomes/missing_source
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: not found}
  directory:
    title: file.directory makes a folder and its parents
    steps:
      - run: cat /outcomes/directory
        expect: {json_at: {runs: *changes_once, files: {a/: "750 ann:root", a/b/: "750 ann:root"}}, exact: true}
  recurse:
    title: file.recurse copies a tree and cleans away what is not in it
    steps:
      - run: cat /outcomes/recurse
        expect:
          json_at: {runs: *changes_once, files: {d/: "755", d/a: "644 x", d/sub/: "755", d/sub/b: "644 x"}}
          exact: true
  symlink:
    title: file.symlink makes a link
    steps:
      - run: cat /outcomes/symlink
        expect: {json_at: {runs: *changes_once, files: {f: "644 old\n", link: "-> /work/symlink/f"}}, exact: true}
  absent:
    title: file.absent removes a tree and nothing beside it
    steps:
      - run: cat /outcomes/absent
        expect: {json_at: {runs: *changes_once, files: {f: "644 old\n"}}, exact: true}
  serialize:
    title: file.serialize writes data as JSON
    steps:
      - run: cat /outcomes/serialize
        expect: {json_at: {runs: *changes_once, files: {f: "644 {\n  \"port\": 80\n}\n"}}, exact: true}
