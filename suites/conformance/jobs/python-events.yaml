title: Python programs listen to and fire on a minion's bus, and states add beacons to it
doc: topics/event/events.rst
defaults: package
nodes:
  box:
    minion: {master_type: disable, file_client: local, max_event_size: 200000, beacons_dirs: [/srv/beacons]}
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    files:
      # This stands in for Salt's own, which needs pyinotify.
      /srv/beacons/inotify.py: |
        def validate(config): return True, "valid"
        def beacon(config): return []
      /srv/prelude.py: |
        import itertools, time
        import salt.client, salt.config, salt.utils.event

        opts = salt.config.minion_config("/etc/salt/minion")
        call = salt.client.Caller().cmd
        sender = salt.utils.event.get_event("minion", opts=opts, listen=False)

        def listen(**options):
            """Gives a listener that is known to get what is fired from now on."""
            bus = salt.utils.event.get_event("minion", opts={**opts, **options})
            while not (sender.fire_event({}, "hello") and bus.get_event(wait=1, tag="hello")):
                pass
            return bus
        def fire(*tags):
            for tag in tags:
                sender.fire_event({"sent": tag}, tag)
        def first(tags, default={}, **filter):
            with listen(**default) as bus:
                fire(*tags)
                return bus.get_event(wait=20, **filter)["sent"]
        def refusal(data, tag):
            try:
                sender.fire_event(data, tag)
            except Exception as error:
                return type(error).__name__
        def watched(function, name, **options):
            """Applies a file state. Gives the results, and the beacons that then watch its path."""
            results = call("state.high", {name: {"file": [function] + [{key: value} for key, value in options.items()]}})
            beacons = [{key: value for item in items for key, value in item.items()} for items in call("beacons.list", return_yaml=False).values()]
            return [[each["result"] for each in results.values()], [each["beacon_module"] for each in beacons if name in each.get("files", {})]]
setup:
  - run: py 0
checks:
  prefix:
    title: By default a tag picks the events that begin with it
    steps:
      - run: |
          py 'first(["x/app/1", "ap", "app/2"], tag="app")'
        expect: {json: app/2, exact: true}
  endswith:
    title: The match type endswith picks the events that end with the tag
    steps:
      - run: |
          py 'first(["done/1", "a/done/2", "b/done"], tag="done", match_type="endswith")'
        expect: {json: b/done, exact: true}
  find:
    title: The match type find picks the events that have the tag anywhere, also at the start
    steps:
      - run: |
          py '[first(["other", tag], tag="mid", match_type="find") for tag in ("a/mid/b", "mid/b")]'
        expect: {json: [a/mid/b, mid/b], exact: true}
  regex:
    title: The match type regex matches from the start of the tag, and need not reach its end
    steps:
      - run: |
          py 'first(["x/app/12", "app/x", "app/34/more"], tag="app/[0-9]+", match_type="regex")'
        expect: {json: app/34/more, exact: true}
  fnmatch:
    title: The match type fnmatch takes a glob for the whole tag
    steps:
      - run: |
          py 'first(["app/1/ret/more", "x/app/2/ret", "app/3/ret"], tag="app/*/ret", match_type="fnmatch")'
        expect: {json: app/3/ret, exact: true}
  event_match_type:
    title: event_match_type sets the default match type, and match_type wins over it
    steps:
      - run: |
          py '[first(["a/1", "2/a", "a/3"], {"event_match_type": "endswith"}, tag="a", **given) for given in ({}, {"match_type": "startswith"})]'
        expect: {json: [2/a, a/1], exact: true}
  full:
    title: With full, get_event gives the whole tag beside the data, which has a time stamp
    steps:
      - run: |
          py '
            with listen() as bus:
                fire("app/a/tag/of/more/than/twenty/characters")
                event = bus.get_event(wait=20, tag="app", full=True)
            [event["tag"], event["data"]["sent"] == event["tag"], "_stamp" in event["data"]]'
        expect: {json: [app/a/tag/of/more/than/twenty/characters, true, true], exact: true}
  wait:
    title: get_event gives nothing after waiting as long as wait says, or five seconds by default
    steps:
      - run: |
          py '
            def waited(**options):
                start = time.monotonic()
                return bus.get_event(tag="never", **options), time.monotonic() - start
            with listen() as bus:
                (one, short), (two, long) = waited(wait=1), waited()
            [one, two, 0.9 < short < 4.5, 4.9 < long < 9]'
        expect: {json: [null, null, true, true], exact: true}
  no_block:
    title: With no_block, get_event does not wait for an event, and gives one that has come
    steps:
      - run: |
          py '
            with listen() as bus:
                start = time.monotonic()
                nothing = bus.get_event(wait=30, tag="app", no_block=True)
                quick = time.monotonic() - start < 15
                fire("app/1")
                while not (data := bus.get_event(tag="app", no_block=True)):
                    time.sleep(0.05)
            [nothing, quick, data["sent"]]'
        expect: {json: [null, true, app/1], exact: true}
  discarded:
    title: An event that get_event passes over is lost without a subscription
    steps:
      - run: |
          py '
            with listen() as bus:
                fire("a/1", "b/1", "a/2")
                got = [bus.get_event(wait=20, tag=tag)["sent"] for tag in "ba"]
            got'
        expect: {json: [b/1, a/2], exact: true}
  subscribe:
    title: Events with a subscription are kept, and each is given one time, in order
    steps:
      - run: |
          py '
            with listen() as bus:
                bus.subscribe("a"), bus.subscribe("*/kept", "fnmatch")
                fire("a/1", "c/lost", "c/kept", "a/2", "b/1", "a/3")
                got = [bus.get_event(wait=20, tag=tag)["sent"] for tag in "baaca"]
            got'
        expect: {json: [b/1, a/1, a/2, c/kept, a/3], exact: true}
  unsubscribe:
    title: unsubscribe drops the kept events of that tag, and no others
    steps:
      - run: |
          py '
            with listen() as bus:
                bus.subscribe("a"), bus.subscribe("c")
                fire("a/1", "c/1", "b/1", "a/2")
                bus.get_event(wait=20, tag="b")
                bus.unsubscribe("a")
                got = [bus.get_event(wait=20, tag=tag)["sent"] for tag in "ac"]
            got'
        expect: {json: [a/2, c/1], exact: true}
  iter_events:
    title: iter_events yields the matching events in order, and takes match_type and full
    steps:
      - run: |
          py '
            with listen() as bus:
                fire("custom/1", "other", "custom/2", "other", "app/3")
                got = [data["sent"] for data in itertools.islice(bus.iter_events(match_type="regex", tag="cust.m/.*"), 2)]
                got.append(next(bus.iter_events(tag="app", full=True))["tag"])
            got'
        expect: {json: [custom/1, custom/2, app/3], exact: true}
  raw:
    title: get_event_block and get_event_noblock give the next event with its tag
    steps:
      - run: |
          py '
            def poll():
                time.sleep(0.05)
                return bus.get_event_noblock()
            def ours(read): return next(event["data"]["sent"] for event in iter(read, 0) if event and event["tag"].startswith("app"))
            with listen() as bus:
                fire("app/1", "app/2")
                got = [ours(bus.get_event_block), ours(poll)]
            got'
        expect: {json: [app/1, app/2], exact: true}
  refused:
    title: fire_event refuses an empty tag, and data that is no mapping
    steps:
      - run: |
          py '[refusal({}, ""), refusal(["list"], "app"), refusal({}, "app")]'
        expect: {json: [ValueError, ValueError, null], exact: true}
  minion_event:
    title: A MinionEvent hears event.fire, and event.send on a minion with no master
    steps:
      - run: |
          py '
            with salt.utils.event.MinionEvent(opts) as bus:
                while not (fire("hello") or bus.get_event(wait=1, tag="hello")):
                    pass
                got = [[call(*args), bus.get_event(wait=20, tag="app")["n"]] for args in [("event.fire", {"n": 1}, "app/1"), ("event.send", "app/2", {"n": 2})]]
            got'
        expect: {json: [[true, 1], [true, 2]], exact: true}
  fire_master_masterless:
    title: event.fire_master gives false on a minion with no master
    doc: ref/modules/all/salt.modules.event.rst
    steps:
      - run: |
          py 'call("event.fire_master", {"n": 1}, "app")'
        expect: {json: false, exact: true}
  max_event_size:
    title: An event over the minion's max_event_size loses its large value, and a smaller one is left whole
    doc: ref/configuration/minion.rst
    steps:
      - run: |
          py '
            with listen() as bus:
                under, over = (call("event.fire", {"large": "x" * size, "small": "kept"}, "app") and bus.get_event(wait=20, tag="app")
                               for size in (150000, 250000))
            [len(under["large"]), len(over["large"]) < 200000, over["small"]]'
        expect: {json: [150000, true, kept], exact: true}
  beacon_file:
    title: With beacon, file.managed adds one beacon that watches the file
    doc: topics/releases/3003.rst
    steps:
      - run: |
          py '[watched("managed", "/tmp/watched", contents="text", beacon=True) for _ in range(2)]'
        expect: {json: [[[true, true], [inotify]], [[true, true], [inotify]]], exact: true}
  beacon_directory:
    title: With beacon, file.directory adds a beacon that watches the folder
    doc: topics/releases/3003.rst
    steps:
      - run: |
          py 'watched("directory", "/tmp/folder", beacon=True)'
        expect: {json: [[true, true], [inotify]], exact: true}
  beacon_off:
    title: A state adds no beacon if beacon is off or left out
    doc: topics/releases/3003.rst
    steps:
      - run: |
          py '[[all(results), beacons] for results, beacons in [watched("directory", "/tmp/plain", **given) for given in ({}, {"beacon": False})]]'
        expect: {json: [[true, []], [true, []]], exact: true}
  beacon_unsupported:
    title: beacon fails on a file state that does not support it
    doc: topics/releases/3003.rst
    steps:
      - run: |
          py '
            results, beacons = watched("absent", "/tmp/gone", beacon=True)
            [sorted(results), beacons]'
        expect: {json: [[false, true], []], exact: true}
