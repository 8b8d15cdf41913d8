title: salt-pip adds libraries to Salt's own Python
doc: topics/packaging/index.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/make-wheels: tools/make-wheels.py
    files:
      /etc/pip.conf: |
        [global]
        no-index = true
        disable-pip-version-check = true
        find-links = /srv/wheels
      /srv/locked/minion: "saltpip_no_deps: true"
      /srv/modules/probe.py: |
        import helper
        import library

        def paths():
            return [library.__file__, helper.__file__]
    prepare: [make-wheels library=1.0=helper helper=1.0 solitary=1.0=companion companion=1.0]
checks:
  extras:
    title: A library and its dependency go to the extras folder, where a custom module finds them
    steps:
      - run: salt-pip install library
        timeout: 240
      - run: salt-call --local --module-dirs /srv/modules probe.paths --out=json
        timeout: 240
        expect: {matches: ['/extras-3\.\d+/library\.py', '/extras-3\.\d+/helper\.py']}
  no_deps:
    title: With saltpip_no_deps, a library comes without its dependencies
    doc: ref/configuration/minion.rst
    since: "3008.3"
    steps:
      - run: SALT_CONFIG_DIR=/srv/locked salt-pip install solitary
        timeout: 240
      - run: ls /opt/saltstack/salt/extras-3*/
        expect: {contains: solitary.py, lacks: companion}
