title: ini.set_option keeps the indented options of another section
issue: 36354
nodes:
  box:
    files:
      /etc/shares.ini: |
        [global]
        workgroup = OLD

        [printers]
            path = /var/spool/print
            browseable = no
setup:
  - run: "salt-call --local ini.set_option /etc/shares.ini '{global: {workgroup: NEW}}' >&2; grep -x 'workgroup = NEW' /etc/shares.ini"
steps:
  - run: grep . /etc/shares.ini | paste -sd '|'
    expect:
      matches: '\[printers\]\|\s*path = /var/spool/print\|\s*browseable = no$'
