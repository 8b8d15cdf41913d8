title: The pip states see what is installed, and report what they change
doc: ref/states/all/salt.states.pip_state.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/make-wheels: tools/make-wheels.py
    files:
      /srv/salt/requirements.txt: |
        listed==1.0
      /srv/salt/listed.sls: |
        listed:
          pip.installed: [requirements: salt://requirements.txt, no_index: true, find_links: /srv/wheels, bin_env: /srv/env]
      /srv/salt/removed.sls: |
        Mixed_Case: {pip.removed: [bin_env: /srv/env]}
      /srv/salt/stale.sls: |
        stale: {pip.installed: [upgrade: true, bin_env: /srv/env]}
      /etc/pip.conf: |
        [global]
        index-url = file:///srv/index
        disable-pip-version-check = true
      /srv/index/stale/index.html: <a href="../../wheels/stale-2.0-py3-none-any.whl">2.0</a>
    prepare:
      - make-wheels listed=1.0 Mixed_Case=1.0 stale={1.0,2.0}
      - /opt/saltstack/salt/bin/python -m venv /srv/env
      - /srv/env/bin/pip install --no-index /srv/wheels/*-1.0-*
checks:
  requirements_with_find_links:
    title: With find_links, pip.installed reports no change if its requirements are met
    steps:
      - run: salt-call --local state.apply listed --out=json | jq -c '.local[] | {result, changes}'
        timeout: 120
        expect: {json: {result: true, changes: {}}, exact: true}
  removed_by_own_name:
    title: pip.removed removes a library whose name has capitals and an underscore
    steps:
      - run: salt-call --local state.apply removed --out=json | jq '.local[].comment'; ls /srv/env/lib/*/site-packages
        timeout: 120
        expect: {contains: listed.py, lacks: mixed_case.py}
  upgrade_is_a_change:
    title: pip.installed with upgrade reports the newer version as a change
    steps:
      - run: salt-call --local state.apply stale --out=json >/tmp/stale.json; cat /srv/env/lib/*/site-packages/stale.py
        timeout: 120
        expect: {stdout: VERSION = '2.0'}
      - run: jq -c '.local[] | {result, changes}' /tmp/stale.json
        expect: {json: {result: true, changes: {stale==2.0: Installed}}}
