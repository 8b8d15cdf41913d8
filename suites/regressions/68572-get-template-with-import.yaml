title: cp.get_template renders a template that imports another from the master
issue: 68572
nodes:
  master:
    master: {}
    minion:
      id: web
    manual: [minion]
    files:
      /srv/salt/plain.j2: |
        sum is {{ 1 + 2 }}
      /srv/salt/values.j2: |
        {% set colour = 'green' %}
      /srv/salt/importing.j2: |
        {% from 'values.j2' import colour with context -%}
        colour is {{ colour }}
setup:
  - run: salt-call cp.get_template salt://plain.j2 /tmp/plain >&2; cat /tmp/plain
    expect:
      stdout: sum is 3
steps:
  - run: salt-call cp.get_template salt://importing.j2 /tmp/importing >&2; cat /tmp/importing
    expect:
      stdout: colour is green
