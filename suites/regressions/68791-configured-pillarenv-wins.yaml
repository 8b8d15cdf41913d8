title: A pillarenv in the minion's config holds in a state run when pillarenv_from_saltenv is on too
issue: 68791
doc: ref/configuration/minion.rst
nodes:
  box:
    minion:
      pillarenv: staging
      pillarenv_from_saltenv: true
      pillar_roots:
        base: [/srv/pillar/base]
        staging: [/srv/pillar/staging]
    manual: [minion]
    files:
      /srv/pillar/base/top.sls: |
        base:
          '*': [app]
      /srv/pillar/base/app.sls: 'from_base: true'
      /srv/pillar/staging/top.sls: |
        staging:
          '*': [app]
      /srv/pillar/staging/app.sls: 'from_staging: true'
      /srv/salt/top.sls: |
        base:
          '*': [report]
      /srv/salt/report.sls: |
        /tmp/seen:
          file.managed:
            - contents: "pillarenv {{ opts.pillarenv }}, keys {{ pillar | sort | join(' ') }}"
setup:
  - run: salt-call --local state.apply
steps:
  - run: cat /tmp/seen
    expect:
      stdout: pillarenv staging, keys from_staging
