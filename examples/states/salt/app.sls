/etc/app.xml:
  file.managed:
    - contents: <app><port>80</port></app>
    - replace: false

set the port:
  xml.value_present:
    - name: /etc/app.xml
    - xpath: ./port
    - value: '{{ pillar["port"] }}'
    - require:
      - file: /etc/app.xml

say so:
  cmd.run:
    - name: echo configured
