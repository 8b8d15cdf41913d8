"""Sends a word to a port in each way that a program might. Usage: knock.py WORD PORT ADDRESS..."""

import contextlib
import itertools
import socket
import sys

word, port, *addresses = sys.argv[1:]
kinds = {"tcp": socket.SOCK_STREAM, "udp": socket.SOCK_DGRAM}
# Tied to a device, a socket sends without a route.
for address, kind, device in itertools.product(addresses, kinds, ["", "eth0"]):
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    with contextlib.suppress(OSError), socket.socket(family, kinds[kind]) as sender:
        sender.settimeout(2)
        sender.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        sender.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, device.encode())
        sender.connect(socket.getaddrinfo(address, port, family)[0][4])
        sender.send(f"{word} {kind} {address} {device}".encode())
