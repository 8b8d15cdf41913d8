title: pkgrepo gives apt its sources and their keys
doc: ref/states/all/salt.states.pkgrepo.rst
defaults: package
x-converges: &converges {json_at: {'*': pending changed unchanged}}
nodes:
  box:
    packages: [cron, gpg, gpg-agent]
    folders:
      /usr/local/bin/outcomes: tools/outcomes.sh
      /usr/local/bin/publish: tools/publish.sh
      /usr/local/bin/rehearse: tools/rehearse.sh
      /usr/local/bin/versions: tools/versions.sh
    services:
      mirror: {run: python3 -m http.server --bind 127.0.0.1 --directory /srv/apt 8080, port: 8080}
    files:
      /srv/sources/shared.list: |
        # Kept by hand
        deb [trusted=yes] file:/srv/apt staying main
        deb [trusted=yes] file:/srv/apt leaving main
      /srv/sources/lonely.list: |
        deb [trusted=yes] file:/srv/apt lonely main
      /srv/sources/dormant.list: |
        # deb [trusted=yes] file:/srv/apt dormant main
      /srv/salt/repositories.sls: |
        signed:
          pkgrepo.managed:
            - name: deb [signed-by=/etc/apt/keyrings/vendor.gpg] http://127.0.0.1:8080 signed main
            - file: /etc/apt/sources.list.d/signed.list
            - key_url: salt://vendor.asc
            - aptkey: false
            - require_in: [pkg: from-signed]
        from-signed: pkg.installed
        dormant:
          pkgrepo.managed:
            - name: deb [trusted=yes] file:/srv/apt dormant main
            - file: /etc/apt/sources.list.d/dormant.list
        leaving: {pkgrepo.absent: [name: 'deb [trusted=yes] file:/srv/apt leaving main']}
        lonely: {pkgrepo.absent: [name: 'deb [trusted=yes] file:/srv/apt lonely main']}
      /srv/salt/forged.sls: |
        forged:
          pkgrepo.managed:
            - name: deb [signed-by=/etc/apt/keyrings/forged.gpg] http://127.0.0.1:8080 forged main
            - file: /etc/apt/sources.list.d/forged.list
            - key_url: salt://vendor.asc
            - aptkey: false
    prepare:
      - |
        set -e
        for suite in signed forged staying leaving lonely dormant; do publish $suite from-$suite=1.0; done
        for owner in vendor stranger; do gpg --batch --passphrase '' --quick-generate-key $owner ed25519 sign never; done
        gpg --armor --export vendor >/srv/salt/vendor.asc
        sign() { gpg --local-user $2 --clearsign --output /srv/apt/dists/$1/{InRelease,Release}; }
        sign signed vendor
        sign forged stranger
        cp /srv/sources/* /etc/apt/sources.list.d
        apt-get update
setup:
  - run: rehearse repositories 'grep -r "" /etc/apt/sources.list* /etc/apt/keyrings'
    timeout: 400
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run writes no source and no key, and a second run finds nothing to do
    steps:
      - run: diff /tmp/before.txt /tmp/after-dry.txt && outcomes signed dormant leaving lonely
        expect: *converges
  signed:
    title: A signed repository is added with its key, and the same run installs from it
    steps:
      - run: versions from-signed
        expect: {json: {from-signed: "1.0"}}
      - run: cat /etc/apt/sources.list.d/signed.list
        expect: {stdout: "deb [signed-by=/etc/apt/keyrings/vendor.gpg] http://127.0.0.1:8080 signed main"}
      - run: gpg --export vendor | cmp - /etc/apt/keyrings/vendor.gpg
  wrong_key:
    title: A repository that is signed with another key fails its state, and apt offers nothing from it
    steps:
      - run: |
          salt-call --local state.apply forged --out=json | jq '.local[] | {result, comment}'
          rm -f /etc/apt/sources.list.d/forged.list
        timeout: 240
        expect: {json: {result: false}, contains: NO_PUBKEY}
      - run: ls /var/lib/apt/lists
        expect: {contains: staying, lacks: forged}
  enabled_again:
    title: A source that is commented out is enabled in its place
    steps:
      - run: cat /etc/apt/sources.list.d/dormant.list
        expect: {stdout: "deb [trusted=yes] file:/srv/apt dormant main"}
      - run: apt-cache pkgnames from-
        expect: {contains: from-dormant}
  absent:
    title: pkgrepo.absent takes out one source and keeps the rest of its file, or deletes a file that has no other
    steps:
      - run: cd /etc/apt/sources.list.d; test ! -e lonely.list && grep . shared.list
        expect: {stdout: "# Kept by hand\ndeb [trusted=yes] file:/srv/apt staying main"}
      - run: apt-cache pkgnames from-
        expect: {contains: from-staying, lacks: [from-leaving, from-lonely]}
