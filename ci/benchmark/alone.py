"""A master and a minion that start, answer and end in containers that already run."""

from .measure import Sample, measure, output

# The master has the one worker that salt-assay would give it.
LAB = """
nodes:
  master: {master: {worker_threads: 1}, manual: master}
  web: {minion: {}, manual: minion}
"""
START_MINION = """
salt-minion --log-level=info >/tmp/log 2>&1 &
until grep -qs 'ready to receive' /tmp/log; do sleep 0.02; done"""
# The arguments are the two containers, and the script above.
RUN = """set -e
docker exec --detach "$0" salt-master
docker exec "$1" timeout 60 sh -c "$2"
docker exec "$0" salt web test.ping | grep -q True
docker exec "$0" pkill -KILL salt-master &
docker exec "$1" pkill -KILL salt-minion
wait"""


def salt_alone() -> Sample:
    lab = output("salt-assay", "up", "-", stdin=LAB)
    try:
        filters = [f"--filter=label=salt-assay.lab={lab}", "--filter=label=salt-assay.node="]
        nodes = [output("docker", "ps", "--quiet", filters[0], filters[1] + it) for it in ("master", "web")]
        return measure("sh", "-c", RUN, *nodes, START_MINION)
    finally:
        output("salt-assay", "down", lab)
