title: A minion with no master keeps a mine of its own
doc: ref/modules/all/salt.modules.mine.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        id: web
        mine_functions:
          test.echo: [configured]
      /srv/calls.sls: |
        {% set get = salt['mine.get'] %}
        {% do salt['mine.update']() %}
        {% do salt.mine.send('sent', 'text', mine_function='test.echo') %}
        stored: {{ get('web', 'test.echo,sent') | tojson }}
        target: {{ [get('kernel:Linux', 'sent', tgt_type='grain'), get('db', 'sent')] | tojson }}
        {% do salt.mine.delete('sent') %}
        delete: {{ [get('*', 'sent'), get('*', 'test.echo')] | tojson }}
        {% do salt.mine.flush() %}
        flush: {{ get('*', 'test.echo') | tojson }}
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
checks:
  stored:
    title: mine.update and mine.send store results side by side
    steps:
      - run: jq .local.stored /tmp/calls.json
        expect: {json: {test.echo: {web: configured}, sent: {web: text}}, exact: true}
  target:
    title: mine.get gives the data only if the target describes the minion
    steps:
      - run: jq .local.target /tmp/calls.json
        expect: {json: [{web: text}, {}], exact: true}
  delete:
    title: mine.delete removes one entry
    steps:
      - run: jq .local.delete /tmp/calls.json
        expect: {json: [{}, {web: configured}], exact: true}
  flush:
    title: mine.flush removes the rest
    steps:
      - run: jq .local.flush /tmp/calls.json
        expect: {json: {}, exact: true}
