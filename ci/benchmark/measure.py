"""Wall time, CPU and memory of a command."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

# The longest command is a run of every scenario, which takes close to an hour on two cores.
DEADLINE = "3h"


@dataclass
class Sample:
    started: float
    wall: float
    cpu: float
    megabytes: float
    printed: str
    status: int


def busy_seconds() -> float:
    """Of the whole machine, so that containers, the engine and its file system count."""
    with open("/proc/stat") as stat:
        user, nice, system, _, _, irq, softirq = map(int, stat.readline().split()[1:8])
    return (user + nice + system + irq + softirq) / os.sysconf("SC_CLK_TCK")


def measure(*command: str, statuses: tuple[int, ...] = (0,)) -> Sample:
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        busy, started = busy_seconds(), time.time()
        child = subprocess.Popen(
            ["timeout", DEADLINE, *command], stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        _, ending, usage = os.wait4(child.pid, 0)
        status = child.returncode = os.waitstatus_to_exitcode(ending)
        wall, cpu = time.time() - started, busy_seconds() - busy
        log.seek(0)
        if status not in statuses:
            sys.exit(f"{' '.join(command)} exited with {status}:\n{log.read()[-4000:]}")
        return Sample(started, wall, cpu, usage.ru_maxrss * 1024 / 1e6, log.read(), status)


def output(*command: str, stdin: str = "") -> str:
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=3600, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(command[:3])} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def row(*cells: str, heading: bool = False) -> None:
    print(f"| {' | '.join(cells)} |" + ("\n|" + " --- |" * len(cells)) * heading, flush=True)


def against(figure: float, target: float, unit: str) -> str:
    return f"{target:g}{unit}: {'met' if figure <= target else 'MISSED'}"
