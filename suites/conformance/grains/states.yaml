title: The grains states bring grains to the wanted value
doc: ref/states/all/salt.states.grains.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: 'id: box'
      /etc/salt/grains: |
        present_changed: old
        present_same: x
        present_nested: {a: 1}
        present_list: [a]
        present_force: [a]
        exists: {a: 1}
        list_add: [a]
        list_several: [a, b]
        list_text: a
        unlist: [a, b]
        unlist_several: [a, b, c]
        absent: x
        absent_destructive: x
        absent_nested: {a: 1, b: 2}
        absent_list: [a]
        absent_force: [a]
        append: [a]
        append_text: a
        append_convert: a
        present_key: a
        present_other_key: a
        present_to_list: a
        list_same: [a]
        unlist_text: a
        comma: {add: [a], drop: [a, b], gone: 1, more: [a]}
      /srv/salt/wanted.sls: |
        present_new: {grains.present: [{value: [a, b]}]}
        present_changed: {grains.present: [{value: new}]}
        present_same: {grains.present: [{value: x}]}
        present_nested: {grains.present: [{name: 'present_nested:b:c'}, {value: 2}]}
        present_comma: {grains.present: [{name: 'present_comma,a'}, {value: 2}, {delimiter: ','}]}
        present_list: {grains.present: [{value: b}]}
        present_force: {grains.present: [{value: b}, {force: true}]}
        exists: {grains.exists: [{name: 'exists:a'}]}
        exists_not: {grains.exists: []}
        list_add: {grains.list_present: [{value: b}]}
        list_several: {grains.list_present: [{value: [b, c]}]}
        list_new: {grains.list_present: [{name: 'list_new:l'}, {value: a}]}
        list_text: {grains.list_present: [{value: b}]}
        unlist: {grains.list_absent: [{value: a}]}
        unlist_several: {grains.list_absent: [{value: [a, x, c]}]}
        unlist_missing: {grains.list_absent: [{value: a}]}
        absent: {grains.absent: []}
        absent_destructive: {grains.absent: [{destructive: true}]}
        absent_nested: {grains.absent: [{name: 'absent_nested:a'}, {destructive: true}]}
        absent_list: {grains.absent: []}
        absent_force: {grains.absent: [{force: true}, {destructive: true}]}
        append: {grains.append: [{value: b}]}
        append_missing: {grains.append: [{value: b}]}
        append_text: {grains.append: [{value: b}]}
        append_convert: {grains.append: [{value: b}, {convert: true}]}
        present_key: {grains.present: [{name: 'present_key:a'}, {value: 1}]}
        present_other_key: {grains.present: [{name: 'present_other_key:b'}, {value: 1}]}
        present_to_list: {grains.present: [{value: [b]}]}
        list_same: {grains.list_present: [{value: a}]}
        unlist_text: {grains.list_absent: [{value: a}]}
        absent_missing: {grains.absent: []}
        comma,add: {grains.list_present: [{value: b}, {delimiter: ','}]}
        comma,drop: {grains.list_absent: [{value: a}, {delimiter: ','}]}
        comma,gone: {grains.absent: [{destructive: true}, {delimiter: ','}]}
        comma,more: {grains.append: [{value: b}, {delimiter: ','}]}
        comma_exists: {grains.exists: [{name: 'exists,a'}, {delimiter: ','}]}
setup:
  - run: |
      apply() { salt-call --local state.apply wanted "$@" --out=json | jq '.local | map({(.__id__): .}) | add'; }
      cp /etc/salt/grains /tmp/at-start
      apply test=True >/tmp/dry.json
      cp /etc/salt/grains /tmp/after-dry
      apply >/tmp/first.json
      salt-call --local grains.items --out=json >/tmp/stored.json
      apply >/tmp/second.json
      # For each state, this keeps the result of the dry, first and second run, and whether each reported changes.
      jq -s 'map(map_values("\(.result) \(if .changes == {} then "unchanged" else "changed" end)")) as $runs
        | $runs[1] | with_entries(.key as $id | .value = [$runs[][$id]])' /tmp/{dry,first,second}.json >/tmp/runs.json
    timeout: 240
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run stores nothing
    steps:
      - run: jq .present_new /tmp/dry.json
        expect: {json: {result: null}}
      - run: diff /tmp/at-start /tmp/after-dry
  present_new:
    title: grains.present adds a grain
    steps:
      - run: jq .local.present_new /tmp/stored.json
        expect: {json: [a, b]}
      - run: jq .present_new /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  present_changed:
    title: grains.present changes a plain value
    steps:
      - run: jq .local.present_changed /tmp/stored.json
        expect: {json: new}
      - run: jq .present_changed /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  present_same:
    title: grains.present leaves a grain that is right
    steps:
      - run: jq .local.present_same /tmp/stored.json
        expect: {json: x}
      - run: jq .present_same /tmp/runs.json
        expect: {json: [true unchanged, true unchanged, true unchanged]}
  present_nested:
    title: grains.present sets a nested key and keeps its neighbours
    steps:
      - run: jq .local.present_nested /tmp/stored.json
        expect: {json: {a: 1, b: {c: 2}}, exact: true}
      - run: jq .present_nested /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  present_comma:
    title: grains.present takes another delimiter
    steps:
      - run: jq .local.present_comma /tmp/stored.json
        expect: {json: {a: 2}, exact: true}
      - run: jq .present_comma /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  present_list:
    title: grains.present fails rather than replace a list
    steps:
      - run: jq .local.present_list /tmp/stored.json
        expect: {json: [a]}
      - run: jq '.present_list[1:]' /tmp/runs.json
        expect: {json: [false unchanged, false unchanged]}
  present_key:
    title: grains.present makes a key of a value that has its name
    steps:
      - run: jq .local.present_key /tmp/stored.json
        expect: {json: {a: 1}, exact: true}
      - run: jq .present_key /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  present_other_key:
    title: grains.present fails rather than put a key below another value
    steps:
      - run: jq .local.present_other_key /tmp/stored.json
        expect: {json: a}
      - run: jq '.present_other_key[1:]' /tmp/runs.json
        expect: {json: [false unchanged, false unchanged]}
  present_to_list:
    title: grains.present fails rather than replace a text with a list
    steps:
      - run: jq .local.present_to_list /tmp/stored.json
        expect: {json: a}
      - run: jq '.present_to_list[1:]' /tmp/runs.json
        expect: {json: [false unchanged, false unchanged]}
  present_force:
    title: grains.present with force replaces a list
    steps:
      - run: jq .local.present_force /tmp/stored.json
        expect: {json: b}
      - run: jq .present_force /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  exists:
    title: grains.exists holds for a grain that is set
    steps:
      - run: jq .exists /tmp/runs.json
        expect: {json: [true unchanged, true unchanged, true unchanged]}
  exists_not:
    title: grains.exists fails for a grain that is not set
    steps:
      - run: jq '.local | [has("id"), has("exists_not")]' /tmp/stored.json
        expect: {json: [true, false]}
      - run: jq '.exists_not[1:]' /tmp/runs.json
        expect: {json: [false unchanged, false unchanged]}
  list_add:
    title: grains.list_present adds a value to a list
    steps:
      - run: jq .local.list_add /tmp/stored.json
        expect: {json: [a, b]}
      - run: jq .list_add /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  list_same:
    title: grains.list_present leaves a list that has the value
    steps:
      - run: jq .local.list_same /tmp/stored.json
        expect: {json: [a]}
      - run: jq .list_same /tmp/runs.json
        expect: {json: [true unchanged, true unchanged, true unchanged]}
  list_several:
    title: grains.list_present adds only the values that are missing
    steps:
      - run: jq .local.list_several /tmp/stored.json
        expect: {json: [a, b, c]}
      - run: jq .list_several /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  list_new:
    title: grains.list_present makes a list that is missing
    steps:
      - run: jq .local.list_new /tmp/stored.json
        expect: {json: {l: [a]}, exact: true}
      - run: jq .list_new /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  list_text:
    title: grains.list_present fails on a grain that is no list
    steps:
      - run: jq .local.list_text /tmp/stored.json
        expect: {json: a}
      - run: jq '.list_text[1:]' /tmp/runs.json
        expect: {json: [false unchanged, false unchanged]}
  unlist:
    title: grains.list_absent removes a value
    steps:
      - run: jq .local.unlist /tmp/stored.json
        expect: {json: [b]}
      - run: jq .unlist /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  unlist_several:
    title: grains.list_absent removes each value that is there
    steps:
      - run: jq .local.unlist_several /tmp/stored.json
        expect: {json: [b]}
      - run: jq .unlist_several /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  unlist_missing:
    title: grains.list_absent holds for a grain that is missing
    steps:
      - run: jq '.local | [has("id"), has("unlist_missing")]' /tmp/stored.json
        expect: {json: [true, false]}
      - run: jq .unlist_missing /tmp/runs.json
        expect: {json: [true unchanged, true unchanged, true unchanged]}
  unlist_text:
    title: grains.list_absent fails on a grain that is no list
    steps:
      - run: jq .local.unlist_text /tmp/stored.json
        expect: {json: a}
      - run: jq '.unlist_text[1:]' /tmp/runs.json
        expect: {json: [false unchanged, false unchanged]}
  absent:
    title: grains.absent sets a grain to None
    steps:
      - run: jq .local /tmp/stored.json
        expect: {json: {absent: null}}
      - run: jq .absent /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  absent_missing:
    title: grains.absent holds for a grain that is missing
    steps:
      - run: jq .absent_missing /tmp/runs.json
        expect: {json: [true unchanged, true unchanged, true unchanged]}
  absent_destructive:
    title: grains.absent with destructive removes the key
    steps:
      - run: jq '.local | [has("id"), has("absent_destructive")]' /tmp/stored.json
        expect: {json: [true, false]}
      - run: jq .absent_destructive /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  absent_nested:
    title: grains.absent removes a nested key and keeps its neighbours
    steps:
      - run: jq .local.absent_nested /tmp/stored.json
        expect: {json: {b: 2}, exact: true}
      - run: jq .absent_nested /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  absent_list:
    title: grains.absent fails rather than remove a list
    steps:
      - run: jq .local.absent_list /tmp/stored.json
        expect: {json: [a]}
      - run: jq '.absent_list[1:]' /tmp/runs.json
        expect: {json: [false unchanged, false unchanged]}
  absent_force:
    title: grains.absent with force removes a list
    steps:
      - run: jq '.local | [has("id"), has("absent_force")]' /tmp/stored.json
        expect: {json: [true, false]}
      - run: jq .absent_force /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  append:
    title: grains.append adds to a list
    steps:
      - run: jq .local.append /tmp/stored.json
        expect: {json: [a, b]}
      - run: jq .append /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  append_missing:
    title: grains.append fails on a grain that is missing
    steps:
      - run: jq '.local | [has("id"), has("append_missing")]' /tmp/stored.json
        expect: {json: [true, false]}
      - run: jq '.append_missing[1:]' /tmp/runs.json
        expect: {json: [false unchanged, false unchanged]}
  append_text:
    title: grains.append fails on a grain that is no list
    steps:
      - run: jq .local.append_text /tmp/stored.json
        expect: {json: a}
      - run: jq '.append_text[1:]' /tmp/runs.json
        expect: {json: [false unchanged, false unchanged]}
  append_convert:
    title: grains.append with convert makes a list of a text
    steps:
      - run: jq .local.append_convert /tmp/stored.json
        expect: {json: [a, b]}
      - run: jq .append_convert /tmp/runs.json
        expect: {json: [null changed, true changed, true unchanged]}
  delimiter:
    title: The other grains states take a delimiter too
    steps:
      - run: jq .local.comma /tmp/stored.json
        expect: {json: {add: [a, b], drop: [b], more: [a, b]}, exact: true}
      - run: jq .comma_exists /tmp/runs.json
        expect: {json: [true unchanged, true unchanged, true unchanged]}
