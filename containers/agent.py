"""Runs commands in a container for the harness: one JSON object per line, in and out.

Deadlines and output limits act here, beside the command, so they hold whatever the command does.
"""

from __future__ import annotations

import base64
import contextlib
import fcntl
import json
import os
import pwd
import queue
import select
import signal
import subprocess
import sys
import tempfile
import threading
import time
from typing import IO, Any

PIPE_CAPACITY = 1 << 20
# In seconds. poll() takes no more than 24 days, and its caller waits again.
LONGEST_POLL = 86400
NO_MORE_PROCESSES = "the node has as many processes and threads as it may have"
inputs: dict[int, queue.Queue[bytes]] = {}
# The process group of each command that is out of time, and waits for the harness to look at it.
held: dict[int, int] = {}
output_lock = threading.Lock()


def send(**message: object) -> None:
    line = json.dumps(message).encode() + b"\n"
    with output_lock, contextlib.suppress(OSError):
        sys.stdout.buffer.write(line)
        sys.stdout.buffer.flush()


def launch(request: dict[str, Any], script: str) -> subprocess.Popen[bytes]:
    account = pwd.getpwnam(request["user"])
    name, home = account.pw_name, account.pw_dir
    pipes = [os.pipe() for _ in range(3)]
    (stdin, to_stdin), (from_stdout, stdout), (from_stderr, stderr) = pipes
    try:
        # Opening /dev/stderr opens the pipe anew, which only its owner may do.
        for descriptor in stdin, stdout, stderr:
            os.fchown(descriptor, account.pw_uid, account.pw_gid)
        process = subprocess.Popen(
            ["/bin/bash", script],
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=home if os.path.isdir(home) else "/",
            env={**os.environ, "HOME": home, "USER": name, "LOGNAME": name, **request["env"]},
            user=account.pw_uid,
            group=account.pw_gid,
            extra_groups=os.getgrouplist(name, account.pw_gid),
            start_new_session=True,
        )
        process.stdin = os.fdopen(os.dup(to_stdin), "wb")
        process.stdout = os.fdopen(os.dup(from_stdout), "rb")
        process.stderr = os.fdopen(os.dup(from_stderr), "rb")
        return process
    finally:
        for pipe in pipes:
            os.close(pipe[0])
            os.close(pipe[1])


def feed(pipe: IO[bytes], chunks: queue.Queue[bytes]) -> None:
    with contextlib.suppress(OSError), pipe:
        while chunk := chunks.get():
            pipe.write(chunk)
            pipe.flush()


def readable(descriptors: list[int], timeout: float | None) -> list[int]:
    """Waits like select(), which cannot take a descriptor above 1023."""
    poller = select.poll()
    for descriptor in descriptors:
        poller.register(descriptor, select.POLLIN)
    milliseconds = None if timeout is None else min(timeout, LONGEST_POLL) * 1000
    return [descriptor for descriptor, _ in poller.poll(milliseconds)]


def signal_group(leader: int, number: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader, number)


def relay(request: dict[str, Any], process: subprocess.Popen[bytes]) -> None:
    assert process.stdout and process.stderr
    pipes = {process.stdout.fileno(): "stdout", process.stderr.fileno(): "stderr"}
    room = dict.fromkeys(pipes, request["limit"])
    deadline = None if request["timeout"] is None else time.monotonic() + request["timeout"]
    exited, exit_signal = os.pipe()
    timed_out = False

    def await_exit() -> None:
        process.wait()
        os.close(exit_signal)

    def forward(pipe: int) -> None:
        data = os.read(pipe, PIPE_CAPACITY)
        if not data:
            del pipes[pipe]
        elif room[pipe] > 0:
            kept = base64.b64encode(data[: room[pipe]]).decode()
            send(id=request["id"], **{pipes[pipe]: kept})
        room[pipe] -= len(data)

    threading.Thread(target=await_exit).start()
    while True:
        left = None if deadline is None else deadline - time.monotonic()
        if left is not None and left <= 0:
            timed_out, deadline, left = True, None, None
            signal_group(process.pid, signal.SIGSTOP if request["hold"] else signal.SIGKILL)
            if request["hold"]:
                held[request["id"]] = process.pid
                send(id=request["id"], held=process.pid)
        ready = readable([exited, *pipes], left)
        for pipe in readable(list(pipes), 0):
            forward(pipe)
        if exited in ready:
            break
    os.close(exited)
    cut = min(room.values()) < 0
    send(id=request["id"], end={"status": process.returncode, "timed_out": timed_out, "cut": cut})

    # What the command left in the background may still write, and must neither block nor get SIGPIPE.
    room = dict.fromkeys(room, 0)
    while pipes:
        for pipe in readable(list(pipes), None):
            forward(pipe)


def run(request: dict[str, Any], chunks: queue.Queue[bytes]) -> None:
    try:
        # In a file, the command's words stay out of the process table.
        with tempfile.NamedTemporaryFile("wb", dir="/run/lab", prefix="step-") as script:
            script.write(request["script"].encode())
            script.flush()
            os.chmod(script.name, 0o644)
            process = launch(request, script.name)
            send(id=request["id"], pid=process.pid)
            threading.Thread(target=feed, args=(process.stdin, chunks)).start()
            relay(request, process)
    except KeyError:
        send(id=request["id"], refused=f"there is no account named {request['user']!r}")
    except (BlockingIOError, RuntimeError):
        send(id=request["id"], refused=NO_MORE_PROCESSES)
    except (OSError, ValueError) as error:
        send(id=request["id"], refused=str(error))
    finally:
        chunks.put(b"")
        del inputs[request["id"]]


def main() -> None:
    os.umask(0o022)
    os.makedirs("/run/lab", exist_ok=True)
    # The container's first process ends once it gets this lock, so a dead harness leaves nothing.
    # The lock is shared, since the harness may still hold it from setting the node up.
    with open("/run/lab.lock", "w") as lifeline:
        fcntl.flock(lifeline, fcntl.LOCK_SH)
        for line in sys.stdin.buffer:
            request = json.loads(line)
            if "script" in request:
                chunks = inputs[request["id"]] = queue.Queue()
                try:
                    threading.Thread(target=run, args=(request, chunks)).start()
                except RuntimeError:
                    send(id=request["id"], refused=NO_MORE_PROCESSES)
            elif "kill" in request:
                signal_group(held.pop(request["id"]), signal.SIGKILL)
            elif waiting := inputs.get(request["id"]):
                waiting.put(base64.b64decode(request["stdin"]))


main()
