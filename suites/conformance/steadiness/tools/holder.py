"""A beacon that holds a descriptor until it is closed, as the inotify beacon does."""

# Salt's loader provides __context__.
# ruff: noqa: F821

import os


def beacon(config):
    if "held" not in __context__:
        __context__["held"] = os.open("/tmp/held", os.O_CREAT)
    return []


def close(config):
    if "held" in __context__:
        os.close(__context__.pop("held"))
