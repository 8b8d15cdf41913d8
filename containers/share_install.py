"""Stores an install beside the others, with hard links to the files that its neighbours have too.

Usage: share_install.py add STORE INSTALL    stores INSTALL, byte-compiled, under its own name
       share_install.py check INSTALL        prints each stored file that is missing or has changed

A neighbour's file is read before it is linked, so damage never spreads to a new install.
"""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

# In each stored install, this has the checksum of every other file, by its relative path.
CHECKSUMS = ".checksums.json"
MOST_NEIGHBOURS = 3


def checksum(path: str) -> str | None:
    try:
        with open(path, "rb") as file:
            return hashlib.sha256(file.read()).hexdigest()
    except OSError:
        return None


def checksums_of(install: Path) -> dict[str, str]:
    try:
        return dict(json.loads((install / CHECKSUMS).read_text()))
    except (OSError, ValueError, TypeError):
        return {}


def neighbours(store: Path, name: str, python: str) -> list[Path]:
    """The stored installs with the same Python whose versions are nearest."""
    names = {name, *(path.parts[-3] for path in store.glob(f"[0-9]*/bin/{python}"))}
    in_order = sorted(names, key=lambda it: [int(number) for number in re.findall(r"\d+", it)[:2]])
    nearest = sorted(in_order, key=lambda it: abs(in_order.index(it) - in_order.index(name)))
    return [store / it for it in nearest if it != name][:MOST_NEIGHBOURS]


class Draft:
    """The stored copy of an install, while it is made."""

    def __init__(self, install: Path, folder: Path, others: list[Path]) -> None:
        self.install, self.folder = install, folder
        self.others = {other: checksums_of(other) for other in others}
        self.checksums: dict[str, str] = {}

    def link(self, other: Path, name: str, wanted: str | None) -> bool:
        """Links a neighbour's file if it is listed with that checksum, and still has it."""
        if not wanted or self.others[other].get(name) != wanted or checksum(f"{other}/{name}") != wanted:
            return False
        os.link(f"{other}/{name}", self.path(name))
        self.checksums[name] = wanted
        return True

    def add(self, name: str) -> Path | None:
        """Adds a file, and returns the neighbour that it is shared with, if there is one."""
        source = f"{self.install}/{name}"
        digest = checksum(source)
        for other in self.others:
            has_same_mode = os.access(f"{other}/{name}", os.X_OK) == os.access(source, os.X_OK)
            if has_same_mode and self.link(other, name, digest):
                return other
        shutil.copy2(source, self.path(name))
        self.checksums[name] = digest or ""
        return None

    def add_source(self, name: str, compiled: str) -> None:
        """Adds a Python file, with its compiled form if the same neighbour has that."""
        other = self.add(name)
        if other and not self.link(other, compiled, self.others[other].get(compiled)):
            # Python trusts a compiled file only if the source's time is the one recorded in it.
            shutil.copystat(f"{other}/{name}", f"{self.install}/{name}")

    def path(self, name: str) -> str:
        path = f"{self.folder}/{name}"
        if "__pycache__" in name and not os.path.isdir(os.path.dirname(path)):
            os.mkdir(os.path.dirname(path))
        return path


def compile_all(python: Path, sources: list[str]) -> None:
    """`compileall` uses one core for a list of files, so each core gets a list of its own."""
    cores = len(os.sched_getaffinity(0))
    workers = []
    for core in range(min(cores, len(sources))):
        listing = Path(f"{python.parent}/.sources-{core}")
        listing.write_text("\n".join(sources[core::cores]))
        workers.append(subprocess.Popen([python, "-I", "-S", "-m", "compileall", "-qq", "-i", listing]))
    # Some packages ship files that are not meant to compile, so the status says nothing.
    for worker in workers:
        worker.wait()


def fill(draft: Draft, python: Path) -> None:
    install, tag = draft.install, "cpython-" + python.name.removeprefix("python").replace(".", "")
    uncompiled = {}
    for folder, subfolders, files in os.walk(install):
        relative = Path(folder).relative_to(install)
        (draft.folder / relative).mkdir()
        subfolders[:] = [it for it in subfolders if it != "__pycache__"]
        is_library = relative.parts[:1] == ("lib",) and not {"test", "tests"} & set(relative.parts)
        for entry in subfolders + files:
            name = str(relative / entry)
            if os.path.islink(f"{folder}/{entry}"):
                os.symlink(os.readlink(f"{folder}/{entry}"), draft.path(name))
            elif entry in subfolders or name == CHECKSUMS:
                continue
            elif is_library and entry.endswith(".py"):
                compiled = f"{relative}/__pycache__/{entry[:-3]}.{tag}.pyc"
                draft.add_source(name, compiled)
                if compiled not in draft.checksums:
                    uncompiled[f"{folder}/{entry}"] = compiled
            else:
                draft.add(name)

    compile_all(python, list(uncompiled))
    for compiled in uncompiled.values():
        if (install / compiled).exists():
            draft.add(compiled)
    (draft.folder / CHECKSUMS).write_text(json.dumps(draft.checksums))


def update(stored: Path, draft: Path) -> None:
    """Gives a stored install the draft's files. Its folders stay, since a lab may have mounts on them."""
    for folder, subfolders, files in os.walk(stored, topdown=False):
        for path in (Path(folder, entry) for entry in subfolders + files):
            twin = draft / path.relative_to(stored)
            if not is_folder(path) and (is_folder(twin) or not os.path.lexists(twin)):
                path.unlink()
            elif is_folder(path) and not is_folder(twin):
                path.rmdir()
    for folder, subfolders, files in os.walk(draft):
        for path in (Path(folder, entry) for entry in subfolders + files):
            if is_folder(path):
                (stored / path.relative_to(draft)).mkdir(exist_ok=True)
            else:
                path.replace(stored / path.relative_to(draft))
    shutil.rmtree(draft)


def is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def damaged_files(install: Path) -> list[str]:
    checksums = checksums_of(install)
    if not checksums:
        return [CHECKSUMS]
    return [name for name, wanted in checksums.items() if checksum(f"{install}/{name}") != wanted]


def add(store: Path, install: Path) -> None:
    # A copy from a cache folder has checksums already, and may have been made of a damaged install.
    if (install / CHECKSUMS).exists() and (damaged := damaged_files(install)):
        sys.exit(f"{damaged[0]} is damaged in the cache folder's copy; run again, to install it anew")
    python = (install / "bin/python").resolve()
    with open(store / ".lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        unfinished, stored = store / ".unfinished", store / install.name
        # A run that was cut short may have left one.
        shutil.rmtree(unfinished, ignore_errors=True)
        fill(Draft(install, unfinished, neighbours(store, install.name, python.name)), python)
        if stored.exists():
            update(stored, unfinished)
        else:
            unfinished.rename(stored)


try:
    if sys.argv[1] == "add":
        add(Path(sys.argv[2]), Path(sys.argv[3]))
    else:
        for damaged_file in damaged_files(Path(sys.argv[2])):
            print(damaged_file)
except OSError as failure:  # A traceback would bury the cause.
    sys.exit(str(failure))
