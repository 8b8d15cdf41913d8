/etc/shop/database.ini:
  file.managed:
    - source: salt://app/files/database.ini
    - template: jinja
    - makedirs: true
    - mode: '0600'

/etc/shop/settings.xml:
  file.managed:
    - source: salt://app/files/settings.xml
    - makedirs: true
    - replace: false

live-mode:
  xml.value_present:
    - name: /etc/shop/settings.xml
    - xpath: .//mode
    - value: live
    - require:
      - file: /etc/shop/settings.xml
