title: A pillar SLS includes others
doc: topics/pillar/index.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/old/minion: 'pillar_includes_override_sls: true'
      /srv/pillar/top.sls: |
        base:
          '*': [main, app, app.deep.leaf, loop]
      /srv/pillar/main.sls: |
        include:
          - first
          - second
          - nested: {key: under}
          - far: {key: 'one:two'}
          - greeting:
              defaults: {who: ann}
          - both:
              key: team
              defaults: {members: [bo, cy]}
          - after
          - parts.*
        conflict: {winner: main, main: 1}
      /srv/pillar/first.sls: |
        include: [third]
        plain: first
        conflict: {winner: first, first: 1}
        siblings: first
      /srv/pillar/second.sls: 'siblings: second'
      /srv/pillar/third.sls: 'chained: third'
      /srv/pillar/nested.sls: 'inner: 1'
      /srv/pillar/far.sls: 'distant: 2'
      /srv/pillar/greeting.sls: 'greeting: hello {{ who }}'
      /srv/pillar/both.sls: 'members: {{ members | tojson }}'
      /srv/pillar/after.sls: 'after: top'
      /srv/pillar/parts/a.sls: 'parts: {a: 1}'
      /srv/pillar/parts/b.sls: 'parts: {b: 1}'
      /srv/pillar/loop.sls: '{include: [back], loop: {there: 1}}'
      /srv/pillar/back.sls: '{include: [loop], loop: {back: 1}}'
      /srv/pillar/app/init.sls: 'include: [.settings]'
      /srv/pillar/app/settings.sls: 'from_init: found'
      /srv/pillar/app/deep/leaf.sls: 'include: [.beside]'
      /srv/pillar/app/deep/beside.sls: 'from_file: found'
setup:
  - run: salt-call --local pillar.raw --out=json >/tmp/pillar.json
    timeout: 240
    expect: {exit: any}
  - run: salt-call --local -c /etc/salt/old pillar.raw --out=json >/tmp/old.json
    timeout: 240
    expect: {exit: any}
checks:
  plain:
    title: An included file's keys join the pillar, and the include itself does not
    steps:
      - run: jq .local.plain /tmp/pillar.json
        expect: {json: first}
      - run: jq .local /tmp/pillar.json
        expect: {lacks: '"include"'}
  chained:
    title: An included file may include another
    steps:
      - run: jq .local.chained /tmp/pillar.json
        expect: {json: third}
  includer_wins:
    title: The including file wins a conflict with what it includes
    steps:
      - run: jq .local.conflict /tmp/pillar.json
        expect: {json: {winner: main, main: 1, first: 1}, exact: true}
  later_include_wins:
    title: Of two includes, the later wins
    steps:
      - run: jq .local.siblings /tmp/pillar.json
        expect: {json: second}
  includes_override:
    title: With pillar_includes_override_sls, the included file wins
    steps:
      - run: jq .local.conflict /tmp/old.json
        expect: {json: {winner: first, main: 1, first: 1}, exact: true}
  key:
    title: With key, the included data is found below that key only
    steps:
      - run: jq .local.under /tmp/pillar.json
        expect: {json: {inner: 1}, exact: true}
      - run: jq .local /tmp/pillar.json | grep -o '"inner"' | wc -l
        expect: {stdout: "1"}
  key_with_colons:
    title: A key with colons nests the included data that deep
    steps:
      - run: jq .local.one /tmp/pillar.json
        expect: {json: {two: {distant: 2}}, exact: true}
  key_ends:
    title: A key does not hold for the next include
    steps:
      - run: jq .local.after /tmp/pillar.json
        expect: {json: top}
  defaults:
    title: The defaults of an include are variables in the included file's template
    steps:
      - run: jq .local.greeting /tmp/pillar.json
        expect: {json: hello ann}
  key_and_defaults:
    title: An include takes a key and defaults together
    steps:
      - run: jq .local.team /tmp/pillar.json
        expect: {json: {members: [bo, cy]}, exact: true}
  relative_from_init:
    title: In an init.sls, a leading dot names a file in that SLS's folder
    doc: ref/states/include.rst
    steps:
      - run: jq .local.from_init /tmp/pillar.json
        expect: {json: found}
  relative_from_file:
    title: In another file, a leading dot names a file beside it
    doc: ref/states/include.rst
    steps:
      - run: jq .local.from_file /tmp/pillar.json
        expect: {json: found}
  glob:
    title: A glob includes every SLS that it matches
    doc: ref/states/include.rst
    steps:
      - run: jq .local.parts /tmp/pillar.json
        expect: {json: {a: 1, b: 1}, exact: true}
  loop:
    title: Two files that include each other both count
    steps:
      - run: jq .local.loop /tmp/pillar.json
        expect: {json: {there: 1, back: 1}, exact: true}
