"""The benchmark's topologies and checks, written for pytest-salt-factories. It runs in a container."""

import json
import os
import time
from contextlib import ExitStack

import pytest

SITE = json.loads(os.environ["SITE"])
TUNED = os.environ["SET_UP"] == "tuned"
# salt-assay's own settings, and none of the debug logging that the peer turns on.
MINION = {"enable_fqdns_grains": False, "log_level_logfile": "warning"} if TUNED else {}
MASTER = {**MINION, "worker_threads": 1} if TUNED else {}


@pytest.fixture(scope="session")
def salt_factories_config():
    return {"slow_stop": False, "inject_sitecustomize": False} if TUNED else {}


def note_answer(result):
    assert result.data is True, result
    print(f"answered at {time.time()}")


def test_minion(salt_factories):
    master = salt_factories.salt_master_daemon("master", overrides=MASTER)
    minion = master.salt_minion_daemon("web", overrides=MINION)
    with master.started(), minion.started():
        note_answer(master.salt_cli().run("test.ping", minion_tgt="web"))


def test_syndic(salt_factories):
    top = salt_factories.salt_master_daemon("top", overrides={**MASTER, "order_masters": True})
    # A syndic subscribes at its own master's port number, so the two masters need the same one.
    address = {"interface": "127.0.0.2", "publish_port": top.config["publish_port"]}
    syndic = top.salt_syndic_daemon(
        "syndic", master_overrides={**MASTER, **address}, minion_overrides={**MINION, "master": "127.0.0.2"}
    )
    syndic.after_terminate(syndic.minion.terminate)
    syndic.after_terminate(syndic.master.terminate)
    with top.started(), syndic.started():
        note_answer(top.salt_cli().run("test.ping", minion_tgt="syndic"))


def test_ssh(salt_factories, tmp_path):
    master = salt_factories.salt_master_daemon("master", overrides=MASTER)
    sshd = salt_factories.get_sshd_daemon(
        sshd_config_dict={"StrictModes": "no", "Subsystem": "sftp internal-sftp"}
    )
    roster = tmp_path / "roster"
    roster.write_text(f"target: {{host: 127.0.0.1, port: {sshd.listen_port}}}")
    salt_ssh = master.salt_ssh_cli(roster_file=roster, target_host="target", client_key=str(sshd.client_key))
    with sshd.started():
        note_answer(salt_ssh.run("--ignore-host-keys", "test.ping"))


@pytest.fixture(scope="session")
def site(salt_factories):
    """The `salt` command of a master whose minions all the checks share."""
    master = salt_factories.salt_master_daemon("master", overrides=MASTER)
    with ExitStack() as stack:
        for tree, files in (master.state_tree, SITE["states"]), (master.pillar_tree, SITE["pillar"]):
            for name, text in files.items():
                stack.enter_context(tree.base.temp_file(name, text))
        stack.enter_context(master.started())
        for name, grains in SITE["grains"].items():
            minion = master.salt_minion_daemon(name, overrides={**MINION, "grains": grains})
            stack.enter_context(minion.started())
        yield master.salt_cli()


@pytest.mark.parametrize("check", SITE["checks"])
def test_check(site, check):
    _area, flags, target, call, wanted = check
    printed = site.run("--static", *flags, *call, minion_tgt=target).stdout
    assert wanted in printed if isinstance(wanted, str) else json.loads(printed) == wanted
