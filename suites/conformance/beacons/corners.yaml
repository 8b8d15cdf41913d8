title: Beacons take the options that their manual gives
doc: ref/beacons/all/salt.beacons.inotify.rst
defaults: package
nodes:
  box:
    pip: [pyinotify, pyasyncore, watchdog]
    master:
      worker_threads: 1
      event_return: rawfile_json
      rawfile_json.filename: /tmp/events
    minion:
      beacons:
        cert_info:
          - files: [/w/soon.pem, /w/late.pem, /w/early-warning.pem: {notify_days: 200}]
        pkg: [pkgs: [jq], refresh: true]
        link:
          - beacon_module: inotify
          - files: {/w/link: {mask: [attrib, dont_follow]}}
        inotify:
          - files:
              /w/mark: {mask: [create]}
              /w/picky: {mask: [create], exclude: [/w/picky/log]}
    folders:
      /usr/local/bin/changes: tools/changes.sh
      /usr/local/bin/events: tools/events.sh
      /usr/local/bin/offer: tools/offer.sh
    files:
      /etc/apt/sources.list: "deb [trusted=yes] file:/srv/apt ./"
    prepare:
      - mkdir -p /w/{mark,picky} && touch /w/target && ln -s target /w/link
      - rm -f /etc/apt/sources.list.d/* && offer jq 0.1
      - |
        for each in soon=10 late=100 early-warning=100; do
          openssl req -x509 -newkey ed25519 -nodes -keyout /dev/null -subj /CN=${each%=*} -days ${each#*=} -out /w/${each%=*}.pem || exit
        done
setup:
  # Once one beacon has reported, all have had their first turn.
  - run: changes inotify /w/mark
    expect: {exit: any}
checks:
  cert_info:
    title: cert_info reports the certificates that end within 45 days, or within their own notify_days
    doc: ref/beacons/all/salt.beacons.cert_info.rst
    steps:
      - run: grep -m1 'load cert_info' /var/log/salt/minion >&2; events cert_info/ | jq first.certificates
        expect:
          json:
            - {cert_path: /w/soon.pem, subject_dict: {CN: soon}, has_expired: false}
            - {cert_path: /w/early-warning.pem}
  dont_follow:
    title: With dont_follow in its mask, inotify watches a link and not what it leads to
    steps:
      # Two marks have a whole turn of the other beacon between them.
      - run: |
          grep -m1 'invalid mask' /var/log/salt/minion >&2
          for step in 'chmod 600 /w/target' 'chown -h salt /w/link'; do
            $step; changes inotify /w/mark >/dev/null; changes inotify /w/mark >/dev/null
            events link//w/link | jq length
          done | jq -sc .
        expect: {json: [0, 1]}
  exclude_whole_names:
    title: exclude silences the file that it names, and not another whose name begins like it
    steps:
      - run: touch /w/picky/{log,login.conf,other}; changes inotify /w/picky
        expect: {json: [IN_CREATE login.conf, IN_CREATE other]}
  pkg_refresh:
    title: With refresh, pkg learns of an upgrade though nobody else refreshes the package lists
    doc: ref/beacons/all/salt.beacons.pkg.rst
    steps:
      # The marks are there to let whole turns of the beacons pass.
      - run: offer jq 99.0; for turn in 1 2 3; do changes inotify /w/mark >/dev/null; done; events pkg/ | jq -c '{upgrades:map(.version)}'
        expect: {json: {upgrades: ["99.0"]}}
