"""Copies a Salt event bus to stdout, a base64 line per read, through the daemon's restarts.

Usage: tap.py ADDRESS, a glob of the bus's socket or a TCP port on this node. It imports nothing of
Salt, so it costs no start-up time and cannot share a release's bugs.
"""

import base64
import contextlib
import glob
import socket
import sys
import time


def connect(address: str) -> socket.socket:
    if address.isdigit():
        return socket.create_connection(("127.0.0.1", int(address)))
    bus = socket.socket(socket.AF_UNIX)
    bus.connect(next(glob.iglob(address), address))
    return bus


while True:
    with contextlib.suppress(OSError), connect(sys.argv[1]) as connection:
        print("*attached", flush=True)
        try:
            while data := connection.recv(1 << 16):
                print(base64.b64encode(data).decode(), flush=True)
        finally:
            print("*detached", flush=True)
    time.sleep(0.02)
