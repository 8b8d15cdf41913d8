"""Carries out writes through the release's own salt.utils.atomicfile, and reports what the kernel shows.

One case per line in, one report per line out, both JSON. It judges nothing: the model is in Rust.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import signal
import sys
from typing import Any, Callable

from salt.utils.atomicfile import atomic_open

# A tmpfs has the kernel's own rules for modes and owners, whatever the engine's storage driver does.
FOLDER = "/dev/shm/atomic"
Json = Any


class Aborted(Exception):
    pass


def look(path: str) -> Json:
    try:
        with open(path, "rb") as file:
            stat, digest = os.fstat(file.fileno()), hashlib.sha256(file.read()).hexdigest()
    except FileNotFoundError:
        return None
    return {"mode": stat.st_mode & 0o7777, "uid": stat.st_uid, "gid": stat.st_gid, "digest": digest}


def as_writer(writer: Json, work: Callable[[], None], meanwhile: Callable[[], None] | None = None) -> str:
    """Does the work in a process with the writer's ids and umask, and says how that ended."""
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            os.setgroups(writer["groups"])
            os.setgid(writer["gid"])
            os.setuid(writer["uid"])
            os.umask(writer["umask"])
            work()
        except BaseException as error:
            os.write(writing, type(error).__name__.encode())
        os._exit(0)
    os.close(writing)
    ended = 0
    while not ended:
        if meanwhile:
            meanwhile()
        ended, status = os.waitpid(child, os.WNOHANG if meanwhile else 0)
    with open(reading) as exception:
        return "killed" if os.WIFSIGNALED(status) else exception.read() or "done"


def write(path: str, spec: Json) -> None:
    content = (bytes(spec["bytes"]) if spec["binary"] else bytes(spec["bytes"]).decode()) * spec["times"]
    with atomic_open(path, "wb" if spec["binary"] else "w") as file:
        file.write(content[: len(content) // 2])
        file.flush()
        os.sched_yield()
        if spec["ending"] == "exception":
            raise Aborted
        if spec["ending"] == "sigkill":
            os.kill(os.getpid(), signal.SIGKILL)
        file.write(content[len(content) // 2 :])


def attempt(case: Json, path: str, spec: Json) -> Json:
    seen: set[str | None] = set()

    def read() -> None:
        file = look(path)
        seen.add(file and file["digest"])

    before = set(os.listdir(FOLDER))
    ended = as_writer(case["writer"], lambda: write(path, spec), read if case["reader"] else None)
    litter = set(os.listdir(FOLDER)) - before - {case["name"]}
    return {"ended": ended, "target": look(path), "litter": len(litter), "read": list(seen)}


def carry_out(case: Json) -> Json:
    shutil.rmtree(FOLDER, ignore_errors=True)
    os.mkdir(FOLDER)
    os.chown(FOLDER, 0, case["setgid_folder"] or 0)
    os.chmod(FOLDER, 0o2777 if case["setgid_folder"] else 0o777)
    path, old = f"{FOLDER}/{case['name']}", case["existing"]
    if old:
        with open(path, "w") as file:
            file.write("old")
        os.chown(path, old["uid"], old["gid"])
        os.chmod(path, old["mode"])
    plain = f"{FOLDER}/.plain"
    as_writer(case["writer"], lambda: open(plain, "w").close())
    start = {"plain_open": look(plain), "before": look(path)}
    return {**start, "writes": [attempt(case, path, spec) for spec in case["writes"]]}


for line in sys.stdin:
    print(json.dumps(carry_out(json.loads(line))), flush=True)
