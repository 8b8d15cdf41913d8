title: Pillar values are masked in output unless the caller asks for them
doc: ref/modules/all/salt.modules.pillar.rst
defaults: package
since: 3008.3
nodes:
  box:
    files:
      /etc/salt/open/minion: 'pillar_mask_output: false'
      /srv/pillar/top.sls: |
        base:
          '*': [app]
      /srv/pillar/app.sls: |
        db: {word: hunter2, pin: 1234, old: [swordfish]}
checks:
  get:
    title: pillar.get masks texts, numbers and the members of lists, and keeps the keys
    doc: ref/configuration/master.rst
    steps:
      - run: salt-call --local pillar.get db --out=json
        expect: {json: {local: {word: "**********", pin: "**********", old: ["**********"]}}, exact: true}
  items:
    title: pillar.items masks by default
    doc: ref/configuration/master.rst
    steps:
      - run: salt-call --local pillar.items --out=json
        expect: {json: {local: {db: {word: "**********", pin: "**********", old: ["**********"]}}}, exact: true}
  item:
    title: pillar.item masks by default
    doc: ref/configuration/master.rst
    steps:
      - run: salt-call --local pillar.item db:word --out=json
        expect: {json: {local: {"db:word": "**********"}}, exact: true}
  get_unmask:
    title: pillar.get with unmask gives the values
    steps:
      - run: salt-call --local pillar.get db unmask=True --out=json
        expect: {json: {local: {word: hunter2, pin: 1234, old: [swordfish]}}, exact: true}
  items_unmask:
    title: pillar.items with unmask gives the values
    steps:
      - run: salt-call --local pillar.items unmask=True --out=json
        expect: {json: {local: {db: {word: hunter2, pin: 1234, old: [swordfish]}}}, exact: true}
  item_unmask:
    title: pillar.item with unmask gives the values
    steps:
      - run: salt-call --local pillar.item db:word unmask=True --out=json
        expect: {json: {local: {"db:word": hunter2}}, exact: true}
  raw_masked:
    title: pillar.raw with unmask=False masks
    steps:
      - run: salt-call --local pillar.raw unmask=False --out=json
        expect: {json: {local: {db: {word: "**********", pin: "**********", old: ["**********"]}}}, exact: true}
  option:
    title: With pillar_mask_output off, pillar.items gives the values
    doc: ref/configuration/master.rst
    steps:
      - run: salt-call --local -c /etc/salt/open pillar.items --out=json
        expect: {json: {local: {db: {word: hunter2, pin: 1234, old: [swordfish]}}}, exact: true}
  option_leaves_get:
    title: With pillar_mask_output off, pillar.get still masks
    doc: ref/configuration/master.rst
    steps:
      - run: salt-call --local -c /etc/salt/open pillar.get db:word --out=json
        expect: {json: {local: "**********"}, exact: true}
  unmask_with_pillarenv:
    title: pillar.get with unmask gives the value from a named environment too
    steps:
      - run: salt-call --local pillar.get db:word pillarenv=base unmask=True --out=json
        expect: {json: {local: hunter2}, exact: true}
  unmask_with_keys:
    title: pillar.items with unmask gives the values of named keys too
    steps:
      - run: salt-call --local pillar.items db:word unmask=True --out=json
        expect: {json: {local: {"db:word": hunter2}}, exact: true}
