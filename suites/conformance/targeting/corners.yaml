title: Targets keep their meaning where features meet
doc: ref/modules/all/salt.modules.match.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        id: web1
        grains: {role: front, motto: two words}
        nodegroups: {either: 'web1 or db1', spaced: ['G@motto:two words']}
checks:
  group_with_space:
    title: A word in a nodegroup that is a list may hold a space
    doc: topics/targeting/nodegroups.rst
    steps:
      - run: salt-call --local match.compound 'N@spaced' --out=json
        expect: {json: {local: true}}
  group_is_one_term:
    title: A nodegroup in a compound target counts as one term
    doc: topics/targeting/nodegroups.rst
    steps:
      - run: salt-call --local match.compound 'N@either and G@role:store' --out=json
        expect: {json: {local: false}}
  capital_class:
    title: In a regular expression on a grain, \S matches what is not a space
    steps:
      - run: salt-call --local match.grain_pcre 'role:\S+' --out=json
        expect: {json: {local: true}}
