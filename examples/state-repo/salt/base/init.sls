{% for name, admin in pillar['admins'].items() %}
{{ name }}:
  user.present:
    - shell: /bin/bash
    - fullname: {{ admin.fullname }}
{% endfor %}

/etc/motd:
  file.managed:
    - contents: {{ grains.id }} is managed by Salt.
