# A salt-assay scenario. It runs as it is: salt-assay run THIS_FILE --salt 3006.x,latest
# Write what Salt should do, not what it does: a release with the bug then gives "fail".
# `salt-assay schema` prints a JSON Schema that gives your editor completion.
title: A state writes a pillar value to a file
# issue: 68115                    # the report's number in Salt's tracker

nodes:                            # one container each; the key is its host name
  master:
    master: {}                    # a daemon to run here, and its config
    files:
      /srv/pillar/top.sls: |
        base:
          '*': [app]
      /srv/pillar/app.sls: |
        colour: green
      /srv/salt/app.sls: |
        /tmp/colour:
          file.managed:
            - contents_pillar: colour
  web:
    minion: {}                    # its id is "web", and its key is accepted

setup:                            # controls: if one fails, the verdict is "error"
  - run: salt web test.ping --out=json
    expect:
      json: {web: true}

steps:                            # checks: the first that fails gives "fail"
  - run: salt web state.apply app --out=json
    expect:
      json_at:
        web:*:result: true
  - node: web                     # without it, a command runs on the first node
    run: cat /tmp/colour
    expect:
      stdout: green
