"""Copies a Salt event bus to stdout, a base64 line per read, through the daemon's restarts.

Usage: tap.py ADDRESS, a glob of the bus's socket or a TCP port on this node. It imports nothing of
Salt, so it costs no start-up time and cannot share a release's bugs. Each byte on stdin is answered
with "*flushed", once all that the bus had sent until then has been passed on.
"""

from __future__ import annotations

import base64
import contextlib
import glob
import os
import select
import socket
import sys


def connect(address: str) -> socket.socket:
    if address.isdigit():
        return socket.create_connection(("127.0.0.1", int(address)))
    bus = socket.socket(socket.AF_UNIX)
    bus.connect(next(glob.iglob(address), address))
    return bus


def answer_flush() -> None:
    if not os.read(0, 1):
        sys.exit()
    print("*flushed", flush=True)


def copy(bus: socket.socket) -> None:
    while True:
        if bus.fileno() not in select.select([bus.fileno(), 0], [], [])[0]:
            answer_flush()
        elif data := bus.recv(1 << 16):
            print(base64.b64encode(data).decode(), flush=True)
        else:
            return


while True:
    with contextlib.suppress(OSError), connect(sys.argv[1]) as connection:
        print("*attached", flush=True)
        try:
            copy(connection)
        finally:
            print("*detached", flush=True)
    if select.select([0], [], [], 0.02)[0]:
        answer_flush()
