"""Notes each function of Salt that runs, in whichever process imports `salt`.

In a traced copy of the package this is `salt/_trace_calls.py`, and the first import of
`salt/__init__.py`. So it needs no variable that sudo could drop, and salt-ssh takes it along.
"""

from __future__ import annotations

import os
import sys
import threading
from types import CodeType, FrameType

PACKAGE = os.path.dirname(__file__)
# Salt's loader resolves links in the package's path, and Python's own imports do not.
PREFIXES = {PACKAGE + "/", os.path.realpath(PACKAGE) + "/"}


def log_path() -> str:
    """Each account has a file of its own, since a daemon may change its user as it runs."""
    return f"/dev/shm/salt-calls-{os.geteuid()}"


def note(code: CodeType) -> None:
    for prefix in PREFIXES:
        if code.co_filename.startswith(prefix):
            line = f"salt/{code.co_filename[len(prefix) :]}:{code.co_firstlineno}:{code.co_name}\n"
            if line not in noted:
                noted.add(line)
                # The file is not kept open, because daemons close what they did not open.
                log = os.open(log_path(), os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
                # The process's umask may have left the file unwritable for the next time.
                os.fchmod(log, 0o600)
                os.write(log, line.encode())
                os.close(log)


noted: set[str] = set()
if os.path.exists(log_path()):
    with open(log_path(), encoding="utf-8") as earlier:
        noted.update(earlier)

if sys.version_info >= (3, 12):

    def on_first_call(code: CodeType, _offset: int) -> object:
        note(code)
        return sys.monitoring.DISABLE

    sys.monitoring.use_tool_id(sys.monitoring.COVERAGE_ID, "salt-assay")
    sys.monitoring.register_callback(
        sys.monitoring.COVERAGE_ID, sys.monitoring.events.PY_START, on_first_call
    )
    sys.monitoring.set_events(sys.monitoring.COVERAGE_ID, sys.monitoring.events.PY_START)
else:
    # Holding each code object keeps its id from being given to another.
    seen: dict[int, CodeType] = {}

    def on_call(frame: FrameType, _event: str, _argument: object) -> None:
        code = frame.f_code
        if id(code) not in seen:
            seen[id(code)] = code
            note(code)

    threading.settrace(on_call)
    sys.settrace(on_call)
