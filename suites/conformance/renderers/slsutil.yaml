title: The slsutil module merges, renders and finds things for templates
doc: ref/modules/all/salt.modules.slsutil.rst
defaults: package
nodes:
  box:
    folders:
      /srv/caller.py: tools/caller.py
    files:
      /etc/salt/minion.d/roots.conf: "file_roots: {base: [/srv/salt], dev: [/srv/dev]}"
      /srv/salt/map.sls: "sum: {{ 1 + 1 }}"
      /srv/salt/python.sls: "#!py\ndef run():\n    return {'kernel': __grains__['kernel']}\n"
      /srv/salt/a/map.sls: ""
      /srv/salt/a/b/c/init.sls: ""
      /srv/dev/map.sls: "env: {{ saltenv }}"
      /srv/dev/only/here.sls: ""
      # salt-call takes a second to start, so one masterless Caller serves every `call FUNCTION ARGUMENT...`.
      # Text is printed as it is, other values as JSON, and an exception after "error: ".
      /usr/local/bin/call:
        mode: 0755
        content: |
          #!/bin/bash
          printf '%s\0' "$@" >/tmp/request && cat /tmp/reply
setup:
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  update:
    title: update merges at every depth, and replaces lists unless merge_lists is set
    steps:
      - run: |
          for option in '' merge_lists=True recursive_update=False; do call slsutil.update '{a: {b: 1, l: [1]}}' '{a: {c: 2, l: [2]}}' $option; done
        expect:
          stdout: |
            {"a": {"b": 1, "l": [2], "c": 2}}
            {"a": {"b": 1, "l": [1, 2], "c": 2}}
            {"a": {"c": 2, "l": [2]}}
  merge:
    title: merge recurses by default, and replaces lists unless merge_lists is set
    steps:
      - run: |
          for option in '' strategy=recurse merge_lists=True; do call slsutil.merge '{a: {b: 1, l: [1]}}' '{a: {c: 2, l: [2]}}' $option; done
        expect:
          stdout: |
            {"a": {"b": 1, "l": [2], "c": 2}}
            {"a": {"b": 1, "l": [2], "c": 2}}
            {"a": {"b": 1, "l": [1, 2], "c": 2}}
  merge_strategies:
    title: overwrite replaces a top key's value, list keeps both, and aggregate merges the top level
    steps:
      - run: |
          for strategy in overwrite list aggregate; do call slsutil.merge '{a: {b: 1}, k: 0}' '{a: {c: 2}}' $strategy | jq -cS .; done
        expect:
          stdout: |
            {"a":{"c":2},"k":0}
            {"a":[{"b":1},{"c":2}],"k":0}
            {"a":{"c":2},"k":0}
  merge_smart:
    title: The smart strategy aggregates if the renderer is yamlex
    steps:
      - run: |
          call slsutil.merge '{a: {b: 1}}' '{a: {c: 2}}' renderer=yamlex
        expect: {json: {a: {c: 2}}, exact: true}
  in_place:
    title: update changes its first argument, and merge does not
    steps:
      - run: |
          echo "{% set a, b = {'x': 1}, {'x': 1} %}{% do salt.slsutil.update(a, {'x': 2}), salt.slsutil.merge(b, {'x': 2}) %}" \
            "[{{ a.x }}, {{ b.x }}]" >/tmp/in_place
          call slsutil.renderer /tmp/in_place
        expect: {json: [2, 1]}
  merge_all:
    title: merge_all merges in order, with the strategy and merge_lists that are given
    steps:
      - run: |
          for option in '' merge_lists=True strategy=overwrite; do call slsutil.merge_all '[{a: {b: 1, l: [1]}}, {k: 0}, {a: {l: [2]}}]' $option; done
        expect:
          stdout: |
            {"a": {"b": 1, "l": [2]}, "k": 0}
            {"a": {"b": 1, "l": [1, 2]}, "k": 0}
            {"a": {"l": [2]}, "k": 0}
  renderer_path:
    title: renderer takes a local file or one of any environment, through Jinja and YAML
    steps:
      - run: call slsutil.renderer /srv/salt/map.sls; call slsutil.renderer salt://map.sls; call slsutil.renderer salt://map.sls saltenv=dev
        expect:
          stdout: |
            {"sum": 2}
            {"sum": 2}
            {"env": "dev"}
  renderer_pipe:
    title: default_renderer sets the pipe, and a shebang overrides it
    steps:
      - run: for file in map python; do call slsutil.renderer salt://$file.sls default_renderer=jinja; done
        expect:
          stdout: |
            sum: 2
            {"kernel": "Linux"}
  renderer_string:
    title: renderer takes a string, and further arguments become variables
    steps:
      - run: call slsutil.renderer string='Hello, {{ name }}.' name=world
        expect: {stdout: "Hello, world."}
  renderer_arguments:
    title: renderer wants either a path or a string
    steps:
      - run: call slsutil.renderer; call slsutil.renderer /srv/salt/map.sls string=a
        expect: {matches: '\Aerror: .*\nerror: .*both'}
  serialize:
    title: serialize writes data with the serializer and options that are given
    steps:
      - run: |
          call slsutil.serialize json '{b: 1, a: [true]}' sort_keys=True; call slsutil.serialize yaml '{a: [1]}' default_flow_style=False
        expect:
          stdout: |
            {"a": [true], "b": 1}
            a:
            - 1
  deserialize:
    title: deserialize reads text with the serializer that is given
    steps:
      - run: |
          call slsutil.deserialize json "'{\"a\": [null]}'"; call slsutil.deserialize yaml "'a: yes'"
        expect:
          stdout: |
            {"a": [null]}
            {"a": true}
  unknown_serializer:
    title: An unknown serializer is an error
    steps:
      - run: |
          call slsutil.serialize nothing '{a: 1}'
        expect: {matches: '\Aerror: .*nothing'}
  banner:
    title: The default banner is 72 wide and warns against edits
    steps:
      - run: call slsutil.banner
        expect:
          stdout: |
            ########################################################################
            #                                                                      #
            #              THIS FILE IS MANAGED BY SALT - DO NOT EDIT              #
            #                                                                      #
            # The contents of this file are managed by Salt. Any changes to this   #
            # file may be overwritten automatically and without warning.           #
            ########################################################################
  banner_options:
    title: A banner takes its width, characters, block marks, title and text
    steps:
      - run: call slsutil.banner width=16 commentchar=// borderchar=+ blockstart=BEGIN blockend=END title=Hi text='one two three'
        expect:
          stdout: |
            BEGIN
            //++++++++++++//
            //            //
            //     Hi     //
            //            //
            // one two    //
            // three      //
            //++++++++++++//
            END
  banner_newline:
    title: A banner ends in a newline only on request
    steps:
      - run: echo "{{ [salt.slsutil.banner()[-1], salt.slsutil.banner(newline=true)[-1]] | json }}" >/tmp/banner; call slsutil.renderer /tmp/banner
        expect: {json: ["#", "\n"]}
  boolstr:
    title: boolstr writes a truth value with the default words or with others
    steps:
      - run: for value in True False; do call slsutil.boolstr $value; call slsutil.boolstr $value up down; done | xargs
        expect: {stdout: "true up false down"}
  exists:
    title: file_exists, dir_exists and path_exists look in the state tree of an environment
    steps:
      - run: |
          for place in a/map.sls a/b only 'only dev' 'only/here.sls dev'; do
            for kind in file dir path; do call slsutil.${kind}_exists $place; done | xargs
          done
        expect:
          stdout: |
            true false true
            false true true
            false false false
            false true true
            true false true
  findup:
    title: findup gives the nearest match on the way to the root
    steps:
      - run: |
          call slsutil.findup a/b/c map.sls; call slsutil.findup a/b/c/init.sls python.sls
          call slsutil.findup a/b/c '[map.sls, c]'; call slsutil.findup only map.sls saltenv=dev
        expect: {stdout: "a/map.sls\npython.sls\na/b/c\nmap.sls"}
  findup_fails:
    title: findup fails if nothing matches, or if the start does not exist
    steps:
      - run: call slsutil.findup a/b nothing; call slsutil.findup nowhere map.sls
        expect: {matches: '\Aerror: .*not found.*\nerror: .*nowhere'}
