"""Prints all that comes to some ports, by TCP or UDP, over IPv4 or IPv6. Usage: listen.py PORT..."""

import select
import socket
import sys

streams = [
    socket.create_server(("", int(port)), family=socket.AF_INET6, dualstack_ipv6=True)
    for port in sys.argv[1:]
]
datagrams = [socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) for _ in streams]
for datagram, port in zip(datagrams, sys.argv[1:], strict=True):
    datagram.bind(("", int(port)))
print("listening", flush=True)
while True:
    for ready in select.select(streams + datagrams, [], [])[0]:
        print((ready.accept()[0] if ready in streams else ready).recv(512), flush=True)
