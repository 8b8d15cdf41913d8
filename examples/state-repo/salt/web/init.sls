{% from 'web/map.jinja' import web %}
web-package:
  pkg.installed:
    - name: {{ web.package }}

web-site:
  file.managed:
    - name: {{ web.site }}
    - source: salt://web/files/site.conf
    - template: jinja
    - require:
      - pkg: web-package

nginx:
  service.running:
    - enable: true
    - watch:
      - file: web-site
