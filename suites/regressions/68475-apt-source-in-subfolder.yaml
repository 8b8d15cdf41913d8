title: pkg.list_repos leaves out a file in a subfolder of sources.list.d, as apt does
issue: 68475
nodes:
  box:
    files:
      /etc/apt/sources.list.d/vendor.list: |
        deb file:/srv/current stable main
      /etc/apt/sources.list.d/backup/vendor.list: |
        deb file:/srv/retired stable main
setup:
  - run: apt-get update --print-uris
    expect: {contains: /srv/current, lacks: /srv/retired}
steps:
  - run: salt-call --local pkg.list_repos --out=json | jq -r '.local[][].file'
    expect: {contains: sources.list.d/vendor.list, lacks: backup/vendor.list}
