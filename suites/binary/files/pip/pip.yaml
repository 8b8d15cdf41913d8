title: Packages reach Salt's Python, leave its pins alone, and see nothing of the host
nodes:
  box:
    # pyinotify has no wheel, and Salt pins another version of idna.
    pip: [./extension, pyinotify, pyasyncore, idna==3.7]
    files:
      /srv/own/setup.py: "from setuptools import setup; setup(name='own', version='1', py_modules=['own'])"
      /srv/own/own.py: ""
  plain: {}
steps:
  - run: /opt/saltstack/salt/bin/python -c 'import jinja2; print(jinja2.__file__)'
    node: plain
    save: JINJA
  - run: |
      /opt/saltstack/salt/bin/python -c '
      import idna, iniconfig, jinja2, pyinotify
      print(idna.__version__, jinja2.__file__)'
    expect: {stdout: "3.7 ${{ JINJA }}"}
  - run: /opt/saltstack/salt/bin/python -c 'import json, nosy; print(json.dumps(nosy.SEEN))'
    expect:
      json: {interfaces: [lo], has_host_settings: false}
      lacks: secret.test
  - run: /opt/saltstack/salt/bin/python -c 'import pyinotify'
    node: plain
    expect: {exit: 1, contains: ModuleNotFoundError}
  - run: salt-pip install --no-build-isolation /srv/own && /opt/saltstack/salt/bin/python -c 'import own'
