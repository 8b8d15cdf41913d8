title: ini.options_present with strict removes a section that it does not name
issue: 68673
nodes:
  box:
    files:
      /etc/app.ini: |
        [server]
        port = 80
        debug = on

        [legacy]
        mode = old
      /srv/salt/app.sls: |
        /etc/app.ini:
          ini.options_present:
            - strict: true
            - sections:
                server:
                  port: '8080'
setup:
  - apply: app
  - run: cat /etc/app.ini
    expect:
      contains: port = 8080
      lacks: debug
steps:
  - run: grep . /etc/app.ini
    expect:
      stdout: |-
        [server]
        port = 8080
