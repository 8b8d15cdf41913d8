title: The pkg states choose versions, sources and holds as their arguments say
doc: ref/states/all/salt.states.pkg.rst
defaults: package
x-converges: &converges {json_at: {'*': pending changed unchanged}}
x-idle: &idle {json_at: {'*': unchanged unchanged unchanged}}
nodes:
  box:
    folders:
      /usr/local/bin/outcomes: tools/outcomes.sh
      /usr/local/bin/publish: tools/publish.sh
      /usr/local/bin/rehearse: tools/rehearse.sh
      /usr/local/bin/versions: tools/versions.sh
    files:
      # apt trusts its cache while dpkg's status keeps its size and its second, as it does when one
      # package is held and another is released.
      /etc/apt/apt.conf.d/no-cache: Dir::Cache::pkgcache "";
      /etc/apt/sources.list: |
        deb [trusted=yes] file:/srv/apt stable main
        deb [trusted=yes] file:/srv/apt backports main
      /etc/apt/preferences.d/backports: |
        Package: *
        Pin: release a=backports
        Pin-Priority: 100
      /srv/salt/packages.sls: |
        several:
          pkg.installed:
            - pkgs: [pinned: '1.0', bounded: '<2.0', starred: '1.*', epochal: '1:1.0', downgraded: '1.0', edited: '2.0']
        backported: {pkg.installed: [fromrepo: backports]}
        lean: {pkg.installed: [install_recommends: false]}
        from_file: {pkg.installed: [sources: [loose: salt://loose_1.0.deb]]}
        frozen: {pkg.installed: [hold: true]}
        thawed: {pkg.installed: [version: '2.0', update_holds: true]}
        purged: {pkg.purged: [pkgs: [doomed, remnant]]}
        to-hold: pkg.held
        to-release: pkg.unheld

        content: pkg.installed
        ahead: {pkg.installed: [version: '1.0', allow_updates: true]}
        spared: {pkg.removed: [version: '2.0']}
        never-there: pkg.removed
    prepare:
      - rm -f /etc/apt/sources.list.d/*
      - |
        set -e
        publish stable {pinned,bounded,starred}={1.0,1.5,2.0} epochal=1:{1.0,2.0} {downgraded,edited,thawed,content,ahead}={1.0,2.0} \
          {backported,frozen,doomed,remnant,to-hold,to-release,spared,garnish}=1.0 'lean=1.0=Recommends: garnish'
        publish backports backported=2.0
        publish unlisted loose=1.0
        cd /srv/apt/pool
        mv loose_1.0.deb /srv/salt
        dpkg -i {edited,thawed,content,doomed,remnant,to-hold,to-release,spared}_1.0.deb {downgraded,ahead}_2.0.deb
        dpkg -r remnant
        printf '%s hold\n' thawed to-release | dpkg --set-selections
        echo mine >/etc/edited.conf
        apt-get update
setup:
  - run: rehearse packages 'dpkg -l'
    timeout: 500
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run changes no package and no hold, and a second run finds nothing to do
    steps:
      - run: diff /tmp/before.txt /tmp/after-dry.txt && outcomes several backported lean from_file frozen thawed purged
        expect: *converges
  version:
    title: The version that is asked for is installed, though there is a newer one
    steps:
      - run: versions pinned epochal
        expect: {json: {pinned: "1.0", epochal: "1:1.0"}}
  version_range:
    title: A comparison or a wildcard picks the newest version that fits
    steps:
      - run: versions bounded starred
        expect: {json: {bounded: "1.5", starred: "1.5"}}
  downgrade:
    title: A newer package is taken back to the version that is asked for
    steps:
      - run: versions downgraded
        expect: {json: {downgraded: "1.0"}}
      - run: jq .several.changes.downgraded /tmp/first.json
        expect: {json: {old: "2.0", new: "1.0"}}
  no_needless_change:
    title: An installed package stays as it is if no version is given, or if it is newer and allow_updates is set
    steps:
      - run: versions content ahead
        expect: {json: {content: "1.0", ahead: "2.0"}}
      - run: outcomes content ahead
        expect: *idle
  edited_configuration:
    title: An upgrade keeps a configuration file that was edited
    doc: ref/modules/all/salt.modules.aptpkg.rst
    steps:
      - run: cat /usr/share/edited/version /etc/edited.conf
        expect: {stdout: "2.0\nmine"}
  fromrepo:
    title: fromrepo takes the package from a suite that apt would pass over
    steps:
      - run: versions backported
        expect: {json: {backported: "2.0"}}
  recommends:
    title: With install_recommends off, a recommended package stays out
    steps:
      - run: versions lean garnish
        expect: {json: {lean: "1.0", garnish: absent}}
  sources:
    title: sources installs a package file from the file server
    steps:
      - run: versions loose
        expect: {json: {loose: "1.0"}}
  holds:
    title: hold and pkg.held put a package on hold, and pkg.unheld takes it off
    steps:
      - run: versions frozen to-hold to-release
        expect: {json: {frozen: 1.0 held, to-hold: 1.0 held, to-release: "1.0"}}
      - run: outcomes to-hold to-release
        expect: {matches: ['"to-hold": "\w+ changed unchanged"', '"to-release": "\w+ changed unchanged"']}
  update_holds:
    title: update_holds upgrades a held package, which is then held again
    steps:
      - run: versions thawed
        expect: {json: {thawed: 2.0 held}}
  purged:
    title: pkg.purged deletes the configuration too, also that of a package which was removed earlier
    steps:
      - run: versions doomed remnant && test ! -e /etc/doomed.conf -a ! -e /etc/remnant.conf
        expect: {json: {doomed: absent, remnant: absent}}
  nothing_to_remove:
    title: pkg.removed does nothing if the package is absent, or has another version than the one given
    steps:
      - run: versions spared
        expect: {json: {spared: "1.0"}}
      - run: outcomes spared never-there
        expect: *idle
