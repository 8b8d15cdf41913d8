title: pkgrepo.managed with disabled comments out a source on Debian
issue: 60184
nodes:
  box:
    files:
      /etc/apt/sources.list.d/vendor.list: |
        deb file:/srv/apt stable main
      /srv/salt/vendor.sls: |
        vendor:
          pkgrepo.managed:
            - name: deb file:/srv/apt stable main
            - file: /etc/apt/sources.list.d/vendor.list
            - disabled: true
            - refresh: false
steps:
  - apply: vendor
  - run: cat /etc/apt/sources.list.d/vendor.list
    expect: {matches: '^# *deb file:/srv/apt stable main'}
