title: A job reaches the minions that its target describes, and no others
doc: topics/targeting/index.rst
defaults: package
nodes:
  master:
    master:
      nodegroups:
        - stores: 'G@role:store'
    minion: {id: web, grains: {role: front}}
  db:
    minion: {grains: {role: store}}
checks:
  glob:
    title: A plain target is a glob on the id
    doc: topics/targeting/globbing.rst
    steps:
      - run: salt -t 30 'w*' test.ping --out=txt
        expect: {stdout: "web: True"}
  list:
    title: salt -L takes a list of ids
    doc: topics/targeting/globbing.rst
    steps:
      - run: salt -t 30 -L web,db test.ping --out=txt | sort
        expect: {stdout: "db: True\nweb: True"}
  grain:
    title: salt -G takes a glob on a grain
    doc: topics/targeting/grains.rst
    steps:
      - run: salt -t 30 -G 'role:st*' test.ping --out=txt
        expect: {stdout: "db: True"}
  compound:
    title: salt -C takes a compound target
    doc: topics/targeting/compound.rst
    steps:
      - run: salt -t 30 -C '* and not G@role:store' test.ping --out=txt
        expect: {stdout: "web: True"}
  nodegroup:
    title: salt -N takes a nodegroup, which the config may write with a dash
    doc: topics/targeting/nodegroups.rst
    steps:
      - run: salt -t 30 -N stores test.ping --out=txt
        expect: {stdout: "db: True"}
