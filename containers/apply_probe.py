"""Applies states inside one process of the release's Python, hundreds of times as fast as salt-call.

A line of input is a JSON list of requests, and a line of output the list of their reports. This
judges nothing: `harness/explore/applying.rs` describes both, and the laws are in Rust.
"""

from __future__ import annotations

import copy
import grp
import json
import logging
import os
import pwd
import shutil
import signal
import stat
import subprocess
import tempfile
import traceback
from pathlib import Path
from typing import Any, Callable

import salt.config
import salt.loader
import salt.state

Json = Any
# A case speaks of /w, which is kept in memory here because the engine's storage can be slow.
WORLD, IN_MEMORY = "/w/", "/dev/shm/w/"
TEMPORARY = Path("/dev/shm/tmp")
TOP_SLS, INCLUDED_SLS = Path("/dev/shm/case.sls"), Path("/srv/salt/included.sls")
SECONDS_PER_RUN = 20


class Applier:
    """Keeps Salt's loaded modules from one run to the next, and nothing else."""

    def __init__(self, options: Json, test: bool) -> None:
        self.high = salt.state.HighState({**copy.deepcopy(options), "test": test})
        # Salt looks for new modules after some states, and whenever it misses a function.
        self.high.state.module_refresh = lambda: None
        for loader in (self.high.state.states, self.high.state.functions):
            loader._refresh_file_mapping = lambda: None
        self.context = dict(self.high.state.state_con)

    def apply(self) -> Json:
        state = self.high.state
        state.pre, state.mod_init, state.active = {}, set(), set()
        state.state_con.clear()
        state.state_con.update(self.context)
        if hasattr(state, "dependency_dag"):
            state.dependency_dag, state.disabled_states = type(state.dependency_dag)(), None
        self.high.iorder = 10000
        data, errors = self.high.render_state(str(TOP_SLS), "base", set(), {}, local=True)
        return errors or state.call_high(data)


def run(applier: Applier) -> Json:
    signal.alarm(SECONDS_PER_RUN)
    try:
        returned = applier.apply()
        states = [
            {
                "id": state.get("__id__") or tag.split("_|-")[1],
                "result": state["result"],
                "has_changes": bool(state["changes"]),
                "comment": str(state["comment"]).encode(errors="replace").decode(),
                "number": state["__run_num__"],
            }
            for tag, state in returned.items()
        ]
        return {"states": states}
    except Exception:
        return {"crash": traceback.format_exc(limit=-1)}
    finally:
        signal.alarm(0)


def look(tops: list[str]) -> Json:
    world: Json = {}
    names: dict[int, str] = {}
    paths = [path for top in map(Path, tops) for path in [top, *top.rglob("*")] if os.path.lexists(path)]
    for path in sorted(map(str, paths)):
        meta = os.lstat(path)
        entry = {"mode": stat.S_IMODE(meta.st_mode), "kind": "pipe", "data": ""}
        entry.update(owner=name_of(pwd.getpwuid, meta.st_uid), group=name_of(grp.getgrgid, meta.st_gid))
        if stat.S_ISLNK(meta.st_mode):
            entry.update(kind="link", data=os.readlink(path))
        elif stat.S_ISDIR(meta.st_mode):
            entry.update(kind="folder")
        elif stat.S_ISREG(meta.st_mode):
            entry.update(kind="file", data=Path(path).read_bytes().decode("latin-1"))
            if names.setdefault(meta.st_ino, path) != path:
                entry.update(same_as=names[meta.st_ino])
        world[path] = entry
    return world


def name_of(look_up: Callable[[int], Json], number: int) -> str:
    try:
        return str(look_up(number)[0]) if number else "root"
    except KeyError:
        return str(number)


def build(world: Json) -> None:
    for path, entry in sorted(world.items()):
        if entry.get("same_as"):
            os.link(entry["same_as"], path)
        elif entry["kind"] == "link":
            os.symlink(entry["data"], path)
        else:
            if entry["kind"] == "folder":
                os.mkdir(path)
            else:
                Path(path).write_bytes(entry["data"].encode("latin-1"))
            shutil.chown(path, entry["owner"], entry["group"])
            os.chmod(path, entry["mode"])


def empty(folder: Path) -> list[str]:
    names = sorted(os.listdir(folder)) if folder.exists() else []
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return names


def restore(saved: Json, watched: list[str]) -> None:
    """Writes in place, since the accounts' files are among these and must never be missing."""
    for path in watched:
        if path in saved:
            Path(path).write_bytes(saved[path]["data"].encode("latin-1"))
        else:
            Path(path).unlink(missing_ok=True)


def in_world(request: Json, dry: Applier, real: Applier) -> Json:
    watched = request["watched"]
    saved = look(watched)

    def start_afresh() -> Json:
        restore(saved, watched)
        empty(Path(IN_MEMORY))
        build(request["world"])
        for command in request["commands"]:
            subprocess.run(command, shell=True, check=True)
        return look([IN_MEMORY, *watched])

    before, runs = start_afresh(), []
    for applier in (dry, real, real):
        runs.append({**run(applier), "after": look([IN_MEMORY, *watched]), "leftovers": empty(TEMPORARY)})
        if applier is dry and runs[0]["after"] != before:
            start_afresh()
    restore(saved, watched)
    return {"before": before, "runs": runs}


def write_sls(path: Path, data: Json, serial: int) -> None:
    path.write_text("#!json\n" + json.dumps(data))
    # The file server takes a file with the same time for the same file.
    os.utime(path, (serial, serial))


def give_up(*_: object) -> None:
    raise TimeoutError(f"still running after {SECONDS_PER_RUN} s")


def main() -> None:
    # Only answers may reach the harness, whatever Salt and its commands print or read.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    logging.disable()
    signal.signal(signal.SIGALRM, give_up)
    empty(TEMPORARY)
    # A path in a request is rewritten, but one in a script that a state runs is not.
    os.symlink(IN_MEMORY, WORLD.rstrip("/"))
    tempfile.tempdir = str(TEMPORARY)
    write_sls(INCLUDED_SLS, {}, 0)
    options = {**salt.config.minion_config("/etc/salt/minion"), "file_client": "local"}
    options["hosts.file"] = options.get("hosts.file", "").replace(WORLD, IN_MEMORY)
    options["grains"] = salt.loader.grains(options)
    dry, real = Applier(options, test=True), Applier(options, test=False)

    serial = 0
    for line in questions:
        reports = []
        for request in json.loads(line.replace(WORLD, IN_MEMORY)):
            serial += 1
            write_sls(TOP_SLS, request["sls"], serial)
            if request["included"]:
                write_sls(INCLUDED_SLS, request["included"], serial)
            has_world = request["world"] is not None
            reports.append(in_world(request, dry, real) if has_world else {"runs": [run(real)]})
        print(json.dumps(reports).replace(IN_MEMORY, WORLD), file=answers, flush=True)


if __name__ == "__main__":
    main()
