title: grains.filter_by finds a key with square brackets that equals the grain
issue: 60976
nodes:
  box:
    files:
      /etc/salt/grains: |
        plain: GA102
        bracketed: GA102 [RTX A5000]
      /srv/salt/driver.sls: |
        {% set drivers = {'GA102': 'vendor', 'GA102 [RTX A5000]': 'vendor', 'default': 'fallback'} %}
        {% for grain in ['plain', 'bracketed'] %}
        /tmp/{{ grain }}:
          file.managed:
            - contents: {{ salt['grains.filter_by'](drivers, grain=grain) }}
        {% endfor %}
setup:
  - apply: driver
  - run: cat /tmp/plain
    expect:
      stdout: vendor
steps:
  - run: cat /tmp/bracketed
    expect:
      stdout: vendor
