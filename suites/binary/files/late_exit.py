"""A server that dies at its first client, and whose parent learns of that two seconds later.

On a busy machine any exit is reported late, but only now and then. Here a tracer makes it so
every time, since the kernel tells the parent only once the tracer has let go.
"""

import ctypes
import os
import signal
import socket
import time

PR_SET_PTRACER = 0x59616D61
PR_SET_PTRACER_ANY = ctypes.c_ulong(-1)
PTRACE_SEIZE = 0x4206

libc = ctypes.CDLL(None)
# A kernel with Yama lets a child trace its parent only with this consent.
libc.prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, None, None, None)

server = os.getpid()
listener = socket.create_server(("", 7000))
client, _ = listener.accept()
if os.fork() == 0:
    os.setsid()
    listener.close()
    client.close()
    assert libc.ptrace(PTRACE_SEIZE, server, None, None) == 0
    os.kill(server, signal.SIGKILL)
    time.sleep(2)
else:
    signal.pause()
