title: The keys that go with checks hold
doc: ref/states/requisites.rst
defaults: package
x-tree: &tree
  /srv/salt/top.sls: "base: {'*': [plain]}"
  /srv/salt/plain.sls: |
    second: {test.succeed_without_changes: [require: [first]]}
    first: test.succeed_without_changes
    broken: test.fail_without_changes
  /srv/salt/write.sls: |
    write:
      file.serialize:
        - name: /tmp/{{ pillar.name }}
        - serializer: json
        - dataset: {{ pillar.get('data') | json }}
nodes:
  master: {master: {}, files: *tree}
  web: {minion: {id: other-id}}
  box: {files: *tree}
setup:
  - run: echo of-the-file
    save: SHARED
  - run: salt-call event.send of/setup
    node: web
  - event: of/setup
    from: previous
checks:
  package_defaults:
    steps:
      - processes: master/master
        expect: {owners: salt}
  through_the_master:
    steps:
      - apply: highstate
        node: web
        expect: {failed: broken, changed: [], order: [first, second]}
      - event: salt/job/*/ret/other-id
        from: previous
        data: {fun: state.apply}
        count: 1
        within: 0
  masterless:
    steps:
      - apply: [write]
        node: box
        test: true
        pillar: {name: dry, data: {}}
        expect: {changed: write}
      - apply: write
        node: box
        pillar:
          name: ${{ SHARED }}
          data:
            truth: yes
            quoted: "yes"
            text: "it's a, b: #c\n$HOME"
            list: [1, null]
        expect: {changed: write, idempotent: true}
      - run: test ! -e /tmp/dry && cat /tmp/$SHARED
        node: box
        expect:
          json: {truth: true, quoted: "yes", text: "it's a, b: #c\n$HOME", list: [1, null]}
  earlier_events_and_lines_are_hidden:
    steps:
      - event: of/*
        absent: true
        within: 0
      - log: master/master
        expect: {lacks: a-marker}
      - run: echo a-marker >>/var/log/salt/master; salt other-id event.send of/check n=1 who=$SHARED
      - log: master/master
        expect: {contains: a-marker}
      - event: of/check
        data: {data: {n: 1, who: "${{ SHARED }}"}}
      - event: of/check
        data: {data: {n: 2}}
        absent: true
        within: 0
      - event: of/check
        from: now
        count: 0
        within: 0.1
  also_those_of_another_check:
    steps:
      - event: of/*
        absent: true
        within: 0
      - log: master/master
        expect: {lacks: a-marker}
      - run: echo 3
        expect: {at_least: 3, at_most: 3.5}
