title: pkgrepo.managed with clean_file drops other lines from a file that already has the source
issue: 68208
nodes:
  box:
    files:
      /etc/apt/sources.list.d/vendor.list: |
        deb file:/srv/apt oldstable main
        deb file:/srv/apt stable main
      /srv/salt/vendor.sls: |
        vendor:
          pkgrepo.managed:
            - name: deb file:/srv/apt stable main
            - file: /etc/apt/sources.list.d/vendor.list
            - clean_file: true
            - refresh: false
steps:
  - apply: vendor
  - run: cat /etc/apt/sources.list.d/vendor.list
    expect: {stdout: deb file:/srv/apt stable main}
