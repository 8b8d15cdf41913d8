title: The pkg module tells what dpkg and apt know, and upgrades the system
doc: ref/modules/all/salt.modules.aptpkg.rst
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
      /srv/calls.sls: |
        #!jinja|json
        {{ {
          'list_upgrades': salt['pkg.list_upgrades'](),
          'latest_version': salt['pkg.latest_version']('outdated', 'current', 'offered', refresh=False),
          'list_repo_pkgs': salt['pkg.list_repo_pkgs']('outdated'),
          'version': salt['pkg.version']('outdated', 'offered', 'remnant'),
          'list_pkgs': salt['pkg.list_pkgs'](),
          'owner': salt['pkg.owner']('/usr/share/current/version'),
          'file_list': salt['pkg.file_list']('current'),
          'upgrade': salt['pkg.upgrade'](refresh=False),
        } | tojson }}
    prepare:
      - rm -f /etc/apt/sources.list.d/*
      - publish stable {outdated,frozen}={1.9,1.10} {current,offered,remnant}=1.9
      - dpkg -i /srv/apt/pool/{outdated,frozen,current,remnant}_1.9.deb && dpkg -r remnant
      - echo frozen hold | dpkg --set-selections
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json | jq .local >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  installed_versions:
    title: pkg.version and pkg.list_pkgs count a package as installed only if more than its configuration is there
    steps:
      - run: jq .version /tmp/calls.json
        expect: {json: {outdated: "1.9", offered: "", remnant: ""}}
      - run: jq '.list_pkgs | {outdated, frozen, offered, remnant}' /tmp/calls.json
        expect: {json: {outdated: "1.9", frozen: "1.9", offered: null, remnant: null}}
  available_versions:
    title: The versions on offer are told in Debian's order, and none for a package that is up to date
    steps:
      - run: jq '{latest_version, list_repo_pkgs, list_upgrades}' /tmp/calls.json
        expect:
          json:
            latest_version: {outdated: "1.10", current: "", offered: "1.9"}
            list_repo_pkgs: {outdated: ["1.10", "1.9"]}
            list_upgrades: {outdated: "1.10"}
  files:
    title: pkg.owner and pkg.file_list link a package with its files
    steps:
      - run: jq -r '.owner, .file_list.files[]' /tmp/calls.json
        expect: {matches: ['\Acurrent$', '^/etc/current\.conf$', '^/usr/share/current/version$']}
  upgrade:
    title: pkg.upgrade upgrades what is not on hold, and reports just that
    steps:
      - run: versions outdated frozen
        expect: {json: {outdated: "1.10", frozen: 1.9 held}}
      - run: jq .upgrade /tmp/calls.json
        expect: {json: {outdated: {old: "1.9", new: "1.10"}}, exact: true}
