title: pip.installed recognises a package that has an underscore in its name
issue: 66988
nodes:
  box:
    files:
      /etc/pip.conf: |
        [global]
        no-index = true
        disable-pip-version-check = true
        find-links = /srv/wheels
      /srv/wheels/site_tools-1.0.dist-info/METADATA: |
        Metadata-Version: 2.1
        Name: site_tools
        Version: 1.0
      /srv/wheels/site_tools-1.0.dist-info/WHEEL: |
        Wheel-Version: 1.0
        Root-Is-Purelib: true
        Tag: py3-none-any
      /srv/wheels/site_tools-1.0.dist-info/RECORD: ""
    prepare:
      - cd /srv/wheels && python3 -m zipfile -c site_tools-1.0-py3-none-any.whl site_tools-1.0.dist-info
steps:
  - run: salt-call --local state.single pip.installed site_tools --out=json
    timeout: 120
    expect:
      json_at:
        local:*: {result: true, changes: {site-tools==1.0: Installed}}
