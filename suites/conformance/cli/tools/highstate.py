"""Prints each case of /srv/cases.yaml through the highstate outputter, into /tmp/out/CASE.

A case has the returns by minion under `data`, and minion options beside it.
"""

from pathlib import Path

import salt.config
import salt.output
import salt.utils.yaml

config = {**salt.config.minion_config("/etc/salt/minion"), "color": False}
out = Path("/tmp/out")
out.mkdir()
text = Path("/srv/cases.yaml").read_text()
for name in salt.utils.yaml.safe_load(text)["cases"]:
    # The outputter changes its input, so each case reads a fresh copy.
    case = salt.utils.yaml.safe_load(text)["cases"][name]
    data = case.pop("data")
    try:
        printed = salt.output.out_format(data, "highstate", {**config, **case})
    except Exception as error:
        printed = f"raised: {error!r}"
    (out / name).write_text(printed + "\n")
