title: Pillar is decrypted where the config says, by a renderer that it allows
doc: topics/pillar/index.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        extension_modules: /srv/extensions
        decrypt_pillar_renderers: [backwards, capitals]
        decrypt_pillar_default: backwards
        decrypt_pillar_delimiter: '|'
        decrypt_pillar: ['vault|deep', 'vault|word', top, {named: capitals}, not_there, {refused: yaml}]
      /srv/extensions/renderers/backwards.py: |
        def render(data, *args, **kwargs):
            if isinstance(data, str):
                return data[::-1]
            for key in data:
                data[key] = render(data[key])
            return data
      /srv/extensions/renderers/capitals.py: |
        def render(data, *args, **kwargs):
            return data.upper()
      /srv/pillar/top.sls: |
        base:
          '*': [app]
      /srv/pillar/app.sls: |
        vault: {deep: {key: terces}, word: drow, beside: plain}
        top: pot
        named: loud
        refused: '[1]'
      /srv/calls.sls: |
        raw: {{ salt.pillar.raw() | tojson }}
        pillar_enc:
        {%- for name in 'items', 'data' %}
          - {{ salt['pillar.' ~ name](pillar={'given': 'nevig'}, pillar_enc='backwards')['given'] | tojson }}
        {%- endfor %}
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
checks:
  nested:
    title: The paths in decrypt_pillar are decrypted by the default renderer, and what is beside them is not
    steps:
      - run: jq .local.raw.vault /tmp/calls.json
        expect: {json: {deep: {key: secret}, word: word, beside: plain}, exact: true}
  top_level:
    title: A text at the top of the pillar is decrypted
    steps:
      - run: jq .local.raw.top /tmp/calls.json
        expect: {json: top}
  named_renderer:
    title: An entry of decrypt_pillar may name its own renderer
    steps:
      - run: jq .local.raw.named /tmp/calls.json
        expect: {json: LOUD}
  refused:
    title: A renderer that decrypt_pillar_renderers lacks is not run, and that is the only error
    doc: ref/configuration/master.rst
    steps:
      - run: jq .local.raw.refused /tmp/calls.json
        expect: {json: "[1]"}
      - run: jq '.local.raw._errors | map(contains("refused"))' /tmp/calls.json
        expect: {json: [true]}
  pillar_enc:
    title: pillar_enc decrypts the pillar that is given to pillar.items or pillar.data
    doc: ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: jq .local.pillar_enc /tmp/calls.json
        expect: {json: [given, given]}
