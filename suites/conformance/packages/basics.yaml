title: Packages are installed, upgraded and removed with apt
doc: ref/states/all/salt.states.pkg.rst
defaults: package
x-converges: &converges {json_at: {'*': pending changed unchanged}}
nodes:
  box:
    folders:
      /usr/local/bin/outcomes: tools/outcomes.sh
      /usr/local/bin/publish: tools/publish.sh
      /usr/local/bin/rehearse: tools/rehearse.sh
      /usr/local/bin/versions: tools/versions.sh
    files:
      /etc/apt/sources.list: deb [trusted=yes] file:/srv/apt stable main
      /srv/salt/basics.sls: |
        fresh: pkg.installed
        outdated: pkg.latest
        unwanted: pkg.removed
    # apt has not read the repository yet, so Salt must have it do that.
    prepare:
      - rm -f /etc/apt/sources.list.d/*
      - "publish stable 'fresh=1.0=Depends: needed' {needed,outdated,unwanted}=1.0 outdated=2.0"
      - dpkg -i /srv/apt/pool/{outdated,unwanted}_1.0.deb
setup:
  - run: rehearse basics 'dpkg -l'
    timeout: 400
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run announces its work and does none of it, and a second run finds nothing to do
    steps:
      - run: diff /tmp/before.txt /tmp/after-dry.txt && outcomes fresh outdated unwanted
        expect: *converges
  installed:
    title: pkg.installed installs a package with its dependencies, and reports each
    steps:
      - run: versions fresh needed
        expect: {json: {fresh: "1.0", needed: "1.0"}}
      - run: jq .fresh.changes /tmp/first.json
        expect: {json: {fresh: {old: "", new: "1.0"}, needed: {old: "", new: "1.0"}}, exact: true}
  latest:
    title: pkg.latest upgrades a package, and reports both versions
    steps:
      - run: cat /usr/share/outdated/version
        expect: {stdout: "2.0"}
      - run: jq .outdated.changes /tmp/first.json
        expect: {json: {outdated: {old: "1.0", new: "2.0"}}, exact: true}
  removed:
    title: pkg.removed removes a package and leaves its configuration
    steps:
      - run: ls /etc/unwanted.conf >&2 && versions unwanted
        expect: {json: {unwanted: config-files}}
