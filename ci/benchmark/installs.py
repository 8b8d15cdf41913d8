"""The first run, further installs and a bisect. They begin by removing every image and release."""

from statistics import median

from .measure import against, measure, output, row

FIRST_COMMAND = ["salt-assay", "run", "supervisor::no_root_process", "--salt=3006.25,3008.6", "--out=first"]
# Half of the five and a half minutes that it took when nothing was fetched side by side.
FIRST_TARGET = 165
BISECTED = "supervisor::no_root_process::minion"


def stored_megabytes() -> float:
    """What the published releases take on disk. A file that several of them share counts once."""
    image = output("docker", "images", "--quiet", "salt-assay/node").split()[0]
    volume = ["--volume=salt-assay-releases:/releases:ro", "--label=salt-assay=1", "--network=none"]
    sizes = output("docker", "run", "--rm", *volume, "--entrypoint=du", image, "-sB1", "/releases")
    return int(sizes.split()[0]) / 1e6


def keep_only_images_and(release: str) -> None:
    """The downloads go too, so that no wheel or Python is left from an earlier measure."""
    volumes = output("docker", "volume", "ls", "--quiet", "--filter=label=salt-assay=1").split()
    output("docker", "volume", "rm", *volumes)
    output("salt-assay", "install", release)


def neighbours(*releases: str) -> None:
    walls, sizes = [], []
    for release in releases:
        before = stored_megabytes()
        walls.append(measure("salt-assay", "install", release).wall)
        sizes.append(stored_megabytes() - before)
    wall, size, names = median(walls), median(sizes), ", ".join(releases)
    row(f"installing a release after its neighbour: {names}", f"{wall:.1f} s", against(wall, 12, " s"))
    row("the disk that each takes", f"{size:.0f} MB", against(size, 355 / 2, " MB"))


def from_nothing() -> None:
    output("salt-assay", "clean", "--all")
    first = measure(*FIRST_COMMAND)
    figure = f"{first.wall:.0f} s; CPU {first.cpu:.0f} s"
    row("the README's first command, less the compile", figure, against(first.wall, FIRST_TARGET, " s"))
    neighbours("3008.5", "3008.4", "3008.3")
    neighbours("3006.24", "3006.23", "3006.22")
    wall = measure("salt-assay", "install", "3007.17").wall
    row("installing the first release on another Python: 3007.17", f"{wall:.0f} s", against(wall, 45, " s"))

    keep_only_images_and("3008.6")
    bisect = measure("salt-assay", "bisect", BISECTED, "--salt=3006.0..3006.30", "--out=bisect")
    what = "`bisect` over 3006.0..3006.30, with only 3008.6 installed"
    row(what, f"{bisect.wall:.0f} s; CPU {bisect.cpu:.0f} s", against(bisect.wall, 240, " s"))
