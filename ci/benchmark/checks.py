"""Fifty checks of states, pillar and targeting, as data, so that both sides run the same ones."""

import json
import shlex
from pathlib import Path
from typing import Any, NamedTuple

GRAINS = {"web": {"role": "front", "rack": 1}, "db": {"role": "back", "rack": 2}}
STATES = {
    f"part{number}.sls": f"""
/tmp/part{number}: {{file.managed: [contents: '{{{{ grains.role }}}} {number}']}}
cat /tmp/part{number}: {{cmd.run: [onchanges: [file: /tmp/part{number}]]}}
"""
    for number in range(17)
}
PILLAR = {
    "top.sls": "base: {web: [front], db: [back]}",
    "front.sls": json.dumps({"port": 80, "limits": {f"of{number}": number for number in range(16)}}),
    "back.sls": "port: 5432",
}
TARGETS = {
    "web": [["w*"], ["-E", "^w"], ["-L", "web"], ["-G", "role:front"], ["-P", "role:f.*"], ["-I", "port:80"]],
    "db": [["d?"], ["-E", "d.$"], ["-G", "rack:2"], ["-I", "port:5432"], ["-C", "* and not web"]],
    "web db": [
        ["*"],
        ["-L", "web,db"],
        ["-E", ".*b$"],
        ["-G", "role:*"],
        ["-C", "web or db"],
        ["-J", "port:.+"],
    ],
}


class Check(NamedTuple):
    area: str
    flags: list[str]
    target: str
    call: list[str]
    # What `salt` must print: exactly this data, or among other things this text.
    wanted: dict[str, Any] | str


def all_checks() -> list[Check]:
    checks = []
    for number in range(len(STATES)):
        checks.append(Check("states", [], "web", ["state.apply", f"part{number}"], f'"front {number}"'))
    for number in range(16):
        # `pillar.get` would print a mask on 3008, and its `unmask` is unknown to earlier releases.
        call = ["match.pillar", f"limits:of{number}:{number}"]
        checks.append(Check("pillar", [], "web", call, {"web": True}))
    for minions, targets in TARGETS.items():
        for *flags, target in targets:
            checks.append(
                Check("targeting", flags, target, ["test.ping"], dict.fromkeys(minions.split(), True))
            )
    return checks


def for_the_peer() -> str:
    return json.dumps({"grains": GRAINS, "states": STATES, "pillar": PILLAR, "checks": all_checks()})


def write_scenario_files(folder: Path) -> None:
    """A file for each area, as a suite of salt-assay's has."""
    files = {f"/srv/salt/{name}": text for name, text in STATES.items()}
    files |= {f"/srv/pillar/{name}": text for name, text in PILLAR.items()}
    nodes: dict[str, Any] = {"master": {"master": {}, "files": files}}
    nodes |= {name: {"minion": {"grains": grains}} for name, grains in GRAINS.items()}
    areas: dict[str, dict[str, Any]] = {}
    for number, check in enumerate(all_checks()):
        command = shlex.join(["salt", "--out=json", "--static", *check.flags, check.target, *check.call])
        expect = {"contains" if isinstance(check.wanted, str) else "json": check.wanted}
        areas.setdefault(check.area, {})[f"check_{number}"] = {"steps": [{"run": command, "expect": expect}]}
    folder.mkdir()
    for area, checks in areas.items():
        (folder / f"{area}.yaml").write_text(json.dumps({"nodes": nodes, "checks": checks}))
