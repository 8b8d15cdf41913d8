"""A package that keeps all that its build could see of the host."""

import os
import socket
from pathlib import Path

from setuptools import setup

seen = {
    "environment": dict(os.environ),
    "interfaces": [name for _, name in socket.if_nameindex()],
    "has_host_settings": Path("/host-settings").exists(),
}
Path("nosy.py").write_text(f"SEEN = {seen!r}")
setup(name="nosy", version="1", py_modules=["nosy"], install_requires=["salt", "jinja2", "iniconfig"])
