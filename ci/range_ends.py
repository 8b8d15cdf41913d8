"""Prints a line for each release at which a range of the known-bugs list ends: it, and its scenarios."""

import sys
import tomllib
from collections import defaultdict

listed = tomllib.load(sys.stdin.buffer)
scenarios: dict[str, set[str]] = defaultdict(set)
for bug in listed["bug"]:
    for symptom in bug["shows"]:
        for span in symptom.get("releases", bug["releases"]):
            for end in filter(None, span.split("..")):
                scenarios[end].add(symptom["scenario"])

for release, names in scenarios.items():
    # A full run covers the checked releases, and ci/check-regressions the catalog.
    own = sorted(name for name in names if not name.startswith("regressions::"))
    if own and release not in listed["checked"]:
        print(release, *own)
