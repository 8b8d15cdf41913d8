title: The pip states install and remove what their arguments say, in a virtual environment
doc: ref/states/all/salt.states.pip_state.rst
defaults: package
nodes:
  box:
    folders:
      /usr/local/bin/make-wheels: tools/make-wheels.py
      /usr/local/bin/outcomes: tools/outcomes.sh
      /usr/local/bin/rehearse: tools/rehearse.sh
    files:
      /etc/pip.conf: |
        [global]
        index-url = file:///srv/index
        disable-pip-version-check = true
      /usr/local/bin/imported:
        mode: 0755
        content: |
          #!/srv/env/bin/python
          """Usage: imported NAME... Tells which version of each module the environment imports."""
          import importlib.util, json, sys
          print(json.dumps({name: importlib.util.find_spec(name) and __import__(name).VERSION for name in sys.argv[1:]}))
      /srv/salt/requirements.txt: |
        listed==1.0
      /srv/salt/libraries.sls: |
        several:
          pip.installed:
            - pkgs: [newest, pinned==1.0, 'bounded >= 1.0, < 2.0', downgraded==1.0, content]
            - bin_env: /srv/env
        stale: {pip.installed: [upgrade: true, no_deps: true, bin_env: /srv/env]}
        from_file: {pip.installed: [requirements: salt://requirements.txt, bin_env: /srv/env]}
        doomed: {pip.removed: [bin_env: /srv/env]}
    prepare:
      - |
        set -e
        make-wheels newest={1.0,2.0=helper} {pinned,bounded,downgraded,content,listed}={1.0,1.5,2.0} stale={1.0,2.0=garnish} \
          {helper,garnish,doomed}=1.0
        cd /srv/wheels
        for wheel in *; do
          mkdir -p /srv/index/${wheel%%-*}
          echo "<a href='../../wheels/$wheel'>$wheel</a>" >>/srv/index/${wheel%%-*}/index.html
        done
        /opt/saltstack/salt/bin/python -m venv /srv/env
        /srv/env/bin/pip install downgraded==2.0 {content,stale,doomed}==1.0
setup:
  - run: rehearse libraries 'ls /srv/env/lib/*/site-packages'
    timeout: 500
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run announces its work and does none of it, and a second run finds nothing to do
    steps:
      - run: diff /tmp/before.txt /tmp/after-dry.txt && outcomes several from_file doomed
        expect: {json_at: {'*': pending changed unchanged}}
  installed:
    title: pip.installed brings the newest version of a library, with what that depends on
    steps:
      - {run: imported newest helper, expect: {json: {newest: "2.0", helper: "1.0"}}}
  versions:
    title: pip.installed takes the version that is named or the newest in a range, also if that is a step down
    steps:
      - {run: imported pinned bounded downgraded, expect: {json: {pinned: "1.0", bounded: "1.5", downgraded: "1.0"}}}
  upgrade:
    title: A library that is installed gets a newer version with upgrade, and only then
    steps:
      - {run: imported stale content, expect: {json: {stale: "2.0", content: "1.0"}}}
  no_deps:
    title: With no_deps, a library comes without what it depends on
    steps:
      - {run: imported stale garnish, expect: {json: {stale: "2.0", garnish: null}}}
  requirements:
    title: With requirements, pip.installed installs what a file from the file server lists
    steps:
      - {run: imported listed, expect: {json: {listed: "1.0"}}}
  removed:
    title: pip.removed removes a library
    steps:
      - {run: imported doomed, expect: {json: {doomed: null}}}
  unavailable:
    title: pip.installed fails for a version that the index lacks, and keeps the one that is there
    steps:
      - run: salt-call --local state.single pip.installed content==9.0 bin_env=/srv/env --out=json | jq '.local[]'
        timeout: 120
        expect: {json: {result: false}, contains: No matching distribution}
      - {run: imported content, expect: {json: {content: "1.0"}}}
