title: An orchestration takes no settings from /etc/salt/minion.d
issue: 64219
nodes:
  master:
    master:
      colour: from-master
    files:
      /etc/salt/minion.d/flavour.conf: |
        flavour: from-minion
      /srv/salt/show.sls: |
        step:
          test.nop:
            - name: {{ pillar['option'] }}-{{ salt['config.get'](pillar['option'], 'unset') }}
setup:
  - run: |
      salt-run state.orchestrate show pillar='{"option": "colour"}' --out=json
    expect:
      contains: colour-from-master
steps:
  - run: |
      salt-run state.orchestrate show pillar='{"option": "flavour"}' --out=json
    expect:
      contains: flavour-unset
