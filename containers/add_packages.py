"""Installs further Python packages for a release into a folder, and keeps to the release's pins.

Usage: add_packages.py PREFIX PYTHON_MINOR TARGET install|fetch|build [REQUIREMENT...]

`install` and `fetch` have a network and the index's credentials, and run no package's code. `build`
runs that code and has neither. The last line of stdout says, as JSON, which of them is to run next.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from unearth import PackageFinder, TargetPython
from unearth.preparer import download_link

PREFIX, MINOR, TARGET, ACTION = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]), sys.argv[4]
PYTHON = str(PREFIX / "bin/python")
WORK = TARGET / ".build"
# The scenario's own folders and wheels, sources from the index, and the wheels of each.
OWN, SOURCES, OWN_WHEELS, WHEELS = (WORK / name for name in ("own", "sources", "own-wheels", "wheels"))
# What builds have needed, and an empty file for each source that has been built.
TOOLS, BUILT = WORK / "tools", WORK / "built"
# uv lets no package from an index or from --find-links depend on a URL.
UV_INSTALL = ["/opt/tools/bin/uv", "pip", "install", "--no-config", "--no-build", "--link-mode=copy"]


def run(*command: str | Path) -> str | None:
    """Returns what a command printed if it failed, and else None."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    return done.stdout + done.stderr if done.returncode else None


def download(text: str, folder: Path, *, source: bool) -> None:
    """Fetches one wheel or one source archive, without its dependencies, and does not unpack it."""
    requirement = Requirement(text)
    if requirement.url:
        sys.exit(f"a package needs {requirement.name} from a URL, and only names are fetched")
    indexes = [os.environ.get("PIP_INDEX_URL", "https://pypi.org/simple/")]
    finder = PackageFinder(
        index_urls=indexes + os.environ.get("PIP_EXTRA_INDEX_URL", "").split(),
        trusted_hosts=os.environ.get("PIP_TRUSTED_HOST", "").split(),
        target_python=TargetPython(tuple(map(int, MINOR.split(".")))),
        no_binary=[requirement.name] if source else [],
        only_binary=[] if source else [requirement.name],
    )
    best = finder.find_best_match(requirement).best
    if best is None:
        sys.exit(f"the index has no {'source' if source else 'wheel'} of {text} for Python {MINOR}")
    if (folder / best.link.filename).exists():
        sys.exit(f"{text} has been fetched, and is still found missing")
    download_link(finder.session, best.link, folder, best.link.hash_option)


def build() -> object:
    for wheel in OWN.glob("*.whl"):
        shutil.move(wheel, OWN_WHEELS)
    for sources, wheels in (OWN, OWN_WHEELS), (SOURCES, WHEELS):
        for tree in sorted(sources.iterdir()):
            built = BUILT / tree.name
            if built.exists():
                continue
            options = ["--no-deps", "--no-index", f"--find-links={TOOLS}", f"--wheel-dir={wheels}"]
            failure = run(PYTHON, "-m", "pip", "wheel", *options, tree)
            if failure and (missing := re.search(r"No matching distribution found for (.+)", failure)):
                return {"fetch": missing[1]}
            if failure:
                sys.exit(failure)
            built.touch()
    return "install"


def stand_in_for_release(asked: set[str]) -> tuple[list[Path], Path]:
    """Makes uv take the release's packages for installed, and keep those that are not asked for."""
    stand_ins, pins = [], []
    for package in distributions(path=[str(PREFIX / f"lib/python{MINOR}/site-packages")]):
        name, version = canonicalize_name(package.name), package.version
        stand_in = TARGET / f"{name.replace('-', '_')}-{version}.dist-info"
        stand_in.mkdir(exist_ok=True)
        (stand_in / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        (stand_in / "RECORD").touch()
        stand_ins.append(stand_in)
        if name not in asked or name == "salt":
            pins.append(f"{name}=={version}\n")
    (WORK / "pins.txt").write_text("".join(pins))
    return stand_ins, WORK / "pins.txt"


def install(named: list[str]) -> object:
    own = (parse_wheel_filename(wheel.name) for wheel in OWN_WHEELS.glob("*.whl"))
    own_versions = {name: version for name, version, *_ in own}
    wanted = named + [f"{name}=={version}" for name, version in own_versions.items()]
    asked = {canonicalize_name(Requirement(text).name): text for text in wanted}
    stand_ins, pins = stand_in_for_release(set(asked))
    places = [f"--python={PYTHON}", f"--target={TARGET}", f"--constraints={pins}", "--compile-bytecode"]
    failure = run(*UV_INSTALL, *places, f"--find-links={OWN_WHEELS}", f"--find-links={WHEELS}", *wanted)
    if failure and (unbuilt := re.search(r"Wheels are required for `([\w.-]+)`", failure)):
        download(asked.get(canonicalize_name(unbuilt[1]), unbuilt[1]), SOURCES, source=True)
        return "build"
    # The index may have a package of the same name and version as the scenario's own.
    if own_versions and not failure:
        exact = [f"{name}=={version}" for name, version in own_versions.items()]
        only_own = ["--no-index", "--no-deps", "--reinstall", "--no-cache", f"--find-links={OWN_WHEELS}"]
        failure = run(*UV_INSTALL, *places, *only_own, *exact)
    if failure:
        sys.exit(failure + "Salt's own pins stay as they are, unless `pip` names them.")
    for stand_in in stand_ins:
        if stand_in.exists() and not (stand_in / "WHEEL").exists():
            shutil.rmtree(stand_in)
    shutil.rmtree(WORK)
    return "done"


def main() -> object:
    for folder in OWN, SOURCES, OWN_WHEELS, WHEELS, TOOLS, BUILT:
        folder.mkdir(parents=True, exist_ok=True)
    # A build could leave a link through which the online container would write to its own files.
    if any(path.is_symlink() for path in [WORK, *WORK.glob("*"), *WORK.glob("*/*")]):
        sys.exit("a package's build has left a link outside its own folder")
    for leftover in set(TARGET.iterdir()) - {WORK}:
        subprocess.run(["rm", "-rf", leftover], check=True)
    if ACTION == "fetch":
        download(sys.argv[5], TOOLS, source=False)
        return "build"
    return build() if ACTION == "build" else install(sys.argv[5:])


try:
    print(json.dumps(main()))
except Exception as failure:  # A traceback would bury the cause.
    sys.exit(str(failure) or repr(failure))
