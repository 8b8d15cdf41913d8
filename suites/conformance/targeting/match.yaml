title: A minion tells rightly whether a target describes it
doc: ref/modules/all/salt.modules.match.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        id: web1.example.net
        grains:
          role: front
          roles: [cache, proxy]
          cores: 4
          tags: {stage: pre-production}
          disks: [{name: sda}, {name: sdb}]
          url: 'http://host:80'
          ipv4: [127.0.0.1, 192.0.2.5]
          ipv6: ['2001:db8::5']
        nodegroups: {fronts: 'G@role:front', stores: 'G@role:store', either: 'N@fronts or N@stores'}
      /srv/pillar/top.sls: |
        base:
          '*': [app]
      /srv/pillar/app.sls: |
        tier: gold
        app: {db: {kind: postgres}, ports: [80, 443]}
      /srv/calls.sls: |
        {#- Of the given targets, this lists the ones that match. #}
        {%- macro hits(kind) %}[
          {%- for target in varargs if salt['match.' ~ kind](target, **kwargs) %}{{ target | tojson }}, {% endfor -%}
        ]{% endmacro %}
        glob: {{ hits('glob', '*', 'web*', '*.example.*', 'web1.example.net', 'web1', 'eb*', 'db*') }}
        glob_classes: {{ hits('glob', 'web?.*', 'web[1-5].*', 'web[1,3].*', 'web??.*', 'web[2-5].*') }}
        pcre: {{ hits('pcre', 'web\\d', '(db|web)1.*net$', 'example', 'web\\d$', 'db.*') }}
        list: {{ hits('list', 'web1.example.net', 'web1.example.net,a', 'a,web1.example.net', 'a,b', 'web1',
          'xweb1.example.net,a', 'a,web1.example.nets', 'web*') }}
        list_middle: {{ hits('list', 'a,web1.example.net,b', 'a,xweb1.example.net,b') }}
        grain: {{ hits('grain', 'role:front', 'role:fr*', 'cores:4', 'role:fro', 'role:store', 'role:fr.*', 'none:*',
          'role') }}
        grain_list: {{ hits('grain', 'roles:cache', 'roles:pro*', 'roles:front') }}
        grain_nested: {{ hits('grain', 'tags:stage:*production*', 'tags:stage:production', 'tags:none:*') }}
        grain_in_list_of_mappings: {{ hits('grain', 'disks:name:sdb', 'disks:name:sdc') }}
        grain_key: {{ hits('grain', 'tags:stage', 'tags:*', 'tags:none') }}
        grain_colon_in_value: {{ hits('grain', 'url:http://host:80', 'url:http://host:81') }}
        grain_delimiter: {{ hits('grain', 'tags|stage|pre*', 'tags:stage:pre*', delimiter='|') }}
        grain_pcre: {{ hits('grain_pcre', 'role:(front|edge)', 'roles:pro.y', 'tags:stage:pre.*', 'role:ront',
          'role:f*x', 'role:(back|edge)') }}
        grain_pcre_delimiter: {{ hits('grain_pcre', 'tags!stage!pre.*', 'tags:stage:pre.*', delimiter='!') }}
        pillar: {{ hits('pillar', 'tier:gold', 'app:db:kind:post*', 'app:ports:443', 'tier:go', 'tier:g.*',
          'app:ports:44', 'role:front') }}
        pillar_delimiter: {{ hits('pillar', 'app|db|kind|postgres', 'tier:gold', delimiter='|') }}
        pillar_pcre: {{ hits('pillar_pcre', 'tier:(gold|silver)', 'app:db:kind:p.+s', 'tier:old', 'tier:silver') }}
        pillar_pcre_delimiter: {{ hits('pillar_pcre', 'tier!g.ld', 'tier:g.ld', delimiter='!') }}
        address: {{ hits('ipcidr', '192.0.2.5', '2001:db8::5', '192.0.2.50', '2001:db8::6', 'nonsense') }}
        subnet: {{ hits('ipcidr', '192.0.2.4/30', '2001:db8::/64', '192.0.2.0/30', '2001:db8:1::/64') }}
        letter_g: {{ hits('compound', 'G@role:fr*', 'G@role:fr.*') }}
        letter_p: {{ hits('compound', 'P@role:fr.*', 'P@role:*nt') }}
        letter_i: {{ hits('compound', 'I@tier:go*', 'I@tier:go.*') }}
        letter_j: {{ hits('compound', 'J@tier:go.*', 'J@tier:g?l$') }}
        letter_e: {{ hits('compound', 'E@web[0-9]+', 'E@db.*') }}
        letter_l: {{ hits('compound', 'L@a,web1.example.net', 'L@a,web*') }}
        letter_s: {{ hits('compound', 'S@192.0.2.0/24', 'S@198.51.100.0/24') }}
        letter_n: {{ hits('compound', 'N@either', 'N@stores') }}
        both: {{ hits('compound', 'web* and G@role:front', 'web* and db*', 'db* and web*') }}
        either: {{ hits('compound', 'web* or db*', 'db* or web*', 'web* or *', 'db* or mail*') }}
        negation: {{ hits('compound', 'not db*', '* and not G@role:store', 'db* or not mail*', 'not web*',
          '* and not G@role:front') }}
        precedence: {{ hits('compound', 'web* or db* and mail*', 'db* and mail* or web*', 'not web* and db*') }}
        brackets: {{ hits('compound', '( db* or web* ) and *', 'not ( web* and db* )', '( web* or db* ) and mail*',
          'not ( db* or web* )') }}
        compound_delimiter: {{ hits('compound', 'G|@tags|stage|pre*', 'P!@role!f.*', 'I|@tier|gold', 'J!@tier!g.*',
          'G|@role:front') }}
        malformed: {{ hits('compound', 'and *', '* or', '( *', '* *') }}
        implied_and: {{ hits('compound', 'web* not db*', 'web* not *') }}
        glob_minion_id: {{ hits('glob', 'db*', 'web*', minion_id='db1') }}
        pcre_minion_id: {{ hits('pcre', 'db.', 'web.*', minion_id='db1') }}
        list_minion_id: {{ hits('list', 'a,db1', 'web1.example.net', minion_id='db1') }}
        compound_minion_id: {{ hits('compound', 'db* and L@db1', 'web*', minion_id='db1') }}
        filter_by: {{ salt.match.filter_by({'db*': 1, 'G@role:front': 2, '*': 3}) | tojson }}
        filter_by_default:
          - {{ salt.match.filter_by({'db*': 1, 'default': 2}) | tojson }}
          - {{ salt.match.filter_by({'db*': 1, 'default': 2}, default='db*') | tojson }}
        filter_by_minion_id: {{ salt.match.filter_by({'web*': 1, 'db*': 2}, minion_id='db1') | tojson }}
        filter_by_tgt_type: {{ salt.match.filter_by({'role:store': 1, 'role:front': 2}, tgt_type='grain') | tojson }}
        filter_by_merge:
          - {{ salt.match.filter_by({'*': {'a': [1], 'b': 1}}, merge={'a': [2]}) | tojson }}
          - {{ salt.match.filter_by({'*': {'a': [1]}}, merge={'a': [2]}, merge_lists=True) | tojson }}
        search_by_arguments:
          - {{ salt.match.search_by({'a': ['web.*'], 'b': ['db\\d']}, tgt_type='pcre', minion_id='db1') | tojson }}
          - {{ salt.match.search_by({'a': ['db*']}) | tojson }}
        ifelse_arguments:
          - {{ salt.match.ifelse('web*', 1, 'db*', 2, 3, minion_id='db1') | tojson }}
          - {{ salt.match.ifelse('db*', 1, True, 2, 3) | tojson }}
          - {{ salt.match.ifelse(4) | tojson }}
        search_by: {{ salt.match.search_by({'a': ['db*', 'web*'], 'b': ['db*'], 'c': ['I@tier:gold']}) | tojson }}
        ifelse:
          - {{ salt.match.ifelse('db*', 1, 'web*', 2, 3) | tojson }}
          - {{ salt.match.ifelse('db*', 1, False, 2, 3) | tojson }}
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
checks:
  glob:
    title: A glob must match the whole id
    doc: topics/targeting/globbing.rst
    steps:
      - run: jq .local.glob /tmp/calls.json
        expect: {json: ['*', 'web*', '*.example.*', 'web1.example.net']}
  glob_classes:
    title: A glob takes question marks and classes
    doc: topics/targeting/globbing.rst
    steps:
      - run: jq .local.glob_classes /tmp/calls.json
        expect: {json: ['web?.*', 'web[1-5].*', 'web[1,3].*']}
  pcre:
    title: A regular expression is matched from the start of the id
    doc: topics/targeting/globbing.rst
    steps:
      - run: jq .local.pcre /tmp/calls.json
        expect: {json: ['web\d', '(db|web)1.*net$']}
  list:
    title: A list matches a whole id in any place
    doc: topics/targeting/globbing.rst
    steps:
      - run: jq .local.list /tmp/calls.json
        expect: {json: ['web1.example.net', 'web1.example.net,a', 'a,web1.example.net']}
  list_middle:
    title: A list matches an id between others
    doc: topics/targeting/globbing.rst
    steps:
      - run: jq .local.list_middle /tmp/calls.json
        expect: {json: ['a,web1.example.net,b']}
  grain:
    title: A grain target is a glob on the grain's whole value
    doc: topics/targeting/grains.rst
    steps:
      - run: jq .local.grain /tmp/calls.json
        expect: {json: ['role:front', 'role:fr*', 'cores:4']}
  grain_list:
    title: A grain target matches any member of a list
    doc: topics/targeting/grains.rst
    steps:
      - run: jq .local.grain_list /tmp/calls.json
        expect: {json: ['roles:cache', 'roles:pro*']}
  grain_nested:
    title: A grain target follows colons into mappings
    doc: topics/targeting/grains.rst
    steps:
      - run: jq .local.grain_nested /tmp/calls.json
        expect: {json: ['tags:stage:*production*']}
  grain_in_list_of_mappings:
    title: A grain target looks into each mapping of a list
    doc: topics/targeting/grains.rst
    steps:
      - run: jq .local.grain_in_list_of_mappings /tmp/calls.json
        expect: {json: ['disks:name:sdb']}
  grain_key:
    title: A grain target may ask for a key of a mapping
    doc: topics/targeting/grains.rst
    steps:
      - run: jq .local.grain_key /tmp/calls.json
        expect: {json: ['tags:stage', 'tags:*']}
  grain_colon_in_value:
    title: A grain's value may hold colons
    doc: topics/targeting/grains.rst
    steps:
      - run: jq .local.grain_colon_in_value /tmp/calls.json
        expect: {json: ['url:http://host:80']}
  grain_delimiter:
    title: match.grain takes another delimiter
    steps:
      - run: jq .local.grain_delimiter /tmp/calls.json
        expect: {json: ['tags|stage|pre*']}
  grain_pcre:
    title: match.grain_pcre takes a regular expression
    steps:
      - run: jq .local.grain_pcre /tmp/calls.json
        expect: {json: ['role:(front|edge)', 'roles:pro.y', 'tags:stage:pre.*']}
  grain_pcre_delimiter:
    title: match.grain_pcre takes another delimiter
    steps:
      - run: jq .local.grain_pcre_delimiter /tmp/calls.json
        expect: {json: ['tags!stage!pre.*']}
  pillar:
    title: A pillar target is a glob on a value, nested or in a list
    doc: topics/targeting/pillar.rst
    steps:
      - run: jq .local.pillar /tmp/calls.json
        expect: {json: ['tier:gold', 'app:db:kind:post*', 'app:ports:443']}
  pillar_delimiter:
    title: match.pillar takes another delimiter
    steps:
      - run: jq .local.pillar_delimiter /tmp/calls.json
        expect: {json: ['app|db|kind|postgres']}
  pillar_pcre:
    title: match.pillar_pcre takes a regular expression
    steps:
      - run: jq .local.pillar_pcre /tmp/calls.json
        expect: {json: ['tier:(gold|silver)', 'app:db:kind:p.+s']}
  pillar_pcre_delimiter:
    title: match.pillar_pcre takes another delimiter
    steps:
      - run: jq .local.pillar_pcre_delimiter /tmp/calls.json
        expect: {json: ['tier!g.ld']}
  address:
    title: An address matches the minion that has it
    doc: topics/targeting/ipcidr.rst
    steps:
      - run: jq .local.address /tmp/calls.json
        expect: {json: ['192.0.2.5', '2001:db8::5']}
  subnet:
    title: A subnet matches a minion with an address in it
    doc: topics/targeting/ipcidr.rst
    steps:
      - run: jq .local.subnet /tmp/calls.json
        expect: {json: ['192.0.2.4/30', '2001:db8::/64']}
  letter_g:
    title: In a compound target, G@ is a glob on a grain
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.letter_g /tmp/calls.json
        expect: {json: ['G@role:fr*']}
  letter_p:
    title: In a compound target, P@ is a regular expression on a grain
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.letter_p /tmp/calls.json
        expect: {json: ['P@role:fr.*']}
  letter_i:
    title: In a compound target, I@ is a glob on pillar
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.letter_i /tmp/calls.json
        expect: {json: ['I@tier:go*']}
  letter_j:
    title: In a compound target, J@ is a regular expression on pillar
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.letter_j /tmp/calls.json
        expect: {json: ['J@tier:go.*']}
  letter_e:
    title: In a compound target, E@ is a regular expression on the id
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.letter_e /tmp/calls.json
        expect: {json: ['E@web[0-9]+']}
  letter_l:
    title: In a compound target, L@ is a list of ids
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.letter_l /tmp/calls.json
        expect: {json: ['L@a,web1.example.net']}
  letter_s:
    title: In a compound target, S@ is a subnet
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.letter_s /tmp/calls.json
        expect: {json: ['S@192.0.2.0/24']}
  letter_n:
    title: In a compound target, N@ is a nodegroup
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.letter_n /tmp/calls.json
        expect: {json: ['N@either']}
  both:
    title: and needs both sides
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.both /tmp/calls.json
        expect: {json: ['web* and G@role:front']}
  either:
    title: or needs one side
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.either /tmp/calls.json
        expect: {json: ['web* or db*', 'db* or web*', 'web* or *']}
  negation:
    title: not turns a match round, at the start or after an operator
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.negation /tmp/calls.json
        expect: {json: ['not db*', '* and not G@role:store', 'db* or not mail*']}
  implied_and:
    title: A not between two terms means and not
    steps:
      - run: jq .local.implied_and /tmp/calls.json
        expect: {json: ['web* not db*']}
  precedence:
    title: and binds more tightly than or
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.precedence /tmp/calls.json
        expect: {json: ['web* or db* and mail*', 'db* and mail* or web*']}
  brackets:
    title: Brackets group a compound target
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.brackets /tmp/calls.json
        expect: {json: ['( db* or web* ) and *', 'not ( web* and db* )']}
  compound_delimiter:
    title: A character between the letter and the @ is the delimiter
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.compound_delimiter /tmp/calls.json
        expect: {json: ['G|@tags|stage|pre*', 'P!@role!f.*', 'I|@tier|gold', 'J!@tier!g.*']}
  malformed:
    title: A malformed compound target matches nothing
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .local.malformed /tmp/calls.json
        expect: {json: []}
  glob_minion_id:
    title: match.glob with minion_id matches that id
    steps:
      - run: jq .local.glob_minion_id /tmp/calls.json
        expect: {json: ['db*']}
  pcre_minion_id:
    title: match.pcre with minion_id matches that id
    steps:
      - run: jq .local.pcre_minion_id /tmp/calls.json
        expect: {json: ['db.']}
  list_minion_id:
    title: match.list with minion_id matches that id
    steps:
      - run: jq .local.list_minion_id /tmp/calls.json
        expect: {json: ['a,db1']}
  compound_minion_id:
    title: match.compound with minion_id matches that id
    steps:
      - run: jq .local.compound_minion_id /tmp/calls.json
        expect: {json: ['db* and L@db1']}
  filter_by:
    title: match.filter_by gives the value of the first target that matches
    steps:
      - run: jq .local.filter_by /tmp/calls.json
        expect: {json: 2}
  filter_by_default:
    title: match.filter_by falls back on the entry named default, or on the one given
    steps:
      - run: jq .local.filter_by_default /tmp/calls.json
        expect: {json: [2, 1]}
  filter_by_minion_id:
    title: match.filter_by with minion_id picks for that id
    steps:
      - run: jq .local.filter_by_minion_id /tmp/calls.json
        expect: {json: 2}
  filter_by_tgt_type:
    title: match.filter_by reads its keys as targets of tgt_type
    steps:
      - run: jq .local.filter_by_tgt_type /tmp/calls.json
        expect: {json: 2}
  filter_by_merge:
    title: match.filter_by lays merge over the value, and joins lists only with merge_lists
    steps:
      - run: jq .local.filter_by_merge /tmp/calls.json
        expect: {json: [{a: [2], b: 1}, {a: [1, 2]}], exact: true}
  search_by:
    title: match.search_by gives each key that has a matching target
    steps:
      - run: jq .local.search_by /tmp/calls.json
        expect: {json: [a, c]}
  search_by_arguments:
    title: match.search_by takes tgt_type and minion_id, and gives None for no match
    steps:
      - run: jq .local.search_by_arguments /tmp/calls.json
        expect: {json: [[b], null]}
  ifelse:
    title: match.ifelse gives the value after the first match, or else the last
    steps:
      - run: jq .local.ifelse /tmp/calls.json
        expect: {json: [2, 3]}
  ifelse_arguments:
    title: match.ifelse takes minion_id, True as a target, and a lone default
    steps:
      - run: jq .local.ifelse_arguments /tmp/calls.json
        expect: {json: [2, 2, 4]}
