"""Measures salt-assay against pytest-salt-factories, and against its own targets."""

import argparse
import os
from pathlib import Path

from . import gate, installs, own, peer, watch
from .measure import output, row

PARTS = ["peer", "checks", "harness", "sites", "watch", "suites", "memory", "growth", "gate", "installs"]

parser = argparse.ArgumentParser("ci/bench", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; default: all")
parser.add_argument("--rounds", type=int, default=5, help="how many runs a median is taken of")
parser.add_argument("--salt", default="3008.6", help="a published release")
parser.add_argument("--checkout", type=Path, help="the absolute path of Salt's source; `watch` edits a copy")
parser.add_argument("--fixes", default="3008.7", help="the later release from which `gate` takes its fixes")
parser.add_argument("--clean", action="store_true", help="let `installs` remove your releases and images")
call = parser.parse_args()
if call.rounds < 1 or set(call.parts) - set(PARTS):
    parser.error(f"give at least one round, and parts out of {', '.join(PARTS)}")

os.environ["SALT_ASSAY_SALT"] = call.salt
engine = output("docker", "info", "--format", "Docker {{.ServerVersion}} on {{.Driver}}, {{.NCPU}} cores")
print(f"Salt {call.salt}; {engine}; medians of {call.rounds}")
for part in call.parts or PARTS:
    print()
    if part != "installs":
        output("salt-assay", "install", call.salt)
    if part == "peer":
        peer.compare(call.rounds)
    elif part == "installs" and not call.clean:
        print("`installs` needs --clean, since it begins with `salt-assay clean --all`")
    elif part == "growth":
        own.growth()
    else:
        row("measure", "figure", "target", heading=True)
        {
            "harness": lambda: own.harness(call.rounds),
            "sites": lambda: own.sites(call.rounds),
            "watch": lambda: watch.saves(call.rounds, call.checkout),
            "suites": own.suites,
            "checks": lambda: peer.fifty_checks(call.rounds),
            "gate": lambda: gate.gates(call.salt, call.fixes),
            "installs": installs.from_nothing,
            "memory": own.memory,
        }[part]()
