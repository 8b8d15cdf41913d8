"""Works out targets with the master's code and with the minion's, in one process of the release's Python.

A line of input is a JSON list of requests, and a line of output the list of their answers. This
judges nothing: `harness/explore/targeting/case.rs` describes both, and has the laws.
"""

from __future__ import annotations

import json
import logging
import os
import shutil
from pathlib import Path
from typing import Any

import salt.cache
import salt.client
import salt.config
import salt.loader
import salt.utils.minions

Json = Any
Matchers = Any
# These are kept in memory because the engine's storage can be slow.
KEYS, CACHE = Path("/dev/shm/pki"), Path("/dev/shm/cache")
ACCEPTED = KEYS / "minions"
MINION_OPTIONS = {**salt.config.minion_config("/etc/salt/minion"), "grains": {}}


def enroll(minions: Json, cache: salt.cache.Cache) -> None:
    """Leaves the master with what it knows of these minions once they have signed in."""
    for folder in (ACCEPTED, CACHE / "minions", CACHE / "grains", CACHE / "pillar"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    for name, data in minions.items():
        (ACCEPTED / name).write_text("a key")
        # The first is where 3006 and 3007 look, and the others are where 3008 does.
        cache.store(f"minions/{name}", "data", data)
        cache.store("grains", name, data["grains"])
        cache.store("pillar", name, data["pillar"])


def pick(
    request: Json, client: salt.client.LocalClient, master: salt.utils.minions.CkMinions, matchers: Matchers
) -> Json:
    minions, target, delimiter = request["minions"], request["target"], request["delimiter"]
    for name, data in minions.items():
        data["grains"].update(id=name, ipv4=["127.0.0.1"], ipv6=[])
        # With an empty pillar, a matcher would use the one that it was loaded with.
        data["pillar"].update(id=name)
    enroll(minions, master.cache)
    client.opts["nodegroups"] = master.opts["nodegroups"] = request["nodegroups"]
    if request["matcher"] == "list":
        target = target.split(",")
    job = client._prep_pub(target, "test.ping", [], request["matcher"], "", "", 5)
    by_master = master.check_minions(job["tgt"], job["tgt_type"], delimiter)["minions"]

    match = matchers[job["tgt_type"] + "_match.match"]
    arguments = {"delimiter": delimiter} if job["tgt_type"].startswith(("grain", "pillar")) else {}
    options = {name: {**MINION_OPTIONS, "id": name, **data} for name, data in minions.items()}
    by_minions = [name for name in minions if match(job["tgt"], opts=options[name], **arguments)]
    return {"by_master": sorted(by_master), "by_minions": sorted(by_minions) if by_master else []}


def main() -> None:
    # Only answers may reach the harness, whatever Salt prints.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    logging.disable()
    ACCEPTED.mkdir(parents=True)
    options = {**salt.config.master_config("/etc/salt/master"), "pki_dir": str(KEYS), "cachedir": str(CACHE)}
    client, master = salt.client.LocalClient(mopts=options), salt.utils.minions.CkMinions(options)
    matchers = salt.loader.matchers(MINION_OPTIONS)
    for line in questions:
        picked = [pick(request, client, master, matchers) for request in json.loads(line)]
        print(json.dumps(picked), file=answers, flush=True)


if __name__ == "__main__":
    main()
