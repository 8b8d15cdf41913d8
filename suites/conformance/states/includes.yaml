title: include, extend and exclude put SLS files together
doc: ref/states/include.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /etc/salt/minion: 'file_roots: {base: [/srv/salt], dev: [/srv/dev]}'
      /srv/calls.sls: |
        run: {{ salt['state.apply']('walk,site.dev.virtual,site.dev,loop_a,crossing,wildcard,extending,excluding,forms,twin') | tojson }}
        dev: {{ salt['state.apply']('from_dev', saltenv='dev') | tojson }}

      /srv/salt/walk.sls: '{walk/top: test.nop, include: [walk_b, walk_a]}'
      /srv/salt/walk_b.sls: '{walk/b: test.nop, include: [walk_shared]}'
      /srv/salt/walk_a.sls: '{walk/a: test.nop, include: [walk_shared, walk_deep]}'
      /srv/salt/walk_shared.sls: 'walk/shared: {cmd.run: [name: echo ran >>/tmp/shared]}'
      /srv/salt/walk_deep.sls: 'walk/deep: test.nop'
      /srv/salt/loop_a.sls: '{loop/a: test.nop, include: [loop_b]}'
      /srv/salt/loop_b.sls: '{loop/b: test.nop, include: [loop_a]}'
      /srv/salt/wildcard.sls: "include: ['parts.a*']"
      /srv/salt/parts/a1.sls: 'part/a1: test.nop'
      /srv/salt/parts/a2.sls: 'part/a2: test.nop'
      /srv/salt/parts/b1.sls: 'part/b1: test.nop'

      /srv/salt/site/dev/virtual.sls: |
        include: [.sibling, ..http, ...ground]
        variables:
          test.succeed_without_changes:
            - comment: {{ [saltenv, sls, slspath, sls_path, slsdotpath, slscolonpath, tplfile, tpldir, tpldot] | join(' ') }}
      /srv/salt/site/dev/init.sls: 'include: [.child]'
      /srv/salt/site/dev/sibling.sls: &relative 'relative/{{ sls }}: test.nop'
      /srv/salt/site/dev/child.sls: *relative
      /srv/salt/site/http.sls: *relative
      /srv/salt/ground.sls: *relative

      /srv/salt/crossing.sls: 'include: [dev: both]'
      /srv/dev/from_dev.sls: 'include: [both]'
      /srv/salt/both.sls: 'both/base: test.nop'
      /srv/dev/both.sls: 'both/dev: test.nop'

      /srv/salt/original.sls: |
        failure: test.fail_without_changes
        change: test.succeed_with_changes
        other_change: test.succeed_with_changes
        extend/argument: {file.managed: [name: /tmp/old-name, contents: old, mode: '0600']}
        extend/function: test.fail_without_changes
        extend/require_kept: {test.nop: [require: [failure]]}
        extend/require_added: {test.nop: [require: [change]]}
        extend/watch: {test.nop: [watch: [test: change]]}
        extend/by_name: {test.succeed_without_changes: [name: its name]}
        extend/names: {test.nop: [names: [one, two]]}
        extend/module: test.nop
      /srv/salt/extending.sls: |
        include: [original]
        extend:
          extend/argument: {file: [name: /tmp/new-name, contents: new]}
          extend/function: {test.succeed_with_changes: []}
          extend/require_kept: {test: [require: [change]]}
          extend/require_added: {test: [require: [failure]]}
          extend/watch: {test: [watch: [test: other_change]]}
          its name: {test: [comment: extended]}
          extend/names: {test: [name: only]}
          extend/module: {test: [], cmd.run: [name: touch /tmp/added]}

      /srv/salt/excluding.sls: |
        include: [unwanted, mixed]
        exclude: [sls: unwanted, id: exclude/by_id]
        exclude/own: test.nop
      /srv/salt/unwanted.sls: |
        exclude/by_sls: test.nop
        extend: {exclude/kept: {test: [comment: extended]}}
      /srv/salt/mixed.sls: |
        exclude/by_id: test.nop
        exclude/kept: {test.succeed_without_changes: [comment: original]}

      /srv/salt/forms.sls: |
        include: [empty]
        form/short: test.succeed_with_changes
        form/dotted: {test.succeed_with_changes: []}
        form/long: {test: [succeed_with_changes, name: named]}
      /srv/salt/empty.sls: '# This file has no states.'
      /srv/salt/twin.sls: 'twin/file: test.nop'
      /srv/salt/twin/init.sls: 'twin/folder: test.nop'
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  depth_first:
    title: Included files run before the one that includes them, depth first, and each only once
    steps:
      - run: result run 'states("walk/") | order'; cat /tmp/shared
        expect: {stdout: "shared b deep a top\nran"}
  cycle:
    title: Two files may include each other
    steps:
      - run: result run 'states("loop/") | order'
        expect: {stdout: b a}
  wildcard:
    title: A pattern includes the files that match it
    steps:
      - run: result run 'states("part/") | keys'
        expect: {json: [a1, a2]}
  relative:
    title: Leading dots start at the file's own folder and go up one level each
    steps:
      - run: result run 'states("relative/") | keys'
        expect: {json: [ground, site.dev.child, site.dev.sibling, site.http]}
  environments:
    title: An include comes from the environment that it names, or else from that of the including file
    steps:
      - run: for call in run dev; do result $call 'states("both/") | order'; done
        expect: {stdout: "dev\ndev"}
  variables:
    title: An SLS knows its environment, name and folder
    doc: ref/states/vars.rst
    steps:
      - run: result run states.variables.comment
        expect: {stdout: 'base site.dev.virtual site/dev site_dev site.dev site:dev site/dev/virtual.sls site/dev site.dev'}
  extend_arguments:
    title: extend overwrites the arguments that it gives and keeps the others
    doc: ref/states/extend.rst
    steps:
      - run: test ! -e /tmp/old-name && stat -c %a /tmp/new-name && cat /tmp/new-name
        expect: {stdout: "600\nnew"}
  extend_function:
    title: extend can replace a state's function and add a state of another module
    doc: ref/states/extend.rst
    steps:
      - run: result run 'states("extend/") | outcomes.function'; ls /tmp/added
        expect: {stdout: "changed\n/tmp/added"}
  extend_requisites:
    title: extend adds to require and watch
    doc: ref/states/extend.rst
    steps:
      - run: result run 'states("extend/") | outcomes'
        expect: {json: {require_kept: failed, require_added: failed}}
      - run: result run 'states["extend/watch"].changes[] | sort'
        expect: {json: ['test: change', 'test: other_change']}
  extend_names:
    title: extend finds a state by its name, and a name replaces a list of names
    doc: ref/states/highstate.rst
    steps:
      - run: result run 'states["extend/by_name"].comment, (.[] | select(.__id__ == "extend/names") | .name)'
        expect: {stdout: "extended\nonly"}
  exclude:
    title: exclude drops an SLS or an ID, and nothing else
    steps:
      - run: result run 'states("exclude/") | keys'
        expect: {json: [kept, own]}
  excluded_extend:
    title: An excluded SLS extends nothing
    steps:
      - run: result run 'states["exclude/kept"].comment'
        expect: {stdout: original}
  forms:
    title: A state may be written in the short, dotted or long form, and its name defaults to its ID
    doc: ref/states/highstate.rst
    steps:
      - run: result run 'states("form/")'
        expect:
          json:
            short: {name: form/short, result: true, __id__: form/short, __sls__: forms}
            dotted: {name: form/dotted, result: true}
            long: {name: named, result: true, __id__: form/long}
  file_before_folder:
    title: NAME.sls is taken before NAME/init.sls
    doc: topics/tutorials/states_pt1.rst
    steps:
      - run: result run 'states("twin/") | keys'
        expect: {json: [file]}
