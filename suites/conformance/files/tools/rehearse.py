#!/usr/bin/env python3
"""Applies an SLS several times, and records what each state reported and what it did on disk.

Usage: rehearse SLS RUN..., where the RUN named `dry` has test=True.

The states ID and ID-* work in /work/ID. /outcomes/ID gets a word for each run, the changes that
were predicted and reported, and the files after the run named `first`. A file is given as
"MODE [OWNER] CONTENT", where the owner root:root is left out.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

# The key is the state's result, whether it reported changes, and whether its folder changed.
WORDS = {
    (None, True, False): "pending",
    (None, False, False): "pending",
    (True, True, True): "changed",
    (True, False, False): "kept",
    (False, False, False): "failed",
    (False, True, False): "failed",
}


def content(path):
    if path.is_symlink():
        return f"-> {os.readlink(path)}"
    if path.is_fifo():
        return "fifo"
    # Some states go by the time of the last access, so reading must not change it.
    with open(os.open(path, os.O_NOATIME), errors="backslashreplace", newline="") as file:
        return file.read()


def listing(folder):
    """Gives each entry's name, its description, and a stamp that shows if it is written again."""
    entries = []
    for path in sorted(folder.rglob("*")):
        meta, name = path.lstat(), str(path.relative_to(folder))
        words = [] if path.is_symlink() else [f"{meta.st_mode & 0o7777:o}"]
        if meta.st_uid or meta.st_gid:
            words.append(subprocess.check_output(["stat", "-c%U:%G", path], text=True).strip())
        if path.is_dir() and not path.is_symlink():
            entries.append((name + "/", " ".join(words), None))
            continue
        if text := content(path):
            words.append(text)
        entries.append((name, " ".join(words), (meta.st_ino, meta.st_mtime_ns)))
    return entries


def apply(sls, run):
    test = "test=True" if run == "dry" else ""
    output = subprocess.getoutput(f"salt-call --local --out=json state.apply {sls} {test} 2>>/tmp/stderr")
    return json.loads(output)["local"].values()


def main():
    sls, *runs = sys.argv[1:]
    ids = re.findall(r"(?m)^([\w-]+):", Path(f"/srv/salt/{sls}.sls").read_text())
    folders = {id: Path("/work", id.split("-")[0]) for id in ids}
    subprocess.run(["mkdir", "-p", "/outcomes", *folders.values()])
    outcomes = {id: {"runs": {}} for id in ids}
    disk = {id: listing(folders[id]) for id in ids}
    for run in runs:
        for state in apply(sls, run):
            id, changes = state["__id__"], state["changes"]
            before, disk[id] = disk[id], listing(folders[id])
            result, reported, touched = facts = (state["result"], bool(changes), before != disk[id])
            unusual = f"result {result}, changes {reported}, touched {touched}"
            outcomes[id]["runs"][run] = WORDS.get(facts, unusual)
            if run == "dry":
                outcomes[id].update(predicted=changes, comment=state["comment"])
            if run == "first":
                files = {name: description for name, description, _ in disk[id]}
                outcomes[id].update(changes=changes, comment=state["comment"], files=files)
    for id in ids:
        Path("/outcomes", id).write_text(json.dumps(outcomes[id], indent=1))


main()
