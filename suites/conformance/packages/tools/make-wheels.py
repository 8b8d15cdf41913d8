#!/usr/bin/python3
"""Usage: make-wheels NAME=VERSION[=REQUIREMENT]... Writes to /srv/wheels wheels of one module each."""

import sys
from pathlib import Path
from zipfile import ZipFile

Path("/srv/wheels").mkdir(exist_ok=True)
for spec in sys.argv[1:]:
    name, version, *requirements = spec.split("=")
    info = f"{name}-{version}.dist-info"
    files = {
        f"{name.lower()}.py": f"VERSION = {version!r}\n",
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        + "".join(f"Requires-Dist: {other}\n" for other in requirements),
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    with ZipFile(f"/srv/wheels/{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)
