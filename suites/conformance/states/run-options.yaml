title: The keywords of the state functions pick the config, environment and pillar of one run
doc: ref/modules/all/salt.modules.state.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
      /srv/batch.py: tools/batch.py
    files:
      /etc/salt/minion: |
        file_roots: {base: [/srv/salt], dev: [/srv/dev]}
        pillar_roots: {base: [/srv/pillar], dev: [/srv/pillar-dev]}
        pillarenv: base
        top_file_merging_strategy: same
        master_tops: {ext_nodes: /usr/local/bin/classify}
      /usr/local/bin/classify:
        mode: 0755
        content: |
          #!/bin/sh
          if [ -e /work/classify ]; then echo "classes: [for_$1, word]"; else echo '{}'; fi
      /srv/other.conf: 'word: configured'
      /srv/first.conf: 'master_tops_first: true'
      /srv/pillar/top.sls: "base: {'*': [word]}"
      /srv/pillar/word.sls: 'word: usual'
      /srv/pillar-dev/top.sls: "dev: {'*': [word]}"
      /srv/pillar-dev/word.sls: 'word: trial'
      /srv/salt/top.sls: "base: {'*': [word]}"
      /srv/dev/top.sls: "dev: {'*': [word, linked]}"
      /srv/salt/word.sls: &word 'word: {test.succeed_without_changes: [comment: {{ saltenv }} {{ pillar.word }}]}'
      /srv/dev/word.sls: *word
      /srv/dev/linked.sls: 'linked: {test.nop: [require: [word]]}'
      /srv/salt/for_box.sls: 'classified: test.nop'
      /srv/salt/option.sls: "option: {test.succeed_without_changes: [comment: {{ opts.get('word', 'unset') }}]}"
      /srv/salt/web/one.sls: '/work/one: file.touch'
      /srv/salt/webby.sls: '/work/webby: file.touch'
      /srv/salt/asked.sls: '/work/asked-{{ pillar.word }}: file.touch'
      /srv/package/pillar.json: '{"word": "packed"}'
      /srv/package/lowstate.json: |
        [{"state": "file", "fun": "managed", "name": "/work/packed", "contents_pillar": "word", "order": 1,
          "__id__": "packed", "__sls__": "packed", "__env__": "base"}]
      /srv/calls.yaml: |
        configured: [state.apply, option, localconfig: /srv/other.conf]
        unconfigured: [state.apply, option]
        highstate: [state.highstate, {saltenv: base, pillarenv: dev}]
        top: [state.top, top.sls, {saltenv: dev, pillar: {word: given}}]
        sls_id: [state.sls_id, word, word, {saltenv: dev, pillarenv: dev}]
        sls_id_pillar: [state.sls_id, word, word, pillar: {word: given}]
        show_sls: [state.show_sls, word, {saltenv: dev, pillarenv: dev}]
        show_low_sls: [state.show_low_sls, word, {saltenv: dev, pillarenv: dev}]
        show_low_pillar: [state.show_low_sls, word, pillar: {word: given}]
        show_highstate: [state.show_highstate, {saltenv: base, pillar: {word: given}}]
        single: [state.single, file.managed, /work/single, {contents_pillar: word, pillar: {word: given}}]
        high: [state.high, {/work/high: {file: [managed, contents_pillar: word]}}, pillar: {word: given}]
        no_suffix: [state.template, /srv/salt/option]
        graph: [state.graph_highstate, saltenv: dev]
        disable: [state.disable, web.*]
        disabled: [state.apply, web.one]
        not_disabled: [state.apply, webby]
        enable: [state.enable, web.*]
        ask_a: [state.request, asked, {name: a, pillar: {word: a}}]
        ask_b: [state.request, asked, {name: b, pillar: {word: b}}]
        clear_a: [state.clear_request, a]
        clear_unknown: [state.clear_request, c]
        pending: [state.check_request]
        run_a: [state.run_request, a]
        run_b: [state.run_request, b]
        pkg_wrong: [state.pkg, /srv/package.tgz, '0000', sha256]
        pkg_absent: [state.pkg, /srv/absent.tgz, CHECKSUM, sha256]
        pkg_dry: [state.pkg, /srv/package.tgz, CHECKSUM, sha256, test: true]
        pkg_before: [file.file_exists, /work/packed]
        pkg: [state.pkg, /srv/package.tgz, CHECKSUM, sha256]
        classify: [file.touch, /work/classify]
        tops: [state.show_top]
        tops_first: [state.show_top, localconfig: /srv/first.conf]
    prepare:
      - mkdir /work
      - tar -C /srv/package -czf /srv/package.tgz lowstate.json pillar.json
      - sed -i "s/CHECKSUM/'$(sha256sum </srv/package.tgz | cut -c-64)'/" /srv/calls.yaml
setup:
  - run: /opt/saltstack/salt/bin/python /srv/batch.py
    timeout: 300
    expect: {exit: any}
checks:
  localconfig:
    title: localconfig adds the options of a file, for that run only
    steps:
      - run: result configured states.option.comment; result unconfigured states.option.comment
        expect: {stdout: "configured\nunset"}
  highstate_pillarenv:
    title: state.highstate takes a pillarenv
    steps:
      - run: result highstate 'states | map_values(.comment)'
        expect: {json: {word: base trial}, exact: true}
  top:
    title: state.top takes a saltenv and a pillar
    steps:
      - run: result top 'states | keys[], .word.comment'
        expect: {stdout: "linked\nword\ndev given"}
  sls_id:
    title: state.sls_id takes a saltenv, a pillarenv and a pillar
    steps:
      - run: result sls_id states.word.comment; result sls_id_pillar states.word.comment
        expect: {stdout: "dev trial\nbase given"}
  show_sls:
    title: state.show_sls takes a saltenv and a pillarenv
    steps:
      - run: result show_sls '.word | [.__env__, .test[0].comment]'
        expect: {json: [dev, dev trial], exact: true}
  show_low_sls:
    title: state.show_low_sls takes a saltenv, a pillarenv and a pillar
    steps:
      - run: result show_low_sls '.[].comment'; result show_low_pillar '.[].comment'
        expect: {stdout: "dev trial\nbase given"}
  show_highstate:
    title: state.show_highstate takes a pillar
    steps:
      - run: result show_highstate '.word.test[0].comment'
        expect: {stdout: base given}
  single_and_high:
    title: state.single and state.high hand a pillar argument to their states
    steps:
      - run: cat /work/single /work/high
        expect: {stdout: "given\ngiven"}
  template_suffix:
    title: state.template finds a file that is named without .sls
    steps:
      - run: result no_suffix 'states | outcomes'
        expect: {json: {option: unchanged}, exact: true}
  graph_highstate:
    title: state.graph_highstate gives the requisites of a highstate in DOT
    since: 3008.0
    steps:
      - run: result graph
        expect: {matches: ['^digraph', 'word.* -> .*linked.*require']}
  disable_pattern:
    title: state.disable with a pattern stops the files below that name, and no others
    steps:
      - run: result disabled '.[]'
        expect: {matches: 'web.one.*disabled'}
      - run: test ! -e /work/one && test -e /work/webby
  clear_named_request:
    title: state.clear_request with a name drops that request alone
    steps:
      - run: result pending keys
        expect: {json: [b], exact: true}
      - run: result clear_a; result clear_unknown
        expect: {stdout: "true\nfalse"}
  run_named_request:
    title: state.run_request runs the request of that name, with its arguments
    steps:
      - run: result run_a
        expect: {json: {}, exact: true}
      - run: ls /work/asked-*
        expect: {stdout: /work/asked-b}
  pkg:
    title: state.pkg runs the states of a tarball with its pillar
    steps:
      - run: result pkg 'states | outcomes.packed'; cat /work/packed
        expect: {stdout: "changed\npacked"}
  pkg_refused:
    title: state.pkg runs nothing if the tarball is missing or has another checksum
    steps:
      - run: result pkg_wrong; result pkg_absent; result pkg_before
        expect: {stdout: "{}\n{}\nfalse"}
  pkg_dry:
    title: state.pkg takes test=True
    steps:
      - run: result pkg_dry 'states | outcomes.packed'; result pkg_before
        expect: {stdout: "pending\nfalse"}
  masterless_tops:
    title: With no master, master_tops adds its files after those of the top file, each once
    doc: topics/master_tops/index.rst
    since: 3007.0
    steps:
      - run: result tops .base
        expect: {json: [word, for_box], exact: true}
  tops_first:
    title: master_tops_first puts those files first
    doc: ref/configuration/minion.rst
    since: 3007.0
    steps:
      - run: result tops_first .base
        expect: {json: [for_box, word], exact: true}
