"""Makes the calls of /srv/calls.yaml in one masterless minion, and keeps the returns for `result`.

A call is a list: the function, its arguments, and perhaps a mapping of keywords. An exception is kept as
{"raised": text}, and the entry "status" has the return code of each call.
"""

import json
from pathlib import Path

import salt.client
import salt.config
import salt.utils.yaml

caller = salt.client.Caller(mopts={**salt.config.minion_config("/etc/salt/minion"), "file_client": "local"})
returns = {"status": {}}
for name, (function, *args) in salt.utils.yaml.safe_load(Path("/srv/calls.yaml").read_text()).items():
    kwargs = args.pop() if args and isinstance(args[-1], dict) else {}
    context = caller.sminion.functions.pack["__context__"]
    context["retcode"] = 0
    try:
        returns[name] = caller.cmd(function, *args, **kwargs)
    except Exception as error:
        returns[name] = {"raised": str(error)}
    returns["status"][name] = context.get("retcode")
Path("/tmp/calls.json").write_text(json.dumps({"local": returns}, default=repr))
