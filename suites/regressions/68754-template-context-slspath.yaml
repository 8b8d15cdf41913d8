title: A template of file.managed gets the slspath that its context gives
issue: 68754
nodes:
  box:
    files:
      /srv/salt/app/conf.j2: |
        colour={{ colour }}
        slspath={{ slspath }}
      /srv/salt/app/init.sls: |
        /tmp/conf:
          file.managed:
            - source: salt://app/conf.j2
            - template: jinja
            - context:
                colour: green
                sls: {{ sls }}
                slspath: chosen/path
setup:
  - apply: app
  - run: grep -x colour=green /tmp/conf
steps:
  - run: grep ^slspath= /tmp/conf
    expect:
      stdout: slspath=chosen/path
