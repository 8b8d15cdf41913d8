"""Answers "no such name" to every DNS query, in the background, for as long as its node lives.

Docker's resolver knows the lab's nodes and passes other queries here. With nobody to answer them,
some versions of it stay silent, and each look-up waits 10 s.
"""

import os
import socket

IS_REPLY, NO_SUCH_NAME = 0x80, 0x83

server = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
server.bind(("127.0.0.1", 53))
if os.fork() == 0:
    os.closerange(0, 3)
    while True:
        query, asker = server.recvfrom(4096)
        if len(query) > 4:
            server.sendto(query[:2] + bytes([query[2] | IS_REPLY, NO_SUCH_NAME]) + query[4:], asker)
