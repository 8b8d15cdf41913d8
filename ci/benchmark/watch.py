"""The time from a save to its verdict under `--watch`, against a cold run of a release."""

import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from .measure import against, measure, row

SCENARIO = "watched.yaml"


def saves(rounds: int, checkout: Path | None) -> None:
    shutil.copy(Path(__file__).with_name("minion.yaml"), SCENARIO)
    compare("a scenario file", rounds, 0.3, Path(SCENARIO))
    if checkout:
        shutil.copytree(checkout, "checkout", symlinks=True)
        compare(
            "a line of a checkout", rounds, 1.0, Path("checkout/salt/modules/test.py"), "--salt=./checkout"
        )


def compare(what: str, rounds: int, target: float, edited: Path, *arguments: str) -> None:
    command = ["timeout", "3600", "salt-assay", "run", SCENARIO, "--watch", "--out=watched", *arguments]
    watched, cold = [], []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watcher:
        assert watcher.stdout
        try:
            read_until(watcher.stdout, "watching")
            for _ in range(rounds):
                started = time.time()
                with edited.open("a") as file:
                    file.write("# saved\n")
                read_until(watcher.stdout, "pass ")
                watched.append(time.time() - started)
                read_until(watcher.stdout, "watching")
                cold.append(measure("salt-assay", "run", SCENARIO, "--out=cold").wall)
        finally:
            watcher.send_signal(signal.SIGINT)
            watcher.communicate()
    ratio = median(watched) / median(cold)
    figure = f"{median(watched):.1f} s, or {ratio:.2f} of {median(cold):.1f} s"
    row(f"from saving {what} to its verdict", figure, against(ratio, target, ""))


def read_until(lines: Iterator[str], start: str) -> None:
    seen = ""
    for line in lines:
        if line.startswith(start):
            return
        seen += line
        if line.startswith("watching"):
            break
    sys.exit(f"--watch printed no line that begins with {start!r}:\n{seen[-4000:]}")
