"""Finds the files, packages and services that change on a node between two calls.

Usage: survey.py before | survey.py after [PATH...]

The second call prints each thing that has changed as JSON, with what it was and what it is. Each PATH
is one that a state has named, and is listed wherever it lies and whether it has changed or not. With a slash
at its end, so is all that has changed below it.
"""

from __future__ import annotations

import fnmatch
import functools
import grp
import hashlib
import json
import os
import pwd
import re
import shutil
import stat
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# The properties of one thing, each as its name and its value.
Fields = list[list[str]]

SAVED = Path("/run/lab/survey.json")
DPKG = Path("/var/lib/dpkg")
LONGEST_TEXT = 256 << 10
MOST_CHANGES = 20_000
ABSENT = [["type", "absent"]]


def any_of(globs: str) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, globs.split())))


NEVER_ENTERED = any_of("""/proc /sys /dev /opt/salt /opt/lab /run/lab* /run/systemd /var/lib/dpkg
    /var/cache/salt /etc/salt/pki /var/tmp/.*_salt */__pycache__ */.git""")
# What is here differs between any two runs, or is a copy of what is compared anyway.
ONLY_IF_NAMED = any_of("""/run/* /var/log/* /var/cache/* /var/backups/* /var/mail/* /var/lib/mysql/*
    /opt/saltstack/* /etc/ssh/ssh_host_* /etc/*- /etc/.pwd.lock /etc/ld.so.cache /etc/ssl/*snakeoil*
    /etc/ssl/certs/????????.? /etc/salt/*/_schedule.conf /etc/salt/minion_id */systemd-private-*
    */__salt.tmp.* /root/.cache* /home/*/.cache* */random_seed""")


def walk(folder: str) -> Iterator[tuple[str, list[int]]]:
    """Gives each path, with numbers that change whenever the file does."""
    try:
        entries = [(it.path, it.stat(follow_symlinks=False)) for it in list(os.scandir(folder)) if there(it)]
    except OSError:  # A service may remove its own files at any time.
        return
    for path, status in entries:
        if NEVER_ENTERED.match(path):
            continue
        is_folder = stat.S_ISDIR(status.st_mode)
        yield path, [status.st_mode, status.st_uid, status.st_gid, 0 if is_folder else status.st_ctime_ns]
        if is_folder:
            yield from walk(path)


def there(entry: os.DirEntry[str]) -> bool:
    try:
        entry.stat(follow_symlinks=False)
    except FileNotFoundError:
        return False
    return True


@functools.cache
def owner(user: int, group: int) -> str:
    users = {it.pw_uid: it.pw_name for it in pwd.getpwall()}
    groups = {it.gr_gid: it.gr_name for it in grp.getgrall()}
    return f"{users.get(user, user)}:{groups.get(group, group)}"


def digest(path: str, algorithm: str) -> str:
    state = hashlib.new(algorithm)
    with open(path, "rb") as file:
        while chunk := file.read(1 << 20):
            state.update(chunk)
    return state.hexdigest()


def content(path: str, size: int) -> Fields:
    if size <= LONGEST_TEXT:
        data = Path(path).read_bytes()
        text = data.decode(errors="replace")
        if text.encode() == data and "\0" not in text:
            return [["content", text]]
    return [["size", str(size)], ["sha256", digest(path, "sha256")]]


def describe(path: str) -> Fields:
    try:
        status = os.lstat(path)
        mode, owned = status.st_mode, ["owner", owner(status.st_uid, status.st_gid)]
        if stat.S_ISLNK(mode):
            return [["type", "link"], owned, ["target", printable(os.readlink(path))]]
        rights = [owned, ["mode", f"{stat.S_IMODE(mode):04o}"]]
        if stat.S_ISREG(mode):
            return [["type", "file"], *rights, *content(path, status.st_size)]
        return [["type", "folder" if stat.S_ISDIR(mode) else "special"], *rights]
    except (FileNotFoundError, NotADirectoryError):
        return ABSENT
    except (OSError, ValueError) as error:
        return [["type", f"unreadable: {error}"]]


def printable(path: str) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")


def lines_of(*command: str) -> list[list[str]]:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    return [line.split() for line in done.stdout.splitlines() if line.strip()]


def packages() -> dict[str, Fields]:
    rows = lines_of(
        "dpkg-query", "-Wf", "${binary:Package} ${db:Status-Want} ${db:Status-Status} ${Version}\n"
    )
    return {
        name: [["status", status + (", held" if want == "hold" else "")], ["version", "".join(version)]]
        for name, want, status, *version in rows
        if status != "not-installed"
    }


def services() -> dict[str, Fields]:
    if not os.path.isdir("/run/systemd/system"):
        rows = lines_of("service", "--status-all") if shutil.which("service") else []
        return {row[-1]: [["running", "yes" if "+" in row else "no"]] for row in rows}
    options = ["--type=service,timer,socket", "--all", "--plain", "--no-legend"]
    at_boot = {row[0]: row[1] for row in lines_of("systemctl", "list-unit-files", *options)}
    active = {row[0] for row in lines_of("systemctl", "list-units", "--state=active", *options)}
    return {
        unit: [["running", "yes" if unit in active else "no"], ["at boot", at_boot.get(unit, "no unit file")]]
        for unit in active | set(at_boot)
        if not unit.startswith(("systemd-", "user@", "user-runtime-dir@", "dbus."))
    }


@functools.cache
def shipped() -> dict[str, str | None]:
    """The paths that packages have brought, each with the MD5 sum of its file if it is one."""
    real_folder = functools.cache(os.path.realpath)

    def real(path: str) -> str:
        folder, name = os.path.split("/" + path.lstrip("/"))
        return os.path.join(real_folder(folder), name)

    def rows(pattern: str) -> Iterator[str]:
        for file in DPKG.glob(pattern):
            yield from os.fsdecode(file.read_bytes()).splitlines()

    sums: dict[str, str | None] = dict.fromkeys(map(real, rows("info/*.list")))
    sums.update((real(row[34:]), row[:32]) for row in rows("info/*.md5sums"))
    for row in rows("status"):
        if conffile := re.fullmatch(r" (/.*) ([0-9a-f]{32})", row):
            sums[real(conffile[1])] = conffile[2]
    return sums


def changed_files(
    before: dict[str, list[int]], was_shipped: set[str], named: set[str], trees: tuple[str, ...]
) -> list[str]:
    after, sums = dict(walk("/")), shipped()

    def counts(path: str) -> bool:
        if path.startswith(trees) and path not in sums and path not in was_shipped:
            return True
        # A package is compared by its version, and not by its files or by the data of its service.
        if ONLY_IF_NAMED.match(path) or any(map(sums.__contains__, re.findall("^/var/lib/[^/]+", path))):
            return False
        if path not in after:
            return path in sums or path not in was_shipped
        if path not in sums or (path in before and before[path][:3] != after[path][:3]):
            return True
        # A package gives most of its files the usual rights, so others are likely to be a state's work.
        mode, user, group, _ = after[path]
        has_usual_rights = stat.S_IMODE(mode) in (0o644, 0o755, 0o777) and not user and not group
        if path not in before and not has_usual_rights and not path.startswith("/usr/"):
            return True
        return stat.S_ISREG(mode) and sums[path] not in (None, digest(path, "md5"))

    changed = [path for path in {*before, *after} if before.get(path) != after.get(path)]
    return sorted({*filter(counts, changed), *named})


def save() -> None:
    marks = dict(walk("/"))
    # What is below /usr is large, and is as its packages have it.
    files = {path: describe(path) for path in marks if not path.startswith("/usr/")}
    things = {"file": files, "package": packages(), "service": services()}
    SAVED.write_text(json.dumps({"marks": marks, "shipped": list(shipped()), **things}))


def report(named: list[str]) -> None:
    saved, changes = json.loads(SAVED.read_text()), []
    SAVED.unlink()
    # A state may name a path by way of a link, such as /var/run.
    real = {it: os.path.join(os.path.realpath(Path(it).parent), Path(it).name) for it in named}
    trees, named_paths = tuple(real[it] + "/" for it in named if it.endswith("/")), set(real.values())
    paths = changed_files(saved["marks"], set(saved["shipped"]), named_paths, trees)
    sums = shipped()
    if len(paths) > MOST_CHANGES:
        sys.exit(f"over {MOST_CHANGES} files have changed; compare fewer states at a time")
    for path in paths:
        unread = [["type", "as it was"]] if path in saved["marks"] else ABSENT
        if path in sums:
            unread = [["type", "as its package has it, if that is installed"]]
        was, now = saved["file"].get(path, unread), describe(path)
        if now != was or path in named_paths:
            changes.append({"kind": "file", "name": printable(path), "before": was, "fields": now})
    for kind, present in ("package", packages()), ("service", services()):
        for name in sorted({*saved[kind], *present}):
            was, now = (it.get(name, [["status", "absent"]]) for it in (saved[kind], present))
            if now != was:
                changes.append({"kind": kind, "name": name, "before": was, "fields": now})
    json.dump(changes, sys.stdout)


if sys.argv[1] == "before":
    save()
else:
    report(sys.argv[2:])
