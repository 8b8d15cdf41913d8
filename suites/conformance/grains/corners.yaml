title: Grains keep their promises where features meet
doc: topics/grains/index.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/grains: '{in_file: file, bar: {a: 1}, emptied: null}'
      /srv/salt/_grains/site.py: |
        def one():
            return {"in_file": "module"}
checks:
  module_beats_file:
    title: A module's grain wins over /etc/salt/grains
    steps:
      - run: salt-call --local saltutil.sync_grains
      - run: salt-call --local grains.get in_file --out=json
        expect: {json: {local: module}}
  bar_as_delimiter:
    title: A grains state takes a vertical bar as its delimiter
    doc: ref/states/all/salt.states.grains.rst
    steps:
      - run: salt-call --local state.single grains.exists 'bar|a' delimiter='"|"' --out=json
        expect: {json_at: {"local:*:result": true}}
  absent_dry_run:
    title: A dry run of grains.absent foresees no change for a grain that is None already
    doc: ref/states/all/salt.states.grains.rst
    steps:
      - run: salt-call --local state.single grains.absent emptied test=True --out=json
        expect: {json_at: {"local:*:result": true}}
  get_unordered:
    title: grains.get with ordered=False gives the value
    doc: ref/modules/all/salt.modules.grains.rst
    steps:
      - run: salt-call --local grains.get bar ordered=False --out=json
        expect: {json: {local: {a: 1}}, exact: true}
