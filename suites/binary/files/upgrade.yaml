title: A node moves between releases in place
nodes:
  box:
    salt: 3006.9
    master: {}
    minion: {}
steps:
  - run: salt box grains.setval mark kept
  - upgrade: box
  - run: salt box test.version --out=txt; salt box grains.get mark --out=txt
    expect:
      stdout: "box: 3008.6\nbox: kept"
  - kill: box/minion
  - processes: box/minion
    expect: {running: false}
