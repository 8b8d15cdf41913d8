title: Salt's Jinja filters and tests for text and data give what the manual says
doc: topics/jinja/index.rst
defaults: package
nodes:
  box:
    folders:
      /srv/caller.py: tools/caller.py
    files:
      # salt-call takes a second to start, so one masterless Caller serves every `call FUNCTION ARGUMENT...`.
      # Text is printed as it is, other values as JSON, and an exception after "error: ".
      /usr/local/bin/call:
        mode: 0755
        content: |
          #!/bin/bash
          printf '%s\0' "$@" >/tmp/request && cat /tmp/reply
      /usr/local/bin/render:
        mode: 0755
        content: |
          #!/bin/bash
          # Renders its input with Jinja, or with the pipe that is given.
          cat >/tmp/template && call slsutil.renderer /tmp/template "default_renderer=${1:-jinja}"
setup:
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  to_bool:
    title: to_bool gives the logical value of words, numbers and lists
    steps:
      - run: render <<<"{{ ['yes', 'True', '1', 1, true, [0]] | map('to_bool') | list }} {{ ['no', 'x', 0, false, none, []] | map('to_bool') | list }}"
        expect: {stdout: "[True, True, True, True, True, True] [False, False, False, False, False, False]"}
  exactly:
    title: exactly_n_true and exactly_one_true count the true items
    steps:
      - run: |
          render <<'END'
          {% for items in [[0, none], ['a', false], [1, 0, 'b'], [1, 1, 1]] -%}
          {{ items | exactly_one_true }}/{{ items | exactly_n_true(2) }} {% endfor %}
          END
        expect: {stdout: "False/False True/False False/True False/False"}
  sequence:
    title: sequence wraps a single value in a list, and leaves a list or mapping alone
    steps:
      - run: |
          render <<<"{{ 'ab' | sequence }} {{ 1 | sequence }} {{ [1] | sequence }} {{ {'a': 1} | sequence }}"
        expect: {stdout: "['ab'] [1] [1] {'a': 1}"}
  is_list_and_is_iter:
    title: is_list and is_iter tell collections from single values
    steps:
      - run: |
          render <<<"{% for value in [[1], {'a': 1}, 5] %}{{ value | is_list }}/{{ value | is_iter }} {% endfor %}"
        expect: {stdout: "True/True False/True False/False"}
  min_max_avg:
    title: min, max and avg sum up a list
    steps:
      - run: render <<<"{{ [2, 1, 6, 5] | min }} {{ [2, 1, 6, 5] | max }} {{ [2, 1, 6, 5] | avg }}"
        expect: {stdout: "1 6 3.5"}
  sets:
    title: union, intersect, difference, symmetric_difference and unique treat lists as sets
    steps:
      - run: |
          render <<'END'
          {% set a, b = [3, 1, 2, 1], [2, 4, 3] -%}
          {{ a | union(b) }} {{ a | intersect(b) }} {{ a | difference(b) }} {{ a | symmetric_difference(b) }} {{ a | unique }}
          END
        expect: {stdout: "[3, 1, 2, 4] [3, 2] [1] [1, 4] [3, 1, 2]"}
  flatten:
    title: flatten goes to any depth or to levels, and drops nulls unless preserve_nulls is set
    steps:
      - run: |
          render <<'END'
          {% set a = ['ab', none, [2, none, [3]]] -%}
          {{ a | flatten }} {{ a | flatten(levels=1) }} {{ a | flatten(preserve_nulls=true) }} {{ a | flatten(1, true) }}
          END
        expect: {stdout: "['ab', 2, 3] ['ab', 2, [3]] ['ab', None, 2, None, 3] ['ab', None, 2, None, [3]]"}
  combinatorics:
    title: combinations, permutations and product enumerate as itertools does
    steps:
      - run: |
          render <<'END'
          {{ 'abc' | combinations(2) | map('join') | join(' ') }}
          {{ 'ab' | combinations_with_replacement(2) | map('join') | join(' ') }}
          {{ 'abc' | permutations(2) | map('join') | join(' ') }}
          {{ 'ab' | product('xy') | map('join') | join(' ') }}
          END
        expect:
          stdout: |
            ab ac bc
            aa ab bb
            ab ac ba bc ca cb
            ax ay bx by
  zip:
    title: zip stops at the shorter list, zip_longest fills it up, and compress picks by a mask
    steps:
      - run: |
          render <<'END'
          {{ 'abc' | zip('xy') | map('join') | list }} {{ 'abc' | zip_longest('x', fillvalue='-') | map('join') | list }}
          {{ 'abc' | compress([1, 0, 1]) | join }}
          END
        expect:
          stdout: |
            ['ax', 'by'] ['ax', 'b-', 'c-']
            ac
  method_call:
    title: method_call calls a method with its arguments, also within map
    steps:
      - run: render <<<"{{ ['a.b.c', 'd.e'] | map('method_call', 'split', '.', 1) | list }} {{ 'a b c' | method_call('split', maxsplit=1) }}"
        expect: {stdout: "[['a', 'b.c'], ['d', 'e']] ['a', 'b c']"}
  compare:
    title: compare_lists and compare_dicts give what is old and what is new
    steps:
      - run: |
          render 'jinja|json' <<<"{{ [[1, 2] | compare_lists([2, 3]), {'a': 1, 'b': 2} | compare_dicts({'a': 5, 'b': 2})] | json }}"
        expect: {json: [{old: [1], new: [3]}, {a: {old: 1, new: 5}}], exact: true}
  text_tests:
    title: is_hex, contains_whitespace and substring_in_list answer both ways
    steps:
      - run: |
          render <<'END'
          {{ '0xbeef' | is_hex }} {{ 'beer' | is_hex }} {{ 'a\tb' | contains_whitespace }} {{ 'ab' | contains_whitespace }}
          {{ 'bc' | substring_in_list(['x', 'abcd']) }} {{ 'abcde' | substring_in_list(['x', 'abcd']) }}
          END
        expect:
          stdout: |
            True False True False
            True False
  check_whitelist_blacklist:
    title: A value must be on the whitelist and not on the blacklist, which comes first
    steps:
      - run: |
          render <<'END'
          {% for value in 'abc' -%}
          {{ value | check_whitelist_blacklist(whitelist=['a', 'b']) }} {{ value | check_whitelist_blacklist(blacklist=['b']) }}
          {{- ' ' }}{{ value | check_whitelist_blacklist(whitelist=['a', 'b'], blacklist=['b']) }}
          {% endfor %}
          END
        expect:
          stdout: |
            True True True
            True False False
            False True False
  regex_search:
    title: regex_search gives the groups of a match anywhere, or None
    steps:
      - run: |
          render <<'END'
          {{ 'abcd' | regex_search('b(.)(.)') }} {{ 'abcd' | regex_search('B(.)') }} {{ 'abcd' | regex_search('B(.)', ignorecase=true) }}
          {{ 'a\nbc' | regex_search('^b(.)') }} {{ 'a\nbc' | regex_search('^b(.)', multiline=true) }}
          END
        expect:
          stdout: |
            ('c', 'd') None ('c',)
            None ('c',)
  regex_match:
    title: regex_match matches only at the start
    steps:
      - run: |
          render <<'END'
          {{ 'abc' | regex_match('a(.)') }} {{ 'abc' | regex_match('b(.)') }} {{ 'abc' | regex_match('A(.)') }}
          {{ 'abc' | regex_match('A(.)', ignorecase=true) }} {{ 'a\nb' | regex_match('(a)$') }} {{ 'a\nb' | regex_match('(a)$', multiline=true) }}
          END
        expect:
          stdout: |
            ('b',) None None
            ('b',) None ('a',)
  regex_without_groups:
    title: A match of a pattern with no group is an empty tuple
    steps:
      - run: render <<<"{{ 'abc' | regex_search('b') }} {{ 'abc' | regex_match('a') }}"
        expect: {stdout: "() ()"}
  regex_replace:
    title: regex_replace replaces every match, with groups and flags
    steps:
      - run: |
          render <<'END'
          {{ 'a1A2a3' | regex_replace('a(.)', '<\\1>') }} {{ 'aA' | regex_replace('a', '-', ignorecase=true) }}
          {{ 'a\na' | regex_replace('^a', 'b') | tojson }} {{ 'a\na' | regex_replace('^a', 'b', multiline=true) | tojson }}
          END
        expect:
          stdout: |
            <1>A2<3> --
            "b\na" "b\nb"
  regex_escape:
    title: regex_escape makes text match itself only
    steps:
      - run: render <<<"{{ 'a.b?(c)' | regex_escape }}"
        expect: {stdout: 'a\.b\?\(c\)'}
  quote:
    title: quote makes text one word for a shell
    steps:
      - run: |
          eval "printf '%s\n' $(render <<'END'
          {{ "it's $HOME; ok" | quote }}
          END
          )"
        expect: {stdout: "it's $HOME; ok"}
  case_styles:
    title: to_snake_case and to_camelcase convert names
    steps:
      - run: |
          render <<'END'
          {{ 'oneTwoThree' | to_snake_case }} {{ 'OneTwo' | to_snake_case }}
          {{ 'one_two' | to_camelcase }} {{ 'one_two' | to_camelcase(uppercamel=true) }}
          END
        expect:
          stdout: |
            one_two_three one_two
            oneTwo OneTwo
  to_num:
    title: to_num turns text into a whole or a decimal number
    steps:
      - run: render <<<"{{ ['5', '2.5'] | map('to_num') | list }} {{ '7' | str_to_num + 1 }}"
        expect: {stdout: "[5, 2.5] 8"}
  to_bytes:
    title: to_bytes, json_encode_list and json_encode_dict encode text as UTF-8
    steps:
      - run: |
          render <<<"{{ 'é' | to_bytes | list }} {{ ['é', [1, 'a']] | json_encode_list }} {{ ({'k': 'é'} | json_encode_dict).values() | list }}"
        expect: {stdout: "[195, 169] [b'\\xc3\\xa9', [1, b'a']] [b'\\xc3\\xa9']"}
  human_to_bytes:
    title: human_to_bytes counts in powers of 1024, or of 1000 on request, and gives 0 for nonsense
    steps:
      - run: |
          render <<'END'
          {{ ['3', '2K', '2MB', '1GiB', 'many'] | map('human_to_bytes') | list }}
          {{ ['2MB', '2MiB'] | map('human_to_bytes', handle_metric=true) | list }} {{ '3' | human_to_bytes(default_unit='KiB') }}
          END
        expect:
          stdout: |
            [3, 2048, 2097152, 1073741824, 0]
            [2000000, 2097152] 3072
  dates:
    title: strftime and date_format format a timestamp, as a date by default
    steps:
      - run: render <<<"{{ 1500000000 | date_format }} {{ 1500000000 | date_format('%d.%m. %H:%M') }} {{ '1500000000' | strftime('%y/%j') }}"
        expect: {stdout: "2017-07-14 14.07. 02:40 17/195"}
  date_now:
    title: strftime takes None as the present
    steps:
      - run: echo $(( $(date +%s) - $(render <<<"{{ none | strftime('%s') }}") ))
        expect: {at_least: -60, at_most: 60}
  digests:
    title: md5, sha256 and sha512 give the digest of a text
    steps:
      - run: for kind in md5 sha256 sha512; do printf text | ${kind}sum | cut -d' ' -f1; done | xargs
        save: SUMS
      - run: render <<<"{{ 'text' | md5 }} {{ 'text' | sha256 }} {{ 'text' | sha512 }}"
        expect: {stdout: "${{ SUMS }}"}
  base64:
    title: base64_encode and base64_decode convert text
    steps:
      - run: render <<<"{{ 'salté' | base64_encode }} {{ 'c2FsdMOp' | base64_decode }}"
        expect: {stdout: "c2FsdMOp salté"}
  hmac:
    title: hmac accepts only the signature that the secret gives
    steps:
      - run: |
          signature=$(printf text | openssl dgst -sha256 -hmac secret -binary | base64)
          render <<<"{{ 'text' | hmac('secret', '$signature') }} {{ 'text' | hmac('other', '$signature') }}"
        expect: {stdout: "True False"}
  uuid:
    title: uuid gives the same UUID for the same text
    steps:
      - run: render <<<"{{ 'random' | uuid }} {{ 'other' | uuid == 'random' | uuid }}"
        expect: {stdout: "3652b285-26ad-588e-a5dc-c2ee65edc804 False"}
  random_hash:
    title: random_hash hashes a random number, with the type that is asked for
    steps:
      - run: |
          render <<'END'
          {{ 9999999999 | random_hash('sha512') }} {{ 9999999999 | rand_str('md5') }}
          {{ 9999999999 | random_hash == 9999999999 | random_hash }}
          END
        expect: {matches: '\A[0-9a-f]{128} [0-9a-f]{32}\nFalse$'}
  random_hash_type:
    title: By default random_hash uses the minion's hash_type
    steps:
      - run: render <<<"{{ opts.hash_type }} {{ 99 | random_hash | length }}"
        expect: {stdout: "sha256 64"}
  random_order:
    title: random_sample and random_shuffle draw from a list, and repeat themselves only with a seed
    steps:
      - run: |
          render <<'END'
          {% set a = range(50) | list -%}
          {{ a | random_sample(9) | intersect(a) | length }} {{ a | random_shuffle | sort == a }} {{ a | random_shuffle == a | random_shuffle }}
          {{ a | random_sample(9, seed='a') == a | random_sample(9, seed='a') }} {{ a | random_shuffle(seed='a') == a | random_shuffle(seed='a') }}
          {{ a | random_shuffle(seed='a') == a | random_shuffle(seed='b') }}
          END
        expect:
          stdout: |
            9 True False
            True True
            False
  nested_keys:
    title: The four filters for nested keys make missing levels, and keep what is there
    steps:
      - run: |
          render <<'END'
          {% for start in ['{}', '{a: {b: [1], c: {x: 1}}}'] -%}
          {{ start | load_yaml | set_dict_key_value('a:b', 2) | json }}
          {{ start | load_yaml | append_dict_key_value('a:b', [2]) | json }}
          {{ start | load_yaml | extend_dict_key_value('a:b', [2]) | json }}
          {{ start | load_yaml | update_dict_key_value('a:c', {'y': 2}) | json }}
          {% endfor %}
          END
        expect:
          stdout: |
            {"a": {"b": 2}}
            {"a": {"b": [[2]]}}
            {"a": {"b": [2]}}
            {"a": {"c": {"y": 2}}}
            {"a": {"b": 2, "c": {"x": 1}}}
            {"a": {"b": [1, [2]], "c": {"x": 1}}}
            {"a": {"b": [1, 2], "c": {"x": 1}}}
            {"a": {"b": [1], "c": {"x": 1, "y": 2}}}
  nested_keys_delimiter:
    title: The filters for nested keys take another delimiter
    steps:
      - run: |
          render <<'END'
          {{ {} | set_dict_key_value('a.b:', 1, delimiter='.') | append_dict_key_value('a/c', 2, delimiter='/')
            | extend_dict_key_value('a/d', [3], delimiter='/') | update_dict_key_value('a/e', {'f': 4}, delimiter='/') | json }}
          END
        expect: {stdout: '{"a": {"b:": 1, "c": [2], "d": [3], "e": {"f": 4}}}'}
  traverse:
    title: traverse walks mappings and lists, and else gives the default
    steps:
      - run: |
          render <<'END'
          {% set data = {'a': {'b': ['x', 'y']}, 'c': 0} -%}
          {{ data | traverse('a:b:1') }} {{ data | traverse('c', 'none') }} {{ data | traverse('a:b:2', 'none') }} {{ data | traverse('c:d', 'none') }}
          END
        expect: {stdout: "y 0 none none"}
  json_query:
    title: json_query runs a JMESPath query
    steps:
      - run: |
          render <<<"{{ {'hosts': [{'n': 'a', 'up': true}, {'n': 'b', 'up': false}]} | json_query('hosts[?up].n') }}"
        expect: {stdout: "['a']"}
  entries:
    title: to_entries and from_entries convert between a mapping and its pairs
    since: 3007.0
    steps:
      - run: |
          render <<'END'
          {{ {'a': 1, 'b': 2} | to_entries | json }}
          {{ [{'key': 'a', 'value': 1}, {'Key': 'b', 'Value': 2}, {'name': 'c', 'value': 3}, {'Name': 'd', 'value': 4}] | from_entries | json }}
          END
        expect:
          stdout: |
            [{"key": "a", "value": 1}, {"key": "b", "value": 2}]
            {"a": 1, "b": 2, "c": 3, "d": 4}
  is_sorted:
    title: is_sorted tells whether a list is in order
    steps:
      - run: render <<<"{{ [1, 2] | is_sorted }} {{ [2, 1] | is_sorted }}"
        expect: {stdout: "True False"}
  equalto:
    title: The test equalto compares, also within selectattr
    steps:
      - run: |
          render <<<"{{ 1 is equalto(1) }} {{ 1 is equalto(2) }} {{ [{'v': 1}, {'v': 2}] | selectattr('v', 'equalto', 2) | list }}"
        expect: {stdout: "True False [{'v': 2}]"}
  match:
    title: The test match takes a regular expression, with ignorecase and multiline
    steps:
      - run: |
          render <<'END'
          {{ ['ab', 'ba', 'Ab'] | select('match', 'a.') | list }} {{ 'Ab' is match('a.', ignorecase=true) }}
          {{ 'a\nb' is match('a$') }} {{ 'a\nb' is match('a$', multiline=true) }}
          END
        expect:
          stdout: |
            ['ab'] True
            False True
  ifelse:
    title: ifelse gives the value of the first target that matches, or the last argument
    steps:
      - run: |
          render <<'END'
          {% for id in ['web1', 'db1', 'other'] %}{{ ifelse('web*', 'w', 'db* or web*', 'd', 'none', minion_id=id) }} {% endfor %}
          {{- ifelse(false, 'a', true, 'b', 'c') }} {{ ifelse('G@kernel:Linux', 'linux', 'other') }} {{ ifelse('only') }}
          END
        expect: {stdout: "w d none b linux only"}
