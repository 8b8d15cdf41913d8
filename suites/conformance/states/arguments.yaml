title: Slots and the global arguments act on any state at the moment when it runs
doc: ref/states/requisites.rst
defaults: package
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /srv/calls.sls: |
        run: {{ salt['state.apply']('slots,process,reload', sync_mods='all') | tojson }}
      /srv/pillar/top.sls: "base: {'*': [colour]}"
      /srv/pillar/colour.sls: 'colour: red'
      /srv/salt/_modules/edition.py: 'def get(): return "old"'
      /srv/salt/_modules/othercmd.py: 'def run(cmd): return "redirected"'
      /srv/salt/_states/probe.py: |
        inits = []

        def mod_init(low):
            inits.append(low["name"])
            return True

        def _report(name, comment):
            return {"name": name, "result": True, "changes": {}, "comment": comment}

        def call(name, function, args=(), **kwargs):
            return _report(name, __salt__[function](*args))

        def initialized(name):
            return _report(name, " ".join(inits))

        def crash(name):
            raise ValueError("a bug in the module")
      /srv/salt/slots.sls: |
        write: {cmd.run: [name: printf fresh >/work/value]}
        {% for id, slot in {
          'positional': 'test.echo(plain)', 'keyword': 'test.echo(text=named)', 'quoted': 'test.echo("two words")',
          'late': 'file.read(/work/value)', 'key': 'user.info(ann).name', 'nested': 'test.arg(colour=blue).kwargs.colour',
          'append': 'test.echo(/etc) ~ /app', 'key_append': 'user.info(root).home ~ /app', 'unknown': 'nothing.here()',
          'append_to_number': 'user.info(root).uid ~ /app',
        }.items() %}
        slot/{{ id }}:
          test.succeed_without_changes:
            - comment: '__slot__:salt:{{ slot }}'
        {% endfor %}
        slot/other_kind: {test.succeed_without_changes: [comment: '__slot__:runner:test.echo(a)']}
        slot_name:
          file.managed:
            - name: __slot__:salt:test.echo(/work/lines)
            - contents: ['__slot__:salt:test.echo(one)', two]
        slot_mapping:
          file.serialize:
            - name: /work/mapping
            - serializer: json
            - dataset: {key: '__slot__:salt:test.echo(value)'}
        slot_in_list_of_mappings:
          cmd.run:
            - name: echo $WORD >/work/env
            - env: [WORD: '__slot__:salt:test.echo(word)']
        slot_parallel: {test.succeed_without_changes: [comment: '__slot__:salt:test.echo(apart)', parallel: true]}
      /srv/salt/process.sls: |
        runas/given: {probe.call: [function: cmd.run, args: [id -un], runas: ann]}
        runas/next: {probe.call: [function: cmd.run, args: [id -un]]}
        umask/given: {probe.call: [function: file.touch, args: [/work/private], umask: '077']}
        umask/next: {probe.call: [function: file.touch, args: [/work/public]]}
        umask/invalid: {test.nop: [umask: wide]}
        init: probe.initialized
        provider/given: {probe.call: [function: cmd.run, args: [echo usual], provider: [cmd: othercmd]]}
        provider/next: {probe.call: [function: cmd.run, args: [echo usual]]}
        faulty/crash: probe.crash
        faulty/unknown_function: probe.nothing
        faulty/missing_argument: probe.call
        faulty/next: test.nop
        secret: {cmd.run: [name: cat /etc/word, no_log: true]}
      /etc/word: swordfish
      /srv/salt/reload.sls: |
        {% for kind, function, args, command in [
          ('modules', 'edition.get', [], 'sed -i s/old/newer/ /var/cache/salt/minion/extmods/modules/edition.py'),
          ('grains', 'grains.get', ['colour', 'none'], 'echo "colour: green" >/etc/salt/grains'),
          ('pillar', 'pillar.get', ['colour'], 'echo "colour: blue" >/srv/pillar/colour.sls'),
        ] %}
        {{ kind }}/start: {probe.call: [function: {{ function }}, args: {{ args | tojson }}]}
        {{ kind }}/edit: {cmd.run: [name: {{ command | tojson }}]}
        {{ kind }}/before: {probe.call: [function: {{ function }}, args: {{ args | tojson }}]}
        {{ kind }}/reload: {test.succeed_with_changes: [reload_{{ kind }}: true]}
        {{ kind }}/after: {probe.call: [function: {{ function }}, args: {{ args | tojson }}]}
        {% endfor %}
    prepare: [mkdir /work]
setup:
  - run: salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/calls.json
    timeout: 300
    expect: {exit: any}
checks:
  slots:
    title: A slot is replaced by what its function returns just before the state runs
    doc: topics/slots/index.rst
    steps:
      - run: result run 'states("slot/") | map_values(.comment)'
        expect: {json: {positional: plain, keyword: named, quoted: two words, late: fresh}}
      - run: result run states.slot_parallel.comment
        expect: {stdout: apart}
  slot_parsing:
    title: A slot can pick a key of the result and append text to a string
    doc: topics/slots/index.rst
    steps:
      - run: result run 'states("slot/") | map_values(.comment)'
        expect: {json: {key: ann, nested: blue, append: /etc/app, key_append: /root/app, append_to_number: 0}}
  slot_places:
    title: Slots work in the name, in lists and in mappings
    doc: topics/slots/index.rst
    steps:
      - run: cat /work/lines /work/env; jq -c . /work/mapping
        expect: {stdout: "one\ntwo\nword\n{\"key\":\"value\"}"}
  bad_slots:
    title: A slot that names no execution function stays as it is written
    doc: topics/slots/index.rst
    steps:
      - run: result run 'states("slot/") | map_values(.comment)'
        expect: {json: {unknown: '__slot__:salt:nothing.here()', other_kind: '__slot__:runner:test.echo(a)'}}
  runas:
    title: runas sets the user for the commands of one state
    steps:
      - run: result run 'states("runas/") | map_values(.comment)'
        expect: {json: {given: ann, next: root}}
  umask:
    title: umask holds for one state, and one that is no number fails it
    steps:
      - run: stat -c %a /work/private /work/public
        expect: {stdout: "600\n644"}
      - run: result run 'states["umask/invalid"] | .result, .comment'
        expect: {stdout: "false\nInvalid umask: wide"}
  provider:
    title: provider swaps an execution module for one state
    doc: ref/states/providers.rst
    steps:
      - run: result run 'states("provider/") | map_values(.comment)'
        expect: {json: {given: redirected, next: usual}}
  mod_init:
    title: A mod_init that returns True is called only for the first state of its module
    doc: ref/states/writing.rst
    steps:
      - run: result run states.init.comment
        expect: {stdout: runas/given}
  faulty_states:
    title: An exception, an unknown function or a missing argument fails that state alone
    doc: ref/states/writing.rst
    steps:
      - run: result run 'states("faulty/") | outcomes'
        expect: {json: {crash: failed, unknown_function: failed, missing_argument: failed, next: unchanged}}
      - run: result run 'states("faulty/")[].comment'
        expect: {contains: [a bug in the module, "State 'probe.nothing' was not found", Missing parameter function]}
  no_log:
    title: no_log keeps a state's changes out of its result
    doc: topics/releases/3008.0.md
    since: 3008.0
    steps:
      - run: result run states.secret
        expect: {json: {result: true}, lacks: swordfish}
  reload_modules:
    title: reload_modules gives later states the new code of a module
    steps:
      - run: result run 'states("modules/") | map_values(.comment)'
        expect: {json: {before: old, after: newer}}
  reload_grains:
    title: reload_grains gives later states the new grains
    steps:
      - run: result run 'states("grains/") | map_values(.comment)'
        expect: {json: {before: none, after: green}}
  reload_pillar:
    title: reload_pillar gives later states the new pillar
    steps:
      - run: result run 'states("pillar/") | map_values(.comment)'
        expect: {json: {before: red, after: blue}}
