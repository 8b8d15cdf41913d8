"""The same topologies and checks with salt-assay and with pytest-salt-factories, taking turns."""

import os
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from . import checks
from .alone import salt_alone
from .measure import Sample, against, measure, output, row

HERE = Path(__file__).parent
PEER = "pytest-salt-factories==1.0.5"
TOPOLOGIES = ["minion", "syndic", "ssh"]
# The measures, each with its target as a share of the peer's wall time.
MEASURES = [
    ("master and minion: start, one answer, teardown", "minion", False, 0.4),
    ("master and minion: to the first answer", "minion", True, 0.6),
    ("syndic: start, one answer, teardown", "syndic", False, 0.5),
    ("salt-ssh: start, one answer, teardown", "ssh", False, 0.5),
]
DOCKER_RUN = ["docker", "run", "--rm", "--init", "--entrypoint=", "--label=salt-assay=1"]


@contextmanager
def peers_machine() -> Iterator[list[str]]:
    """Gives the `docker run` of a container with a node's image, Salt and network, and with the peer."""
    lab = output("salt-assay", "up", "-", stdin="nodes: {box: {}}")
    try:
        node = output("docker", "ps", "--quiet", f"--filter=label=salt-assay.lab={lab}")
        image = output("docker", "inspect", "--format={{.Image}}", node)
        salt = output("docker", "exec", node, "readlink", "/opt/saltstack/salt")
        mounts = [f"--volumes-from={node}", f"--volume={lab}:/peer"]
        output("docker", "volume", "create", "--label=salt-assay=1", lab)
        # The release's own pins win over what the peer would bring.
        install = f"""cat >$PIP_CERT && {salt}/bin/python -m venv --system-site-packages /peer &&
            /peer/bin/pip install --quiet {PEER} && printf %s "$0" >/peer/test_peer.py"""
        settings = [
            "--env=PIP_CERT=/tmp/ca.crt",
            "--env=PIP_INDEX_URL",
            "--env=https_proxy",
            "--env=no_proxy",
        ]
        bundle = Path(os.environ.get("PIP_CERT") or ssl.get_default_verify_paths().cafile).read_text()
        tests = (HERE / "test_peer.py").read_text()
        output(*DOCKER_RUN, "-i", *mounts, *settings, image, "sh", "-c", install, tests, stdin=bundle)
        # On a developer's machine its files would be on a real disk, so they are on volumes here.
        yield [*DOCKER_RUN, *mounts, f"--network=container:{node}", "-v", "/tmp", "-v", "/var/tmp", image]
    finally:
        output("salt-assay", "down", lab)
        output("docker", "volume", "rm", "--force", lab)


def with_peer(machine: list[str], topology: str, set_up: str) -> Sample:
    """Its container's start and end are not counted."""
    container = output(*machine[:2], "--detach", *machine[2:], "sh", "-c", "mkdir -p /run/sshd; sleep 300")
    try:
        pytest = ["/peer/bin/pytest", "-qs", f"/peer/test_peer.py::test_{topology}"]
        settings = [f"--env=SET_UP={set_up}", f"--env=SITE={checks.for_the_peer()}"]
        return measure("docker", "exec", *settings, container, *pytest)
    finally:
        output("docker", "rm", "--force", "--volumes", container)


def with_salt_assay(topology: str) -> Sample:
    sample = measure("salt-assay", "run", str(HERE / f"{topology}.yaml"), "--out=out")
    sample.printed = next(Path("out").glob(f"*/{topology}/transcript.txt")).read_text()
    return sample


def until_answer(sample: Sample) -> float:
    return float(re.findall(r"answered at (\d+\.\d+)", sample.printed)[0]) - sample.started


def compare(rounds: int) -> None:
    samples: dict[tuple[str, str], list[Sample]] = {}
    with peers_machine() as machine:
        # The first round warms the caches of both.
        for _ in range(rounds + 1):
            for topology in TOPOLOGIES:
                samples.setdefault((topology, "ours"), []).append(with_salt_assay(topology))
                for set_up in ("stock", "tuned"):
                    samples.setdefault((topology, set_up), []).append(with_peer(machine, topology, set_up))
            samples.setdefault(("minion", "alone"), []).append(salt_alone())

    row("measure", "salt-assay", "peer, stock", "peer, tuned", "ratio", "target", heading=True)
    for name, topology, to_answer, target in MEASURES:
        runs = [samples[topology, who][1:] for who in ("ours", "stock", "tuned")]
        walls = [median(until_answer(it) if to_answer else it.wall for it in own) for own in runs]
        ratio = walls[0] / min(walls[1:])
        row(name, *(f"{wall:.1f} s" for wall in walls), f"{ratio:.2f}", against(ratio, target, ""))
        if not to_answer:
            cpus = [median(it.cpu for it in own) for own in runs]
            row("its CPU", *(f"{cpu:.1f} s" for cpu in cpus), f"{cpus[0] / min(cpus[1:]):.2f}", "")

    print()
    row("measure", "figure", "target", heading=True)
    ours, alone = (median(it.wall for it in samples["minion", who][1:]) for who in ("ours", "alone"))
    what = "master and minion, against Salt alone in containers that already run"
    row(what, f"{ours / alone:.2f} of {alone:.1f} s", against(ours / alone, 1.15, ""))


def fifty_checks(rounds: int) -> None:
    checks.write_scenario_files(Path("fifty"))
    ours, peers = [], []
    with peers_machine() as machine:
        for _ in range(rounds):
            ours.append(measure("salt-assay", "run", "fifty", "--out=out"))
            peers.append(with_peer(machine, "check", "tuned"))
    wall, peers_wall = (median(it.wall for it in runs) for runs in (ours, peers))
    cpu, peers_cpu = (median(it.cpu for it in runs) for runs in (ours, peers))
    ratio, what = wall / peers_wall, f"{len(checks.all_checks())} checks, against the tuned peer"
    row(what, f"{wall:.0f} s, or {ratio:.2f} of {peers_wall:.0f} s", against(ratio, 0.5, ""))
    row("their CPU", f"{cpu:.0f} s, or {cpu / peers_cpu:.2f} of {peers_cpu:.0f} s", "")
