{% from "nginx/map.jinja" import nginx %}

nginx-package:
  pkg.installed:
    - name: {{ nginx.package }}

nginx-site:
  file.managed:
    - name: /etc/nginx/conf.d/site.conf
    - source: salt://nginx/files/site.conf.jinja
    - template: jinja
    - context: {{ nginx | json }}
    - require:
      - pkg: nginx-package

nginx-service:
  service.running:
    - name: nginx
    - enable: true
    - reload: true
    - watch:
      - file: nginx-site
