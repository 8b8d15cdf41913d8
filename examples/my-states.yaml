# What does an upgrade change for these states?
#     salt-assay compare examples/my-states.yaml --salt 3006.30,3008.6
title: My states apply
nodes:
  master:
    master: {}
    folders:
      /srv/salt: states/salt
      /srv/pillar: states/pillar
  web:
    minion: {}
    count: 2
steps:
  - run: salt '*' state.apply
    timeout: 120
  - run: salt '*' state.apply --out=json
    timeout: 120
