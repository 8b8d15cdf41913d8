title: An undefined variable is an error in the yaml filter too
issue: 64915
nodes:
  box:
    files:
      /srv/salt/app.sls: |
        {% set port = 80 %}
        /tmp/app.json:
          file.serialize:
            - serializer: json
            - dataset: {{ {'port': prot} | yaml }}
steps:
  - run: salt-call --local state.show_sls app --out=json
    expect:
      exit: any
      contains: "'prot' is undefined"
