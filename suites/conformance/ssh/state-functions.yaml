title: The functions of the state module work over salt-ssh as on a minion
doc: ref/modules/all/salt.modules.state.rst
defaults: package
nodes:
  admin:
    salt_ssh:
      roster_file: /srv/roster
      module_dirs: [/srv/modules]
      file_roots: {base: [/srv/salt], dev: [/srv/dev]}
    folders: {/srv/modules/wrapper/batch.py: tools/batch.py}
    files:
      /srv/roster: |
        web: {host: target, user: root, grains: {role: frontend}}
        faulty: {host: target, user: root}
      /srv/pillar/top.sls: "base: {web: [site], faulty: [invalid]}"
      /srv/pillar/site.sls: "{color: red, size: small}"
      /srv/pillar/invalid.sls: "{{ undefined.value }}"
      /srv/salt/top.sls: "base: {web: [site], faulty: [mark], other: [part]}"
      /srv/salt/other-top.sls: "base: {'*': [mark]}"
      /srv/salt/bad-top.sls: "base: {'*': [absent]}"
      /srv/salt/part.sls: "first: {test.nop: [name: original]}"
      /srv/salt/site.sls: |
        include: [part]
        extend: {first: {test: [name: extended]}}
        second: {test.nop: [name: {{ pillar.color }}-{{ salt['pillar.get']('size') }}]}
        {% if 'third' in pillar %}
        third: {file.managed: [name: /work/third, contents: x]}
        {% endif %}
      /srv/salt/excluding.sls: "{include: [site], exclude: [id: second]}"
      /srv/salt/bad-extend.sls: "extend: {nothing: {test: [name: x]}}"
      /srv/salt/mark.sls: |
        mark: {file.managed: [name: /work/{{ salt['pillar.get']('file', 'unwanted') }}, source: salt://data.jinja, template: jinja]}
      /srv/salt/pair.sls: |
        one: {file.managed: [name: /work/{{ pillar.file }}, source: salt://plain.txt]}
        two: {file.touch: [name: /work/two]}
      /srv/salt/requested.sls: "requested: {file.append: [name: /work/requested, text: once]}"
      /srv/salt/data.jinja: "{{ pillar.color }} {{ pillar.size }} {{ grains.role }}"
      /srv/salt/plain.txt: plain
      /srv/salt/importing.jinja: "{% from 'a.jinja' import a %}{% from 'b.jinja' import b %}{{ a }} {{ b }}"
      /srv/salt/a.jinja: "{% set a = 'first' %}"
      /srv/salt/b.jinja: "{% set b = 'second' %}"
      /srv/salt/importing.sls: "/work/imported: {file.managed: [source: salt://importing.jinja, template: jinja]}"
      /srv/dev/site.sls: "of-dev: test.nop"
      /srv/calls.yaml: |
        top-matches: [state.show_top]
        show-highstate: [state.show_highstate, {pillar: {size: big}}]
        show-lowstate: [state.show_lowstate]
        show-sls: [state.show_sls, site, {pillar: {size: big}}]
        show-low-sls: [state.show_low_sls, site, {pillar: {size: big}}]
        show-several: [state.show_sls, 'part,mark']
        show-dev: [state.show_sls, site, dev]
        show-low-dev: [state.show_low_sls, site, dev]
        show-excluding: [state.show_sls, excluding]
        show-low-excluding: [state.show_low_sls, excluding]
        exists-yes: [state.sls_exists, 'site,part']
        exists-no: [state.sls_exists, 'site,absent']
        exists-dev: [state.sls_exists, part, {saltenv: dev}]
        absent-sls: [state.sls, 'mark,absent']
        absent-show: [state.show_sls, absent]
        absent-show-low: [state.show_low_sls, absent]
        absent-top: [state.top, bad-top.sls]
        extend-sls: [state.sls, 'mark,bad-extend']
        extend-show: [state.show_sls, bad-extend]
        extend-show-low: [state.show_low_sls, bad-extend]
        single: [state.single, file.managed, /work/single, {source: 'salt://data.jinja', template: jinja, mode: '0600', pillar: {size: big}}]
        single-dry: [state.single, file.managed, /work/single-dry, {contents: x, test: true}]
        single-no-dot: [state.single, file, /work/x]
        single-unknown: [state.single, file.unknown, /work/x]
        low: [state.low, {state: file, fun: managed, name: /work/low, source: 'salt://plain.txt'}, {}]
        low-incomplete: [state.low, {state: file, name: /work/x}, {}]
        high: [state.high, {own: {file: [managed, name: /work/high, source: 'salt://data.jinja', template: jinja]}}, {pillar: {size: big}}]
        top: [state.top, other-top.sls, {pillar: {file: top, size: big}}]
        top-dry: [state.top, other-top.sls, {pillar: {file: top-dry}, test: true}]
        highstate-dry: [state.test, {pillar: {third: true}}]
        test: [state.test, mark, {pillar: {file: test}, test: false}]
        id: [state.sls_id, one, 'part,pair', {pillar: {file: id}}]
        id-dry: [state.sls_id, one, pair, {pillar: {file: id-dry}, test: true}]
        id-unknown: [state.sls_id, three, part]
        exclude: [state.sls, 'part,mark,pair', {exclude: 'mark,pair', pillar: {file: excluded}}]
        filerefs: [state.apply, importing, {extra_filerefs: 'salt://a.jinja,salt://b.jinja'}]
        request: [state.request, requested]
        request-pending: [state.check_request]
        request-other: [state.run_request, other]
        request-run: [state.run_request]
        request-done: [state.check_request]
        request-again: [state.request, absent]
        request-clear-other: [state.clear_request, other]
        request-kept: [state.check_request, default]
        request-clear: [state.clear_request]
        request-cleared: [state.check_request]
      /srv/faulty.yaml: |
        pillar-sls: [state.sls, mark]
        pillar-highstate: [state.highstate]
        pillar-top: [state.top, other-top.sls]
        pillar-show-highstate: [state.show_highstate]
        pillar-show-lowstate: [state.show_lowstate]
        pillar-show-sls: [state.show_sls, mark]
        pillar-show-low-sls: [state.show_low_sls, mark]
        pillar-forced: [state.show_sls, part, {force: true}]
      /usr/local/bin/values:
        mode: 0755
        content: |
          #!/bin/sh
          # values FILTER NAME...: a list of the filtered values
          filter=$1; shift; cd /tmp/results && jq -s "map(.value | $filter)" "$@"
      /usr/local/bin/outcome:
        mode: 0755
        content: |
          #!/bin/sh
          jq '.value | map({(.__id__): .result}) | add' "/tmp/results/$1"
      /usr/local/bin/refusals:
        mode: 0755
        content: |
          #!/bin/sh
          # refusals TEXT NAME...: for each call, its return code and whether it gave errors with that text
          text=$1; shift; cd /tmp/results && jq -s --arg text "$text" 'map([.retcode, (.value | join(" ") | contains($text))])' "$@"
  target:
    ssh: true
    files: {/work/requested: ""}
setup:
  - run: salt-ssh web batch.run /srv/calls.yaml; salt-ssh faulty batch.run /srv/faulty.yaml
    timeout: 900
    expect: {exit: any}
x-untouched: &untouched
  run: test ! -e /work/unwanted
  node: target
checks:
  show_top:
    title: state.show_top gives what the top file has for this target
    steps:
      - run: cat /tmp/results/top-matches
        expect: {json: {value: {base: [site]}, retcode: 0}, exact: true}
  show_high_data:
    title: show_highstate and show_sls give the high data, with includes and a pillar override
    steps:
      - run: values '[.first.__sls__, .second.__sls__, (.second.test[] | objects | .name // empty)]' show-highstate show-sls
        expect: {json: [[part, site, red-big], [part, site, red-big]]}
  show_low_data:
    title: show_lowstate and show_low_sls give the low chunks in order
    steps:
      - run: values 'map([.__id__, .state, .fun, .name])' show-lowstate show-low-sls
        expect:
          json:
            - [[first, test, nop, extended], [second, test, nop, red-small]]
            - [[first, test, nop, extended], [second, test, nop, red-big]]
  show_several:
    title: show_sls takes several SLS names with commas between them, and applies nothing
    steps:
      - run: values keys show-several
        expect: {json: [[first, mark]]}
      - *untouched
  show_environment:
    title: The second argument of show_sls and show_low_sls is the environment
    steps:
      - run: values 'map([.__env__, .__sls__])' show-dev show-low-dev
        expect: {json: [[[dev, site]], [[dev, site]]]}
  show_excluded:
    title: What an SLS excludes is not shown
    doc: ref/states/include.rst
    steps:
      - run: values 'map(.__sls__)' show-excluding show-low-excluding
        expect: {json: [[part], [part]]}
  sls_exists:
    title: sls_exists is true only if the environment has every SLS
    since: 3008.0
    steps:
      - run: values . exists-yes exists-no exists-dev
        expect: {json: [true, false, false]}
  absent_sls:
    title: An SLS that does not exist gives an error and return code 1, and no state runs
    doc: &codes topics/return_codes/index.rst
    steps:
      - run: refusals "No matching sls found for 'absent'" absent-sls absent-show absent-show-low absent-top
        expect: {json: [[1, true], [1, true], [1, true], [1, true]]}
      - *untouched
  bad_extend:
    title: To extend an ID that does not exist gives an error and return code 1, and no state runs
    doc: *codes
    steps:
      - run: refusals "Cannot extend ID 'nothing'" extend-sls extend-show extend-show-low
        expect: {json: [[1, true], [1, true], [1, true]]}
      - *untouched
  pillar_errors_stop_a_run:
    title: No state runs while the pillar fails to render, and the return code is 5
    doc: *codes
    steps:
      - run: refusals "Rendering SLS 'invalid' failed" pillar-sls pillar-highstate pillar-top
        expect: {json: [[5, true], [5, true], [5, true]]}
      - *untouched
  pillar_errors_are_shown:
    title: The show functions give the pillar's errors in place of states, unless forced
    doc: *codes
    steps:
      - run: refusals "Rendering SLS 'invalid' failed" pillar-show-{highstate,lowstate,sls,low-sls}
        expect: {json: [[5, true], [5, true], [5, true], [5, true]]}
      - run: values keys pillar-forced
        expect: {json: [[first]]}
  single:
    title: state.single runs one function with its arguments, its source and a pillar override
    steps:
      - run: outcome single
        expect: {json: {/work/single: true}, exact: true}
      - run: stat -c %a /work/single; cat /work/single
        node: target
        expect: {stdout: "600\nred big frontend"}
  single_dry_run:
    title: state.single with test=True changes nothing
    steps:
      - run: outcome single-dry
        expect: {json: {/work/single-dry: null}, exact: true}
      - run: test ! -e /work/single-dry
        node: target
  single_refusals:
    title: state.single refuses a name that is no state function
    steps:
      - run: cat /tmp/results/single-no-dot
        expect: {json: {retcode: 1}, contains: Invalid function}
      - run: jq '.retcode > 0' /tmp/results/single-unknown; cat /tmp/results/single-unknown
        expect: {matches: ['^true$', 'file.unknown.*not found']}
  low:
    title: state.low runs one low chunk, with its source
    steps:
      - run: outcome low
        expect: {json: {/work/low: true}, exact: true}
      - run: cat /work/low
        node: target
        expect: {stdout: plain}
  low_incomplete:
    title: state.low refuses a chunk that names no function
    steps:
      - run: cat /tmp/results/low-incomplete
        expect: {matches: 'Missing .*fun'}
  high:
    title: state.high runs high data, with its source and a pillar override
    steps:
      - run: outcome high
        expect: {json: {own: true}, exact: true}
      - run: cat /work/high
        node: target
        expect: {stdout: red big frontend}
  top:
    title: state.top applies another top file in place of top.sls
    steps:
      - run: outcome top
        expect: {json: {mark: true}, exact: true}
      - run: cat /work/top
        node: target
        expect: {stdout: red big frontend}
  top_dry_run:
    title: state.top with test=True changes nothing
    steps:
      - run: outcome top-dry
        expect: {json: {mark: null}, exact: true}
      - run: test ! -e /work/top-dry
        node: target
  test:
    title: state.test is a dry run even with test=False
    steps:
      - run: outcome test
        expect: {json: {mark: null}, exact: true}
      - run: test ! -e /work/test
        node: target
  test_highstate:
    title: state.test with no SLS is a dry run of the highstate
    steps:
      - run: outcome highstate-dry
        expect: {json: {first: true, second: true, third: null}, exact: true}
      - run: test ! -e /work/third
        node: target
  sls_id:
    title: state.sls_id runs the one ID, which it looks for in each SLS named
    steps:
      - run: outcome id
        expect: {json: {one: true}, exact: true}
      - run: test ! -e /work/two && cat /work/id
        node: target
        expect: {stdout: plain}
  sls_id_dry_run:
    title: state.sls_id with test=True changes nothing
    steps:
      - run: outcome id-dry
        expect: {json: {one: null}, exact: true}
      - run: test ! -e /work/id-dry
        node: target
  sls_id_unknown:
    title: state.sls_id refuses an ID that the SLS does not have
    steps:
      - run: jq -r .error /tmp/results/id-unknown
        expect: {contains: "No matches for ID 'three'"}
  exclude:
    title: state.sls leaves out each SLS that exclude names
    steps:
      - run: outcome exclude
        expect: {json: {first: true}, exact: true}
      - run: test ! -e /work/excluded
        node: target
  extra_filerefs:
    title: The files in extra_filerefs travel with the states, so a template on the target can import them
    doc: ref/cli/salt-ssh.rst
    steps:
      - run: cat /work/imported
        node: target
        expect: {stdout: first second}
  request:
    title: state.request makes a dry run, and check_request then shows what was asked for
    steps:
      - run: outcome request
        expect: {json: {requested: null}, exact: true}
      - run: values 'map_values(.mods)' request-pending
        expect: {json: [{default: requested}], exact: true}
  run_request:
    title: state.run_request applies the pending request of that name, which is then gone
    steps:
      - run: outcome request-run
        expect: {json: {requested: true}, exact: true}
      - run: values . request-other request-done
        expect: {json: [{}, {}], exact: true}
      - run: cat /work/requested
        node: target
        expect: {stdout: once}
  clear_request:
    title: state.clear_request drops a request, but not when it is given another name
    steps:
      - run: values '.mods? // .' request-{clear-other,kept,clear,cleared}
        expect: {json: [false, absent, true, {}], exact: true}
