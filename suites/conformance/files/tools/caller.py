"""Does what `salt-call --local` does for each request in a pipe, so that Salt starts only once."""

import json
from pathlib import Path

import salt.client
import salt.config
import salt.utils.args

caller = salt.client.Caller(mopts={**salt.config.minion_config("/etc/salt/minion"), "file_client": "local"})
while True:
    function, *words = Path("/tmp/request").read_text().split("\0")[:-1]
    try:
        args, kwargs = salt.utils.args.parse_input(words, condition=False)
        value = caller.cmd(function, *args, **kwargs)
        text = value if isinstance(value, str) else json.dumps(value, default=repr)
    except Exception as error:
        text = f"error: {error}"
    Path("/tmp/reply").write_text(text.removesuffix("\n") + "\n")
