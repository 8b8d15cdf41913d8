title: The pkg states fail when apt does, and touch no more than they are asked to
doc: ref/states/all/salt.states.pkg.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/publish: tools/publish.sh
      /usr/local/bin/versions: tools/versions.sh
    files:
      # apt trusts its cache while dpkg's status keeps its size and its second, as it does when one
      # package is held and another is released.
      /etc/apt/apt.conf.d/no-cache: Dir::Cache::pkgcache "";
      /etc/apt/sources.list: deb [trusted=yes] file:/srv/apt stable main
      /srv/postinst/broken: |
        #!/bin/sh
        echo cannot set up >&2
        exit 1
      /srv/salt/failures.sls: |
        unknown: pkg.installed
        plain: {pkg.installed: [version: '3.0']}
        broken: pkg.installed
        broken_again: {pkg.installed: [name: broken]}
    prepare:
      - rm -f /etc/apt/sources.list.d/*
      - publish stable {frozen,chosen,bystander}={1.0,2.0} {plain,broken}=1.0
      - dpkg -i /srv/apt/pool/{frozen,chosen,bystander,plain}_1.0.deb
      - echo frozen hold | dpkg --set-selections
      - apt-get update
checks:
  failures:
    title: An unknown package, an unknown version and a script that fails each fail their state, also at a second try
    steps:
      - apply: failures
        timeout: 240
        expect: {failed: [unknown, plain, broken, broken_again]}
      - run: versions plain broken && dpkg --purge broken >&2
        expect: {json: {plain: "1.0", broken: half-configured}}
  hold_is_respected:
    title: Without update_holds, pkg.installed leaves a held package alone and fails
    steps:
      - run: salt-call --local state.single pkg.installed frozen "version='2.0'" --out=json >/tmp/frozen.json; versions frozen
        timeout: 240
        expect: {json: {frozen: 1.0 held}}
      - run: jq '.local[].result' /tmp/frozen.json
        expect: {json: false}
  uptodate_with_list:
    title: pkg.uptodate with pkgs upgrades only those packages
    steps:
      - run: salt-call --local state.single pkg.uptodate some 'pkgs=[chosen]' >&2; versions chosen bystander
        timeout: 240
        expect: {json: {chosen: "2.0", bystander: "1.0"}}
  held_dry_run:
    title: A dry run of pkg.held that would hold a package has the result None
    doc: ref/states/testing.rst
    steps:
      - run: salt-call --local state.single pkg.held plain test=True --out=json | jq -c '.local[] | {result, comment}'
        timeout: 240
        expect: {json: {result: null}}
