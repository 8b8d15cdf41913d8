title: Pillar keeps its promises where features meet
doc: topics/pillar/index.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        file_roots: {base: [/srv/salt], dev: [/srv/salt]}
        pillar_roots: {base: [/srv/pillar], dev: [/srv/dev]}
        pillar_merge_lists: true
        pillarenv: base
      /etc/salt/follow/minion: '{include: /etc/salt/minion, pillarenv_from_saltenv: true}'
      /srv/pillar/top.sls: |
        base:
          '*': [one, two, mail]
      /srv/pillar/one.sls: '{ports: [1, 2], from: base, only_base: 1}'
      /srv/pillar/two.sls: |
        ports: [2, 3]
        derived: {{ pillar.get('given', 'nothing') }}
      /srv/pillar/mail/init.sls: 'include: [.secrets]'
      /srv/pillar/mail/secrets.sls: 'secrets: {mail: 1}'
      /srv/pillar/secrets.sls: 'secrets: {for_nobody: 1}'
      /srv/dev/top.sls: |
        dev:
          '*': [app]
      /srv/dev/app.sls: 'from: dev'
      /srv/salt/show.sls: |
        show:
          test.nop:
            - name: {{ pillar['from'] }}
checks:
  pillarenv_in_config:
    title: A pillarenv in the config wins over pillarenv_from_saltenv
    steps:
      - run: salt-call --local -c /etc/salt/follow state.apply show saltenv=dev --out=json
        expect: {json_at: {"local:*:name": base}}
  duplicates:
    title: pillar_merge_lists keeps a member that both lists have twice
    steps:
      - run: salt-call --local pillar.raw ports --out=json | jq -c .local
        expect: {json: [1, 2, 2, 3]}
  relative_include:
    title: A relative include does not bring in a file of that name at the root
    doc: ref/states/include.rst
    steps:
      - run: salt-call --local pillar.raw secrets --out=json | jq -c .local
        expect: {json: {mail: 1}, exact: true}
  masterless_pillarenv:
    title: With no master too, a pillarenv argument gives that environment alone
    steps:
      - run: salt-call --local pillar.items pillarenv=dev --out=json | jq -c '.local | keys'
        expect: {json: [from]}
  override_in_templates:
    title: Pillar that is given to pillar.items is there for the pillar's templates
    doc: ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: |
          salt-call --local pillar.obfuscate pillar='{given: 1}' --out=json | jq .local.derived
        expect: {json: <int>}
