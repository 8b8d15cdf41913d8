"""Installs a Salt release, with its Python and its pins, into one folder. It compiles no Python.

Usage: install.py PREFIX PYTHON_MINOR SOURCE, where SOURCE is a version or a source tree.
Progress goes to stdout, a line per stage; the last line is the list of relaxed pins, as JSON.
"""

from __future__ import annotations

import asyncio
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import rattler
from unearth import PackageFinder, TargetPython
from unearth.preparer import download_link

PREFIX, MINOR, SOURCE = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
# This is in memory, since writing and removing thousands of files takes longer than the build.
WORK = Path("/build")
PYTHON = str(PREFIX / "bin/python")
UV = "/opt/tools/bin/uv"
# With `--quiet`, an error names only the pin that failed, and not the others that were being built.
UV_INSTALL = [UV, "pip", "install", "--quiet", "--python", PYTHON, "--link-mode=copy"]
# uv would reuse a wheel that it has compiled on a newer base image, whose C library this one lacks.
UV_CACHE = Path.home() / ".cache" / "-".join(["uv", *platform.libc_ver()])
BUILT_WHEELS = WORK / "wheels"

# Releases before 3001 name no versions, or ones for systems of their day. These are of their time.
EARLY_PINS = (
    "jinja2==2.10.3 markupsafe==1.1.1 msgpack==0.6.2 pyyaml==5.3.1 pyzmq==18.1.0 tornado==4.5.3 "
    "requests==2.22.0 pycryptodomex==3.9.0 distro==1.4.0 psutil==5.6.7"
)
# These are the Pythons of the releases before 3006. Later releases cannot run on the early pins.
EARLY_PYTHONS = ("3.7", "3.8", "3.9")

# A failure of these kinds says nothing about a pin, so it must not relax one.
NOT_THE_PIN = re.compile(
    r"error sending request|dns error|timed out|No space left|server error|Too Many Requests", re.I
)

# Python runs this line as it starts. Salt's packages put `extras`, which `salt-pip` fills, first on
# the path. `added` is where a node's `pip` packages are mounted, and is empty on any other node.
EXTRAS_HOOK = (
    "import os, site, sys; added = sys.base_prefix + '/added'; "
    "os.listdir(added) and (sys.path.insert(0, added), site.addsitedir(added)); "
    f"sys.path.insert(0, sys.base_prefix + '/extras-{MINOR}')\n"
)
# `salt-pip` finds `extras` through `sys.RELENV`, which only the Python of Salt's packages sets.
SALT_PIP = f"""#!{PYTHON}
import pathlib, sys
from salt.scripts import salt_pip
sys.RELENV = pathlib.Path(sys.prefix)
sys.exit(salt_pip())
"""


class Failed(Exception):
    pass


def run(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise Failed(done.stdout + done.stderr)
    return done.stdout


async def install_python() -> None:
    channel = os.environ.get("SALT_ASSAY_CONDA_CHANNEL", "conda-forge")
    wanted = [f"python {MINOR}.*", "pip", "setuptools<80", "wheel"]
    system = rattler.VirtualPackage.detect()
    records = await rattler.solve([channel], wanted, virtual_packages=system)
    await rattler.install(records, PREFIX, show_progress=False)


def download_sdist(version: str) -> Path:
    """Unlike pip, this needs no Python of the release's, and so need not wait for one."""
    indexes = [os.environ.get("PIP_INDEX_URL", "https://pypi.org/simple/")]
    finder = PackageFinder(
        index_urls=indexes + os.environ.get("PIP_EXTRA_INDEX_URL", "").split(),
        trusted_hosts=os.environ.get("PIP_TRUSTED_HOST", "").split(),
        target_python=TargetPython(tuple(map(int, MINOR.split(".")))),
        no_binary=["salt"],
    )
    finder.session.timeout = float(os.environ.get("PIP_DEFAULT_TIMEOUT", "15"))
    # `===` keeps out local builds such as 3006.9+mine. Only `==` knows that 3008.1-1 is 3008.1.post1.
    equals = "===" if re.fullmatch(r"[\d.]+", version) else "=="
    best = finder.find_best_match(f"salt{equals}{version}").best
    if best is None:
        raise Failed(f"no index gave the source of Salt {version}")
    return Path(download_link(finder.session, best.link, WORK / "sdist", best.link.hash_option))


def fetch_source() -> Path:
    if SOURCE.startswith("/"):
        return Path(SOURCE)
    # pip, too, tries a download again.
    for retries_left in range(int(os.environ.get("PIP_RETRIES", "2")), -1, -1):
        try:
            path = download_sdist(SOURCE)
            break
        except Exception:
            if not retries_left:
                raise
    with tarfile.open(path) as sdist:
        needed = (file for file in sdist if not re.match(r"[^/]+/(tests|doc/(?!man))", file.name))
        sdist.extractall(WORK / "source", needed)
    return next((WORK / "source").iterdir())


def shipped_pins(tree: Path) -> list[str]:
    for name in ("linux.lock", "linux.txt"):
        path = tree / f"requirements/static/pkg/py{MINOR}/{name}"
        if path.exists():
            lines = (line.split("#")[0].strip(" \\") for line in path.read_text().splitlines())
            return [line for line in lines if line[:1].isalnum()]
    return []


def install_unpinned(tree: Path) -> str:
    """Installs the dependencies of a tree that has no pins, and returns a note on what was used."""
    if MINOR in EARLY_PYTHONS:
        run(*UV_INSTALL, *EARLY_PINS.split())
        return f"the release has no pins; used {EARLY_PINS}"
    paths = [tree / f"requirements/{name}.txt" for name in ("base", "crypto", "zeromq")]
    missing = f"the source has no pins in requirements/static/pkg/py{MINOR}"
    if not paths[0].exists():
        raise Failed(f"{missing}, and no requirements/base.txt; restore its requirements folder")
    run(*UV_INSTALL, *(f"--requirements={path}" for path in paths if path.exists()))
    return f"{missing}; used the newest versions that its own requirements allow"


def refusal(*arguments: str) -> str | None:
    """Installs the requirements, or returns uv's reason for not doing so."""
    try:
        run(*UV_INSTALL, "--no-deps", *arguments)
    except Failed as error:
        if NOT_THE_PIN.search(str(error)):
            raise
        return str(error)
    return None


def collect_built_wheels() -> None:
    """Behind a mirror with no cache headers, uv forgets these once it builds for another Python."""
    BUILT_WHEELS.mkdir()
    for index in ("pypi", "index/*"):
        for wheel in UV_CACHE.glob(f"sdists-*/{index}/*/*/*/*.whl"):
            # uv would refuse a damaged one, and its pin would then be relaxed.
            if is_sound(wheel):
                shutil.copy(wheel, BUILT_WHEELS)


def is_sound(wheel: Path) -> bool:
    try:
        with zipfile.ZipFile(wheel) as archive:
            return archive.testzip() is None
    except Exception:  # Each part of the format has an error of its own.
        return False


def install_pins(pins: list[str]) -> list[str]:
    """Returns what had to be relaxed."""
    reason = refusal(f"--find-links={BUILT_WHEELS}", *pins) if pins else None
    if reason is None:
        return []
    if len(pins) == 1:
        return [relax(pins[0].split(";")[0].strip())]
    # Each suspect is tried alone, so a wrong guess relaxes nothing.
    named = [pin for pin in pins if pin.split(";")[0].strip().lower() in reason.lower()]
    suspects = named[:1] or pins[: len(pins) // 2]
    return install_pins(suspects) + install_pins([pin for pin in pins if pin not in suspects])


def relax(pin: str) -> str:
    name, _, version = pin.partition("==")
    next_newer = [f"{name}>{version}", "--resolution=lowest-direct"]
    next_older = [f"{name}<{version}"]
    for nearest in (next_newer, next_older):
        if refusal("--only-binary=:all:", "--reinstall", *nearest) is None:
            shown = run(UV, "pip", "show", "--python", PYTHON, name)
            return f"{pin} -> {shown.split('Version: ')[1].split()[0]}"
    return f"{pin} -> left out"


def add_what_packages_have(tree: Path) -> None:
    """Adds the systemd units, and the places for further Python packages."""
    (PREFIX / "units").mkdir()
    for unit in [*tree.glob("pkg/salt-*.service"), *tree.glob("pkg/common/salt-*.service")]:
        shutil.copy(unit, PREFIX / "units")
    (PREFIX / "added").mkdir()
    # No node can write to the install, so the folder itself is on each node.
    (PREFIX / f"extras-{MINOR}").symlink_to(f"/opt/saltstack/extras-{MINOR}")
    (PREFIX / f"lib/python{MINOR}/site-packages/salt-extras.pth").write_text(EXTRAS_HOOK)
    if (PREFIX / "bin/salt-pip").exists():
        (PREFIX / "bin/salt-pip").write_text(SALT_PIP)


def main() -> None:
    os.environ["TMPDIR"] = str(WORK)
    os.environ["UV_CACHE_DIR"] = str(UV_CACHE)
    # This comes after Python's own flags. With those, one file of timelib takes 40 s, and not 5.
    os.environ["CPPFLAGS"] = "-O1 -g0"
    print(f"installing Python {MINOR}, and fetching the source", flush=True)
    with ThreadPoolExecutor() as pool:
        fetching = pool.submit(fetch_source)
        asyncio.run(install_python())
    tree = fetching.result()
    print("building Salt", flush=True)
    run(*UV_INSTALL, "--no-deps", "--no-cache", "--no-build-isolation", str(tree))
    print("installing its pinned dependencies", flush=True)
    pins = shipped_pins(tree)
    collect_built_wheels()
    relaxed = install_pins(pins) if pins else [install_unpinned(tree)]
    add_what_packages_have(tree)
    print(json.dumps(relaxed))


try:
    main()
except Exception as failure:  # A traceback would bury the cause.
    sys.exit(str(failure) or repr(failure))
