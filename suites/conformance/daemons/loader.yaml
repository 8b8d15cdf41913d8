title: The loader finds custom modules, and names, hides and equips their functions
doc: ref/modules/index.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/minion: |
        file_client: local
        grains: {role: front}
        cheese.kind: brie
        module_dirs: [/srv/modules]
        states_dirs: [/srv/states]
        grains_dirs: [/srv/grains]
        render_dirs: [/srv/renderers]
        returner_dirs: [/srv/returners]
        utils_dirs: [/srv/utils]
        disable_modules: [unwanted, timezone]
        disable_returners: [rawfile_json]
        providers: {service: own_service}
        enable_zip_modules: true
      /conf/few/minion: "{whitelist_modules: [cmdmod, test, config, sysmod]}"
      /srv/pillar/top.sls: "base: {'*': [data]}"
      /srv/pillar/data.sls: "port: 80"
      /srv/modules/cheese.py: |
        import os

        from salt.utils.decorators import depends

        __func_alias__ = {"list_": "list"}
        __outputter__ = {"text": "txt"}
        SEEN = {}

        def __init__(opts):
            SEEN["kind"] = opts["cheese.kind"]

        def dunders():
            """Tells what a module is given."""
            __context__["cheese"] = __context__.get("cheese", 0) + 1
            return {
                "init": SEEN.get("kind"), "opts": __opts__["cheese.kind"], "grains": __grains__["role"],
                "pillar": __pillar__["port"], "salt": __salt__["test.echo"]("called"), "calls": __context__["cheese"],
            }

        def list_():
            return "aliased"

        def text():
            return "plain"

        def _private():
            return "replaced"

        @depends("os")
        def with_library(): pass

        @depends("no_such_library")
        def without_library(): pass

        @depends(False)
        def switched_off(): pass

        @depends("no_such_library", fallback_function=_private)
        def fallback():
            return "original"
      /srv/modules/by_string.py: |
        __virtualname__ = "renamed"
        def __virtual__(): return __virtualname__ if __grains__["role"] == "front" else False
        def ping(): return True
      /srv/modules/by_true.py: |
        def __virtual__(): return True
        def ping(): return True
      /srv/modules/by_false.py: |
        def __virtual__(): return False
        def ping(): return True
      /srv/modules/with_reason.py: |
        def __virtual__(): return False, "the enzymes are missing"
        def ping(): return True
      /srv/modules/broken.py: |
        def ping(): return True
        import no_such_library
      /srv/modules/unwanted.py: "def ping(): return True"
      /srv/modules/package/__init__.py: "def ping(): return True"
      /srv/modules/hashutil.py: "def own(): return True"
      /srv/modules/own_service.py: "def status(name): return 'own ' + name"
      /srv/states/own.py: |
        def done(name, size):
            return {"name": name, "result": True, "changes": {"size": size}, "comment": __salt__["cheese.list"]()}
      /srv/grains/own.py: "def grain(): return {'own': 'from a module'}"
      /srv/renderers/shout.py: "def render(data, *args, **kwargs): return data.read().strip().upper()"
      /srv/returners/own.py: "def returner(ret): open('/tmp/returned', 'w').write(ret['fun'])"
      /srv/utils/own_util.py: "WORD = 'shared'"
      /srv/modules/uses_util.py: |
        import own_util
        def word(): return own_util.WORD
      /srv/calls.sls: |
        {% macro has() %}{{ varargs | select('in', salt) | list | tojson }}{% endmacro %}
        dunders: {{ [salt.cheese.dunders(), salt.cheese.dunders()] | tojson }}
        functions: {{ salt.sys.list_functions('cheese') | tojson }}
        alias: {{ salt['cheese.list']() }}
        fallback: {{ salt.cheese.fallback() }}
        doc: {{ salt.sys.doc('cheese.dunders') | tojson }}
        virtual: {{ has('renamed.ping', 'by_string.ping', 'by_true.ping', 'by_false.ping', 'with_reason.ping', 'broken.ping') }}
        package: {{ has('package.ping') }}
        override: {{ has('hashutil.own', 'hashutil.md5_digest') }}
        disabled: {{ has('unwanted.ping', 'timezone.get_zone', 'test.ping') }}
        returners: {{ salt.sys.list_returners('own', 'rawfile_json', 'local') | tojson }}
        provider: {{ salt['service.status']('web') }}
        state: {{ salt.state.single('own.done', 'thing', size=3).values() | first | tojson }}
        grain: {{ grains.own }}
        renderer: {{ salt.slsutil.renderer(string='hello', default_renderer='shout') }}
        util: {{ salt.uses_util.word() }}
    prepare:
      - cd /tmp && cp -r /srv/modules/package zipped && python3 -m zipfile -c /srv/modules/zipped.zip zipped
setup:
  - run: salt-call slsutil.renderer /srv/calls.sls --return own --out=json | jq .local >/tmp/calls.json
    timeout: 200
    expect: {exit: any}
checks:
  dunders:
    title: A module gets the config, grains, pillar and other modules, and its __init__ runs first
    steps:
      - run: jq '.dunders[0]' /tmp/calls.json
        expect: {json: {init: brie, opts: brie, grains: front, pillar: 80, salt: called}}
  context:
    title: __context__ lasts from one call to the next
    doc: topics/development/modules/developing.rst
    steps:
      - {run: jq '.dunders | map(.calls)' /tmp/calls.json, expect: {json: [1, 2]}}
  hidden_functions:
    title: A function is left out if its name begins with an underscore, or what it depends on is missing
    steps:
      - run: jq '.functions - ["cheese.depends"]' /tmp/calls.json
        expect: {json: [cheese.dunders, cheese.fallback, cheese.list, cheese.text, cheese.with_library]}
  alias:
    title: __func_alias__ gives a function another name
    steps:
      - {run: jq .alias /tmp/calls.json, expect: {json: aliased}}
  fallback:
    title: A fallback function stands in for one whose dependency is missing
    steps:
      - {run: jq .fallback /tmp/calls.json, expect: {json: replaced}}
  docstring:
    title: sys.doc shows a function's docstring
    steps:
      - {run: jq .doc /tmp/calls.json, expect: {json: {cheese.dunders: Tells what a module is given.}}}
  virtual:
    title: __virtual__ renames, keeps or drops a module, and one that cannot be imported is left out
    steps:
      - {run: jq .virtual /tmp/calls.json, expect: {json: [renamed.ping, by_true.ping]}}
  virtual_reason:
    title: A call to a module that declined to load fails with the module's reason
    steps:
      - {run: salt-call with_reason.ping, expect: {exit: nonzero, contains: the enzymes are missing}}
  package:
    title: A module may be a folder
    steps:
      - {run: jq .package /tmp/calls.json, expect: {json: [package.ping]}}
  zip_archive:
    title: With enable_zip_modules, a module may be a zip archive
    steps:
      - {run: salt-call zipped.ping --out=json, expect: {json: {local: true}}}
  override:
    title: A custom module with the file name of a stock module replaces it
    steps:
      - {run: jq .override /tmp/calls.json, expect: {json: [hashutil.own]}}
  outputter:
    title: __outputter__ picks how a function's result is printed
    steps:
      - {run: salt-call cheese.text, expect: {stdout: "local: plain"}}
  disable:
    title: disable_modules and disable_returners remove what they name
    doc: &config ref/configuration/minion.rst
    steps:
      - {run: "jq '[.disabled, .returners]' /tmp/calls.json", expect: {json: [[test.ping], [local, own]]}}
  whitelist_modules:
    title: With whitelist_modules, a module that is not listed cannot be called
    doc: *config
    steps:
      - {run: salt-call --local -c /conf/few test.echo listed --out=json, expect: {json: {local: listed}}}
      - {run: salt-call --local -c /conf/few file.touch /tmp/unlisted, expect: {exit: nonzero, contains: not available}}
  providers:
    title: providers says which module serves a virtual name
    doc: *config
    steps:
      - {run: jq .provider /tmp/calls.json, expect: {json: own web}}
  other_kinds:
    title: States, grains, renderers, utilities and returners are found in the folders that the config names
    doc: *config
    steps:
      - run: cat /tmp/calls.json
        expect: {json: {state: {name: thing, changes: {size: 3}, comment: aliased}, grain: from a module, renderer: HELLO, util: shared}}
      - {run: cat /tmp/returned, expect: {stdout: slsutil.renderer}}
