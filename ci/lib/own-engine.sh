# shellcheck shell=bash
# Sourced by a script in ci/checks, after common.sh. It starts that script again in a network
# namespace with no route to the outside, where start_engine gives it a new engine. That needs root.
# The new engine gets the default release from a cache folder, and the packages of the scenario in $site.
# shellcheck disable=SC2154
if [ -z "${OUTER_WORK:-}" ]; then
    salt-assay install 3008.6 --cache "$work/cache"
    salt-assay run - --salt 3008.6 --cache "$work/cache" --out "$work/filled" <<<"$site" >/dev/null
    DRIVER=$(docker info --format '{{.Driver}}') OUTER_WORK=$work SALT_ASSAY_ON_PATH=1 \
        unshare --net --mount "ci/checks/$(basename "$0")"
    exit
fi
export SALT_ASSAY_CACHE=$OUTER_WORK/cache XDG_CACHE_HOME=$work/index DOCKER_HOST=unix://$work/engine.sock
ip link set lo up
# An empty /run keeps the engine from finding the other one's containerd.
mount -t tmpfs none /run
cd "$work" || exit
trap 'jobs -p | xargs -r kill 2>/dev/null || :; wait; rm -rf "$work"' EXIT

# start_engine DOCKERD_FLAGS...
start_engine() {
    dockerd --host "$DOCKER_HOST" "$@" --config-file <(echo {}) --storage-driver "$DRIVER" \
        --data-root "$OUTER_WORK/engine" </dev/null >engine.log 2>&1 &
    await 90 docker info &>/dev/null || tail engine.log
}
