title: Each sync function of the saltutil module, state and runner handles its own kind of module, with all of its arguments
doc: ref/modules/all/salt.modules.saltutil.rst
defaults: package
nodes:
  box:
    minion:
      master_type: disable
      file_client: local
      file_roots: {base: [/srv/base], dev: [/srv/dev], qa: [/srv/qa]}
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    prepare:
      - |
        for kind in beacons clouds engines executors grains log_handlers matchers modules output pillar proxy renderers resources \
            returners runners sdb serializers states thorium tops utils wheel wrapper cache fileserver roster queues tokens; do
          mkdir -p /srv/{base,dev,qa}/_$kind
          touch /srv/base/_$kind/{plain,spare}.py /srv/dev/_$kind/{one,banned,unlisted}.py /srv/qa/_$kind/two.py
        done
    files:
      /etc/salt/master: "file_roots: {base: [/srv/base], dev: [/srv/dev], qa: [/srv/qa]}"
      /srv/prelude.py: |
        import os, shutil
        from pathlib import Path
        import salt.client, salt.config, salt.loader, salt.utils.event

        caller = salt.client.Caller()
        call = caller.cmd
        runners = salt.loader.runner(salt.config.master_config("/etc/salt/master"))
        minion, master = (Path("/var/cache/salt", role, "extmods") for role in ("minion", "master"))
        folders = {"proxymodules": "proxy", "outputters": "output", "eauth_tokens": "tokens"}
        chosen = {"saltenv": "dev,qa", "extmod_whitelist": "one,two,banned", "extmod_blacklist": "banned"}
        kinds = """beacons clouds engines executors grains log_handlers matchers modules output outputters pillar proxymodules
            renderers returners sdb serializers states thorium utils""".split()
        master_kinds = """cache clouds eauth_tokens engines executors fileserver grains modules output pillar proxymodules queues
            renderers returners roster runners sdb serializers states thorium tops utils wheel""".split()
        by_kind = {"saltenv": "dev,qa", **{key: {folder.name[1:]: chosen[key].split(",") for folder in Path("/srv/dev").iterdir()}
                                          for key in ("extmod_whitelist", "extmod_blacklist")}}

        def empty(root): shutil.rmtree(root, ignore_errors=True)
        def held(root): return sorted(".".join(path.relative_to(root).with_suffix("").parts) for path in root.glob("*/*.py"))
        def quietly(kind): return {} if kind == "sdb" else {"refresh": False}
        def apply(kind, test=False, **options):
            [answer] = call("state.single", "saltutil.sync_" + kind, "sync", test=test, **options).values()
            return answer
        def module(kind, **options): return call("saltutil.sync_" + kind, **quietly(kind), **options)
        def runner(kind, **options): return runners["saltutil.sync_" + kind](**options)
        def state(kind, **options):
            answer = apply(kind, **quietly(kind), **options)
            return answer["changes"].get(kind, []) if answer["result"] is True else [answer["comment"]]
        def wrong(sync, kinds, names, **options):
            """Syncs each kind into an empty cache. Gives those for which the report or the cache has other modules than these."""
            root, found = master if sync is runner else minion, {}
            for kind in kinds:
                empty(root)
                got = [sorted(sync(kind, **options)), held(root)]
                if got != [[f"{folders.get(kind, kind)}.{name}" for name in names]] * 2:
                    found[kind] = got
            return found
        def signals(function, **options):
            """Gives what a call tells the running minion to refresh."""
            with salt.utils.event.get_event("minion", opts=caller.opts) as bus:
                # A busy minion may take a while to add the listener, and to pass on what is fired.
                while not (call("event.fire", {}, "hello") and bus.get_event(wait=2, tag="hello")):
                    pass
                call("saltutil." + function, **options)
                tags = []
                for _ in range(2):
                    call("event.fire", {}, "end_refresh")
                    while (tag := bus.get_event(wait=30, tag="*_refresh", match_type="fnmatch", full=True)["tag"]) != "end_refresh":
                        tags.append(tag.removesuffix("_refresh"))
                return tags
setup:
  - run: py 0
checks:
  module_default:
    title: With no arguments and no top file, each function syncs its kind from base, and nothing else
    steps:
      - run: |
          py 'wrong(module, kinds, ["plain", "spare"])'
        expect: {json: {}, exact: true}
  module_arguments:
    title: Each function heeds saltenv, extmod_whitelist and extmod_blacklist
    steps:
      - run: |
          py 'wrong(module, kinds, ["one", "two"], **chosen)'
        expect: {json: {}, exact: true}
  state_arguments:
    title: Each state passes its arguments on, and reports the synced modules as its changes
    doc: ref/states/all/salt.states.saltutil.rst
    steps:
      - run: |
          py 'wrong(state, kinds, ["plain"], extmod_blacklist="spare")'
        expect: {json: {}, exact: true}
  tops_and_wrapper:
    title: The functions and states for master tops and wrappers sync those on a masterless minion
    since: 3007.0
    steps:
      - run: |
          py '[wrong(module, ["tops", "wrapper"], ["one", "two"], **chosen), wrong(runner, ["wrapper"], ["one", "two"], **chosen),
               wrong(state, ["tops", "wrapper"], ["plain"], extmod_whitelist="plain")]'
        expect: {json: [{}, {}, {}], exact: true}
  resources:
    title: The function and the state for resources sync those
    since: 3008.0
    steps:
      - run: |
          py '[wrong(module, ["resources"], ["one", "two"], **chosen), wrong(state, ["resources"], ["plain"], extmod_whitelist="plain")]'
        expect: {json: [{}, {}], exact: true}
  runner_default:
    title: With no arguments, each runner syncs its kind from base to the master
    doc: ref/runners/all/salt.runners.saltutil.rst
    steps:
      - run: |
          py 'wrong(runner, master_kinds, ["plain", "spare"])'
        expect: {json: {}, exact: true}
  runner_arguments:
    title: Each runner heeds saltenv, extmod_whitelist and extmod_blacklist
    doc: ref/runners/all/salt.runners.saltutil.rst
    steps:
      - run: |
          py 'wrong(runner, master_kinds, ["one", "two"], **chosen)'
        expect: {json: {}, exact: true}
  all_arguments:
    title: sync_all applies saltenv and both lists to every kind
    steps:
      - run: |
          py '
            empty(minion)
            report = module("all", **by_kind)
            [{kind: names for kind, names in report.items() if sorted(names) != [folders.get(kind, kind) + end for end in (".one", ".two")]},
             sorted(set(kinds) - set(report) - {"outputters"}), held(minion) == sorted(sum(report.values(), []))]'
        expect: {json: [{}, [], true], exact: true}
  runner_all_arguments:
    title: The runner sync_all applies saltenv and both lists to every kind
    doc: ref/runners/all/salt.runners.saltutil.rst
    steps:
      - run: |
          py '
            empty(master)
            report = runner("all", **by_kind)
            [{kind: names for kind, names in report.items() if sorted(names) != [folders.get(kind, kind) + end for end in (".one", ".two")]},
             sorted(set(master_kinds) - set(report) - {"eauth_tokens"}), "tokens" in report, held(master) == sorted(sum(report.values(), []))]'
        expect: {json: [{}, [], true, true], exact: true}
  state_all:
    title: The state sync_all reports only the kinds that changed, and nothing the second time
    doc: ref/states/all/salt.states.saltutil.rst
    steps:
      - run: |
          py '
            module("all")
            empty(minion / "states")
            [[answer["result"], answer["changes"]] for answer in (apply("all", refresh=False), apply("all", refresh=False))]'
        expect: {json: [[true, {states: [states.plain, states.spare]}], [true, {}]], exact: true}
  state_all_dry:
    title: A dry run of the state sync_all syncs nothing
    doc: ref/states/all/salt.states.saltutil.rst
    steps:
      - run: |
          py '
            empty(minion)
            [apply("all", test=True)["result"], held(minion)]'
        expect: {json: [null, []], exact: true}
  state_again:
    title: A state with nothing to sync succeeds with no changes
    doc: ref/states/all/salt.states.saltutil.rst
    steps:
      - run: |
          py '
            module("states")
            answer = apply("states", refresh=False)
            [answer["result"], answer["changes"]]'
        expect: {json: [true, {}], exact: true}
  state_fails:
    title: A state fails if the function does not take its arguments
    doc: ref/states/all/salt.states.saltutil.rst
    steps:
      - run: |
          py '[apply(kind, colour="red")["result"] for kind in ("modules", "all")]'
        expect: {json: [false, false], exact: true}
  changed_file:
    title: A module whose source has changed is synced again
    steps:
      - run: |
          py '
            module("utils")
            Path("/srv/base/_utils/plain.py").write_text("new = 1")
            [module("utils"), (minion / "utils/plain.py").read_text()]'
        expect: {json: [[utils.plain], new = 1], exact: true}
  refresh_modules:
    title: By default a sync tells the minion to refresh its modules, even if nothing is new
    steps:
      - run: |
          py '
            names = "clouds executors log_handlers modules output renderers returners serializers states utils"
            [kind for kind in names.split() if [module(kind), signals("sync_" + kind)][1] != ["module"]]'
        expect: {json: [], exact: true}
  refresh_others:
    title: By default sync_beacons refreshes the beacons, and sync_grains, sync_pillar and sync_all refresh pillar
    steps:
      - run: |
          py '[signals("sync_" + kind) for kind in ("beacons", "grains", "pillar", "all")]'
        expect: {json: [[beacons], [pillar], [pillar], [pillar]], exact: true}
  refresh_off:
    title: With refresh off, no sync tells the minion anything
    steps:
      - run: |
          py '[kind for kind in kinds + ["all"] if signals("sync_" + kind, **quietly(kind))]'
        expect: {json: [], exact: true}
  refresh_resources:
    title: sync_resources has the minion look for its resources again, unless refresh is off
    since: 3008.0
    steps:
      - run: |
          py '[signals("sync_resources"), signals("sync_resources", refresh=False)]'
        expect: {json: [[resource], []], exact: true}
  refresh_functions:
    title: Each refresh function signals its own part of the minion
    steps:
      - run: |
          py '[signals(name) for name in ("refresh_beacons", "refresh_matchers", "refresh_modules", "refresh_pillar", "pillar_refresh")]'
        expect: {json: [[beacons], [matchers], [module], [pillar], [pillar]], exact: true}
  refresh_grains:
    title: refresh_grains refreshes pillar too, and with refresh_pillar off only the modules
    steps:
      - run: |
          py '[signals("refresh_grains"), signals("refresh_grains", refresh_pillar=False)]'
        expect: {json: [[pillar], [module]], exact: true}
  refresh_asked:
    title: With refresh, a sync of engines, matchers, proxy modules or Thorium modules refreshes the modules
    steps:
      - run: |
          py '[signals("sync_" + kind, refresh=True) for kind in ("engines", "matchers", "proxymodules", "thorium")]'
        expect: {json: [[module], [module], [module], [module]], exact: true}
  refresh_by_default:
    title: A sync of engines, matchers, proxy modules or Thorium modules also refreshes by default
    steps:
      - run: |
          py '[signals("sync_" + kind) for kind in ("engines", "matchers", "proxymodules", "thorium")]'
        expect: {json: [[module], [module], [module], [module]], exact: true}
  state_saltenv:
    title: A state syncs from the environment in its saltenv
    doc: ref/states/all/salt.states.saltutil.rst
    steps:
      - run: |
          py '
            empty(minion)
            call("state.high", {"sync": {"saltutil": ["sync_modules", {"saltenv": "qa"}, {"refresh": False}]}}, test=False)
            held(minion)'
        expect: {json: [modules.two], exact: true}
