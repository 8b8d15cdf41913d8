title: A running minion takes up new grains, and tells its master
doc: topics/grains/index.rst
defaults: package
nodes:
  master:
    master: {worker_threads: 1, fileserver_list_cache_time: 0}
    minion: {id: web}
    files:
      /etc/salt/grains: 'rack: old'
      /srv/pillar/top.sls: |
        base:
          'zone:east': [{match: grain}, east]
      /srv/pillar/east.sls: 'east: {gateway: 1}'
      /srv/salt/top.sls: |
        base:
          '*': [show]
      /srv/salt/show.sls: |
        show:
          test.nop:
            - name: {{ grains.get('by_highstate', 'unset') }}
checks:
  refresh_grains:
    title: saltutil.refresh_grains reads /etc/salt/grains again
    steps:
      - run: |
          sed -i 's/^rack:.*/rack: new/' /etc/salt/grains
          salt -t 30 web saltutil.refresh_grains
      - run: salt -t 30 web grains.get rack --out=json
        within: 60
        expect: {json: {web: new}, exact: true}
  setval:
    title: A grain that was just set targets the minion and picks its pillar
    doc: ref/modules/all/salt.modules.grains.rst
    steps:
      - run: salt -t 30 web grains.setval zone east
      - run: salt -t 30 -G zone:east pillar.raw east --out=json
        within: 60
        expect: {json: {web: {gateway: 1}}, exact: true}
  highstate_syncs:
    title: A highstate syncs a new grain module, and its states see the module's grains
    steps:
      - run: |
          mkdir -p /srv/salt/_grains
          echo 'def one(): return {"by_highstate": "synced"}' >/srv/salt/_grains/site.py
      - run: salt -t 30 web state.apply --out=json
        expect: {json_at: {"web:*:name": synced}}
  masters_cache:
    title: The runner cache.grains gives a minion's grains from the master's cache
    doc: ref/runners/all/salt.runners.cache.rst
    steps:
      - run: salt-run cache.grains web --out=json
        expect: {json: {web: {id: web, kernel: Linux}}}
