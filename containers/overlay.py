"""Byte-compiles a checkout's `salt` package, reusing the work done for files that have not changed.

Usage: overlay.py INSTALLED OVERLAY [FILE...], run by the release's own Python. OVERLAY is later mounted
over INSTALLED. The FILEs are the only ones in it that have changed since it was last compiled.
"""

from __future__ import annotations

import os
import py_compile
import shutil
import sys
from importlib.util import cache_from_source
from pathlib import Path

installed, overlay = Path(sys.argv[1]), Path(sys.argv[2])

for generated in ("_version.txt", "_version.py", "_syspaths.py"):
    if (installed / generated).exists() and not (overlay / generated).exists():
        shutil.copy(installed / generated, overlay / generated)

edited = [overlay / name for name in sys.argv[3:]]
for source in edited or list(overlay.rglob("*.py")):
    if source.suffix != ".py" or not source.is_file():
        continue
    # If the file no longer compiles, nothing would replace what it was compiled to before.
    if os.path.exists(cache_from_source(str(source))):
        os.remove(cache_from_source(str(source)))
    twin = installed / source.relative_to(overlay)
    compiled = cache_from_source(str(twin))
    if os.path.exists(compiled) and twin.read_bytes() == source.read_bytes():
        # Python trusts a compiled file only if the source's time is the one recorded in it.
        os.utime(source, ns=(twin.stat().st_atime_ns, twin.stat().st_mtime_ns))
        (source.parent / "__pycache__").mkdir(exist_ok=True)
        shutil.copyfile(compiled, cache_from_source(str(source)))
    else:
        py_compile.compile(str(source), dfile=str(twin))
