"""A salt-ssh wrapper module that makes many calls, so that salt-ssh starts only once."""

# Salt's loader provides __salt__ and __context__.
# ruff: noqa: F821

import json
import os
from pathlib import Path

import salt.utils.yaml


def _call(function, args):
    kwargs = args.pop() if args and isinstance(args[-1], dict) else {}
    try:
        value = function(*args, **kwargs)
    except Exception as error:
        return {"error": str(error)}
    if isinstance(value, dict) and "local" in value:
        return {"value": value["local"]["return"], "retcode": value["local"].get("retcode", 0)}
    return {"value": value, "retcode": __context__.get("retcode", 0)}


def run(path):
    """Makes each call, `NAME: [FUNCTION, ARGUMENT..., {KEYWORDS}]`, and writes /tmp/results/NAME."""
    folder = Path("/tmp/results")
    folder.mkdir(exist_ok=True)
    for name, (function_name, *args) in salt.utils.yaml.safe_load(Path(path).read_text()).items():
        function = __salt__[function_name]
        # A state function closes the file client and changes the pillar, so each call has its own process.
        if os.fork() == 0:
            try:
                (folder / name).write_text(json.dumps(_call(function, args), default=repr))
            finally:
                os._exit(0)
        os.wait()
    return True
