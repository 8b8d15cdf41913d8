title: Text of several lines from import_yaml keeps its newlines when its mapping is put into an SLS
issue: 30690
nodes:
  box:
    files:
      /srv/salt/values.yaml: |
        banner: |-
          first
          second
      /srv/salt/motd.j2: |
        {{ banner }}
      /srv/salt/motd.sls: |
        {% import_yaml 'values.yaml' as values %}
        /tmp/motd:
          file.managed:
            - source: salt://motd.j2
            - template: jinja
            - context: {{ values }}
setup:
  - apply: motd
steps:
  - run: cat /tmp/motd
    expect:
      stdout: |-
        first
        second
