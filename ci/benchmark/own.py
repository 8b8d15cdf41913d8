"""The measures that need no peer."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from statistics import median

from .measure import Sample, against, measure, output, row

BOX = "nodes: {box: {}}\n"
NOT_UTF_8 = r"/dev/zero | tr '\0' '\377' | tee /dev/stderr"


def run_file(text: str, statuses: tuple[int, ...] = (0,)) -> Sample:
    Path("one.yaml").write_text(text)
    return measure("salt-assay", "run", "one.yaml", "--out=out", statuses=statuses)


def harness(rounds: int) -> None:
    """A whole run with a master and a minion that are set up, but never started."""
    file = (
        "nodes: {master: {master: {}, manual: master}, web: {minion: {}, manual: minion}}\nsteps: [run: id]"
    )
    wall = median(run_file(file).wall for _ in range(rounds))
    row("the harness's own share of a two-node lab", f"{wall:.2f} s", against(wall, 1.2, " s"))


def sites(rounds: int) -> None:
    """What a node's extras add to a run of a master and a minion, once they have been fetched."""
    extras = {
        "nothing": "",
        "packages": "packages: git, pip: iniconfig",
        "systemd": "init: systemd",
    }
    walls: dict[str, list[float]] = {name: [] for name in extras}
    for _ in range(rounds + 1):
        for name, keys in extras.items():
            nodes = f"nodes: {{master: {{master: {{}}}}, web: {{minion: {{}}, {keys}}}}}"
            walls[name].append(run_file(f"{nodes}\nsteps: [run: id]").wall)
    plain = median(walls["nothing"][1:])
    for name, target in ("packages", 2), ("systemd", 5):
        added = median(walls[name][1:]) - plain
        row(f"what a lab with {name} adds to {plain:.1f} s", f"{added:+.1f} s", against(added, target, " s"))


def suites() -> None:
    shared = measure("salt-assay", "run", "--out=suites")
    figure = f"{shared.wall:.0f} s; CPU {shared.cpu:.0f} s"
    row("the five suites on one release", figure, against(shared.wall, 360, " s"))
    row("memory in that run", f"{shared.megabytes:.0f} MB", against(shared.megabytes, 100, " MB"))

    # A process for each scenario shares no lab.
    names = [it["scenario"] for it in json.loads(Path("suites/results.json").read_text())["results"]]
    Path("names").write_text("\n".join(names))
    jobs = output("salt-assay", "doctor").split("jobs:")[1].split()[0]
    fresh = measure("xargs", "--arg-file=names", "-n1", f"-P{jobs}", "salt-assay", "run")
    ratio = shared.wall / fresh.wall
    figure = f"{ratio:.2f} of {fresh.wall:.0f} s; CPU {fresh.cpu:.0f} s"
    row("the same against a fresh lab per scenario", figure, against(ratio, 0.5, ""))


def memory() -> None:
    floods = {
        "1 GB of text": "yes | head -c 1G",
        "1 GB that is not UTF-8, on both streams": f"head -c 1G {NOT_UTF_8}",
        "8 MiB of the same, all of which is kept": f"head -c 8M {NOT_UTF_8}",
    }
    for kind, command in floods.items():
        steps = [{"run": f"{command}; exit {status}", "timeout": 600} for status in (0, 1)]
        peak = run_file(f"{BOX}steps: {json.dumps(steps)}", statuses=(1,)).megabytes
        row(f"memory when steps print {kind}", f"{peak:.0f} MB", against(peak, 100, " MB"))


def growth() -> None:
    row("what grows", "usual", "ten times that", "time grows", "memory grows", heading=True)
    ways: list[tuple[str, int, Callable[[int], Sample]]] = [
        ("steps", 100, with_steps),
        ("scenarios, each with a lab", 20, lambda count: with_files(count, "")),
        ("results of a run, with no labs", 1000, lambda count: with_files(count, "since: 9999.0\n")),
    ]
    for what, usual, run in ways:
        few, many = run(usual), run(10 * usual)
        figures = (f"{it.wall:.1f} s, {it.megabytes:.0f} MB" for it in (few, many))
        row(
            f"{usual} {what}",
            *figures,
            f"{many.wall / few.wall:.1f}",
            f"{many.megabytes / few.megabytes:.1f}",
        )


def with_steps(count: int) -> Sample:
    return run_file(f"{BOX}steps:\n" + "  - {run: echo hello, expect: {stdout: hello}}\n" * count)


def with_files(count: int, head: str) -> Sample:
    folder = f"files-{count}"
    os.mkdir(folder)
    for number in range(count):
        Path(f"{folder}/{number}.yaml").write_text(f"{head}{BOX}steps: [run: id]")
    return measure("salt-assay", "run", folder, f"--out={folder}-out")
