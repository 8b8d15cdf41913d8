title: archive.extracted sets the owner of an archive's files although it lists no folder
issue: 68227
nodes:
  box:
    users: [ann]
    files:
      /build/tool/README: read me
      /build/tool/bin/start: start
      /srv/salt/unpack.sls: |
        {% for archive in ['with-folders', 'only-files'] %}
        /opt/{{ archive }}:
          archive.extracted:
            - source: /build/{{ archive }}.tar
            - user: ann
        {% endfor %}
    prepare:
      - tar -C /build -cf /build/with-folders.tar tool
      - tar -C /build -cf /build/only-files.tar tool/README tool/bin/start
setup:
  - apply: unpack
  - run: stat -c %U /opt/with-folders/tool/bin/start
    expect:
      stdout: ann
steps:
  - run: cd /opt/only-files && stat -c '%n %U' tool tool/bin/start
    expect:
      stdout: |-
        tool ann
        tool/bin/start ann
