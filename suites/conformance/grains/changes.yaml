title: The grains module changes grains and stores them in /etc/salt/grains
doc: ref/modules/all/salt.modules.grains.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: 'grains: {in_config: config}'
      /etc/salt/grains: |
        bystander: {kept: [1]}
        setval_replaces: {a: 1}
        setval_none: x
        setval_destructive: x
        append: [b]
        append_twice: [a]
        append_text: a
        append_convert: a
        append_nested: {l: [a], k: 1}
        remove: [a, b, c]
        remove_nested: {l: [a, b], k: 1}
        delval: x
        delval_destructive: x
        delkey: x
        delkey_mapping: {a: 1}
        delkey_force: {a: 1}
        set_nested: {a: 1, b: 1}
        set_over_list: [a]
        set_list_over_text: a
        set_force: [a]
        append_list: [a]
        remove_absent: [a]
        remove_delimiter: {l: [a, b]}
        delval_list: [a]
        delval_force: [a]
        set_destructive: {a: 1, b: 2}
        set_in_list: [a, {b: 1}]
        set_below_text: a
        set_below_forced: a
        set_same: a
        setvals_destructive: x
      /srv/calls.sls: |
        setval_new: {{ salt.grains.setval('setval_new', {'a': [1]}) | tojson }}
        setval_replaces: {{ salt.grains.setval('setval_replaces', {'b': 2}) | tojson }}
        setval_none: {{ salt.grains.setval('setval_none', None) | tojson }}
        setval_destructive: {{ salt.grains.setval('setval_destructive', None, destructive=True) | tojson }}
        setvals: {{ salt.grains.setvals({'first': 1, 'second': 2}) | tojson }}
        append: {{ salt.grains.append('append', 'a') | tojson }}
        append_new: {{ salt.grains.append('append_new', 'a') | tojson }}
        append_twice: {{ salt.grains.append('append_twice', 'a') | tojson }}
        append_text: {{ salt.grains.append('append_text', 'b') | tojson }}
        append_convert: {{ salt.grains.append('append_convert', 'b', convert=True) | tojson }}
        append_nested: {{ salt.grains.append('append_nested|l', 'b', delimiter='|') | tojson }}
        remove: {{ salt.grains.remove('remove', 'b') | tojson }}
        remove_nested: {{ salt.grains.remove('remove_nested:l', 'a') | tojson }}
        delval: {{ salt.grains.delval('delval') | tojson }}
        delval_destructive: {{ salt.grains.delval('delval_destructive', destructive=True) | tojson }}
        delkey: {{ salt.grains.delkey('delkey') | tojson }}
        delkey_mapping: {{ salt.grains.delkey('delkey_mapping') | tojson }}
        delkey_force: {{ salt.grains.delkey('delkey_force', force=True) | tojson }}
        set_nested: {{ salt.grains.set('set_nested:a', 2) | tojson }}
        set_makes_levels: {{ salt.grains.set('set_makes_levels|a:b|c', 2, delimiter='|') | tojson }}
        set_over_list: {{ salt.grains.set('set_over_list', 'b') | tojson }}
        set_list_over_text: {{ salt.grains.set('set_list_over_text', ['b']) | tojson }}
        set_force: {{ salt.grains.set('set_force', 'b', force=True) | tojson }}
        append_list: {{ salt.grains.append('append_list', ['b', 'c']) | tojson }}
        remove_absent: {{ salt.grains.remove('remove_absent', 'b') | tojson }}
        remove_delimiter: {{ salt.grains.remove('remove_delimiter|l', 'b', delimiter='|') | tojson }}
        delval_list: {{ salt.grains.delval('delval_list') | tojson }}
        delval_force: {{ salt.grains.delval('delval_force', force=True) | tojson }}
        set_destructive: {{ salt.grains.set('set_destructive:a', None, destructive=True) | tojson }}
        set_in_list: {{ [salt.grains.set('set_in_list:b', 2), salt.grains.set('set_in_list:c', 3)] | tojson }}
        set_below_text: {{ salt.grains.set('set_below_text:b', 1) | tojson }}
        set_below_forced: {{ salt.grains.set('set_below_forced:b', 1, force=True) | tojson }}
        set_same: {{ salt.grains.set('set_same', 'a') | tojson }}
        setvals_destructive: {{ salt.grains.setvals({'setvals_destructive': None}, destructive=True) | tojson }}
        in_config: {{ salt.grains.setval('in_config', 'set') | tojson }}
        at_once: {{ salt['grains.get']('setval_new') | tojson }}
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
  # A new process shows what was stored.
  - run: salt-call --local grains.items --out=json >/tmp/stored.json
    timeout: 240
    expect: {exit: any}
checks:
  setval_new:
    title: grains.setval stores a new grain
    steps:
      - run: jq .local.setval_new /tmp/stored.json
        expect: {json: {a: [1]}, exact: true}
  setval_replaces:
    title: grains.setval replaces the whole of a grain
    steps:
      - run: jq .local.setval_replaces /tmp/stored.json
        expect: {json: {b: 2}, exact: true}
  at_once:
    title: A grain that was set can be read in the same process
    steps:
      - run: jq .local.at_once /tmp/calls.json
        expect: {json: {a: [1]}, exact: true}
  in_config:
    title: grains.setval does not override the minion's config
    steps:
      - run: jq .local.in_config /tmp/stored.json
        expect: {json: config}
  setval_none:
    title: grains.setval with None keeps the key
    steps:
      - run: jq .local /tmp/stored.json
        expect: {json: {setval_none: null}}
  setval_destructive:
    title: grains.setval with None and destructive removes the key
    steps:
      - run: jq '.local | [has("id"), has("setval_destructive")]' /tmp/stored.json
        expect: {json: [true, false]}
  setvals:
    title: grains.setvals stores several grains
    steps:
      - run: jq .local /tmp/stored.json
        expect: {json: {first: 1, second: 2}}
  setvals_destructive:
    title: grains.setvals with None and destructive removes the key
    steps:
      - run: jq '.local | [has("id"), has("setvals_destructive")]' /tmp/stored.json
        expect: {json: [true, false]}
  append:
    title: grains.append adds to the end of a list
    steps:
      - run: jq .local.append /tmp/stored.json
        expect: {json: [b, a]}
  append_list:
    title: grains.append adds each member of a list
    steps:
      - run: jq .local.append_list /tmp/stored.json
        expect: {json: [a, b, c]}
  append_new:
    title: grains.append makes a list of a grain that is missing
    steps:
      - run: jq .local.append_new /tmp/stored.json
        expect: {json: [a]}
  append_twice:
    title: grains.append does not add what the list has
    steps:
      - run: jq .local.append_twice /tmp/stored.json
        expect: {json: [a]}
  append_text:
    title: grains.append leaves a grain alone that is no list
    steps:
      - run: jq .local.append_text /tmp/stored.json
        expect: {json: a}
  append_convert:
    title: grains.append with convert makes a list of a text
    steps:
      - run: jq .local.append_convert /tmp/stored.json
        expect: {json: [a, b]}
  append_nested:
    title: grains.append reaches a nested list with the given delimiter
    steps:
      - run: jq .local.append_nested /tmp/stored.json
        expect: {json: {l: [a, b], k: 1}, exact: true}
  remove:
    title: grains.remove takes one value out of a list
    steps:
      - run: jq .local.remove /tmp/stored.json
        expect: {json: [a, c]}
  remove_nested:
    title: grains.remove reaches a nested list
    steps:
      - run: jq .local.remove_nested /tmp/stored.json
        expect: {json: {l: [b], k: 1}, exact: true}
  remove_absent:
    title: grains.remove leaves a list alone that lacks the value
    steps:
      - run: jq .local.remove_absent /tmp/stored.json
        expect: {json: [a]}
  remove_delimiter:
    title: grains.remove takes another delimiter
    steps:
      - run: jq .local.remove_delimiter /tmp/stored.json
        expect: {json: {l: [a]}, exact: true}
  delval:
    title: grains.delval sets a grain to None
    steps:
      - run: jq .local /tmp/stored.json
        expect: {json: {delval: null}}
  delval_list:
    title: grains.delval refuses to drop a list
    steps:
      - run: jq .local.delval_list /tmp/stored.json
        expect: {json: [a]}
  delval_force:
    title: grains.delval with force sets a list to None
    steps:
      - run: jq .local /tmp/stored.json
        expect: {json: {delval_force: null}}
  delval_destructive:
    title: grains.delval with destructive removes the key
    steps:
      - run: jq '.local | [has("id"), has("delval_destructive")]' /tmp/stored.json
        expect: {json: [true, false]}
  delkey:
    title: grains.delkey removes the key
    steps:
      - run: jq '.local | [has("id"), has("delkey")]' /tmp/stored.json
        expect: {json: [true, false]}
  delkey_mapping:
    title: grains.delkey refuses to remove a mapping
    steps:
      - run: jq .local.delkey_mapping /tmp/stored.json
        expect: {json: {a: 1}, exact: true}
      - run: jq .local.delkey_mapping.result /tmp/calls.json
        expect: {json: false}
  delkey_force:
    title: grains.delkey with force removes a mapping
    steps:
      - run: jq '.local | [has("id"), has("delkey_force")]' /tmp/stored.json
        expect: {json: [true, false]}
  set_nested:
    title: grains.set changes a nested key and keeps its neighbours
    steps:
      - run: jq .local.set_nested /tmp/stored.json
        expect: {json: {a: 2, b: 1}, exact: true}
      - run: jq .local.set_nested.result /tmp/calls.json
        expect: {json: true}
  set_makes_levels:
    title: grains.set makes the levels that are missing, by the given delimiter
    steps:
      - run: jq .local.set_makes_levels /tmp/stored.json
        expect: {json: {"a:b": {c: 2}}, exact: true}
  set_over_list:
    title: grains.set refuses to replace a list
    steps:
      - run: jq .local.set_over_list /tmp/stored.json
        expect: {json: [a]}
      - run: jq .local.set_over_list.result /tmp/calls.json
        expect: {json: false}
  set_list_over_text:
    title: grains.set refuses to replace a text with a list
    steps:
      - run: jq .local.set_list_over_text /tmp/stored.json
        expect: {json: a}
      - run: jq .local.set_list_over_text.result /tmp/calls.json
        expect: {json: false}
  set_force:
    title: grains.set with force replaces a list
    steps:
      - run: jq .local.set_force /tmp/stored.json
        expect: {json: b}
  set_destructive:
    title: grains.set with None and destructive removes a nested key
    steps:
      - run: jq .local.set_destructive /tmp/stored.json
        expect: {json: {b: 2}, exact: true}
  set_in_list:
    title: grains.set changes or adds a mapping in a list
    steps:
      - run: jq .local.set_in_list /tmp/stored.json
        expect: {json: [a, {b: 2}, {c: 3}], exact: true}
  set_below_text:
    title: grains.set puts a key below a text only with force
    steps:
      - run: jq '.local | [.set_below_text, .set_below_forced]' /tmp/stored.json
        expect: {json: [a, {b: 1}], exact: true}
      - run: jq .local.set_below_text.result /tmp/calls.json
        expect: {json: false}
  set_same:
    title: grains.set reports changes only if there are any
    steps:
      - run: jq '.local | [.set_same.changes, .set_force.changes]' /tmp/calls.json
        expect: {json: [{}, {set_force: b}], exact: true}
  others_kept:
    title: The changes are in /etc/salt/grains, beside what was there
    steps:
      - run: cat /etc/salt/grains
        expect: {contains: [setval_new, bystander]}
      - run: jq .local.bystander /tmp/stored.json
        expect: {json: {kept: [1]}, exact: true}
