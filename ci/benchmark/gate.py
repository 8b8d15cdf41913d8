"""The pull-request gate on real fixes, against one run of every scenario."""

import ast
import difflib
import json
import random
import tarfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from .measure import against, measure, output, row

FIXES = 10
TARGET = 180
# A gate that is cut off here is known to miss the target, which is all that a median needs.
LONGEST = 200
TIMED_OUT = 124


def source_of(release: str) -> Path:
    """A folder with the `salt` package of a release."""
    folder = Path(f"source-{release}")
    lab = output("salt-assay", "up", "-", f"--salt={release}", stdin="nodes: {box: {}}")
    try:
        pack = "cd /opt/saltstack/salt/lib/python3.*/site-packages && tar -c --exclude=__pycache__ salt"
        measure("sh", "-c", 'salt-assay exec "$0" box -- sh -c "$1" >source.tar', lab, pack)
    finally:
        output("salt-assay", "down", lab)
    with tarfile.open("source.tar") as archive:
        archive.extractall(folder, filter="data")
    return folder


def bodies(text: str) -> dict[str, str]:
    """The code of each function's body, and under the empty name all the rest."""
    tree, found = ast.parse(text), {}
    scopes = [("", tree.body), *((it.name, it.body) for it in tree.body if isinstance(it, ast.ClassDef))]
    for scope, statements in scopes:
        for function in statements:
            if isinstance(function, (ast.FunctionDef, ast.AsyncFunctionDef)):
                code = function.body[ast.get_docstring(function) is not None :]
                found[f"{scope}.{function.name}".lstrip(".")] = "".join(map(ast.dump, code))
                function.body = []
    return {"": ast.dump(tree), **found}


def fixes(base: Path, later: Path) -> Iterator[tuple[str, str]]:
    """The name and the diff of each file's change, if that is to the body of just one function."""
    for path in sorted(base.rglob("*.py")):
        name = path.relative_to(base)
        if not (later / name).exists():
            continue
        old, new = path.read_text(), (later / name).read_text()
        if old == new:
            continue
        before, after = bodies(old), bodies(new)
        changed = [key for key in before if before[key] != after.get(key)]
        if len(changed) == 1 and changed != [""]:
            lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
            yield f"{name}: {changed[0]}", "".join(difflib.unified_diff(*lines, f"a/{name}", f"b/{name}"))


def gates(base: str, later: str) -> None:
    found = list(fixes(source_of(base), source_of(later)))
    chosen = random.Random(0).sample(found, min(FIXES, len(found)))
    whole = measure("salt-assay", "run", "all", "--as-base", "--out=all", statuses=(0, 1, 125))
    row(f"`all` on {base}, which a gate used to run on both sides", f"{whole.wall / 60:.0f} min", "")

    walls = []
    for name, diff in chosen:
        Path("fix.diff").write_text(diff)
        flags = ["--patch=fix.diff", "--allow-fixes", f"--affected-by={base}", "--fail-fast", "--out=gate"]
        command = ["timeout", str(LONGEST), "salt-assay", "compare", "all", f"--salt={base}", *flags]
        gate = measure(*command, statuses=(0, 1, TIMED_OUT, 125))
        count = len(json.loads(Path("gate/results.json").read_text())["asked"]["scenarios"])
        ending = "cut off" if gate.status == TIMED_OUT else f"exit {gate.status}"
        row(f"`{name}`", f"{gate.wall:.0f} s for {count} scenarios; {ending}", "")
        walls.append(gate.wall)
    what = f"the gate, median of {len(chosen)} of the {len(found)} one-function fixes in {later}"
    row(what, f"{median(walls):.0f} s", against(median(walls), TARGET, " s"))
