# shellcheck shell=bash
# Sourced by the scripts in ci/. It moves to the project's folder, builds salt-assay and puts it on
# PATH, and makes the temporary folder $work. With SALT_ASSAY_ON_PATH set, nothing is built, and the
# salt-assay that is already on PATH is used.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

if [ -z "${SALT_ASSAY_ON_PATH:-}" ]; then
    cargo build --quiet --profile "${profile:-dev}"
    PATH=$PWD/target/${profile:-debug}:$PATH
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
passed=0 failed=0

# expect WHAT WANTED GOT
expect() {
    if [ "$2" = "$3" ]; then
        passed=$((passed + 1))
        echo "ok    $1: $3"
    else
        failed=$((failed + 1))
        echo "WRONG $1: wanted $2, got $3"
    fi
}

conclude() {
    echo "$passed passed, $failed failed"
    [ "$failed" = 0 ] && [ "$passed" -gt 0 ]
}

# verdict_of SCENARIO: reads a run's output.
verdict_of() {
    awk -v name="$1" '$2 == name && $3 == "on" {print $1; exit}'
}

# verdicts ARGUMENTS...: runs them, and prints the distinct verdicts.
verdicts() {
    salt-assay run "$@" </dev/null | awk '/ on .* \([0-9.]+ s\)/ && !/^ / {print $1}' | sort -u | xargs || true
}

# verdict_table FOLDER: each scenario of a run, with its verdict.
verdict_table() {
    python3 -c 'import json, sys; [print(it["scenario"], it["verdict"]) for it in json.load(sys.stdin)["results"]]' \
        <"$1/results.json"
}

# owned KIND PID: the containers, networks or volumes that a process made.
owned() {
    local all=()
    [ "$1" != container ] || all=(--all)
    docker "$1" ls "${all[@]}" --filter label=salt-assay.owner --format '{{.Label "salt-assay.owner"}}' | grep -c "/$2$" || :
}

# await SECONDS COMMAND...: repeats the command until it succeeds, or the time is up.
await() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        [ $SECONDS -lt $deadline ] || return 1
        sleep 0.05
    done
}

# interrupt SIGNAL PID WHEN: signals a run that this shell started, and checks that it leaves nothing within 10 s.
interrupt() {
    local began=${EPOCHREALTIME/[.,]/} status=0
    kill -s "$1" "$2"
    wait "$2" || status=$?
    local took=$(((${EPOCHREALTIME/[.,]/} - began) / 1000))
    local left=$(($(owned container "$2") + $(owned network "$2")))
    left=$((left + $(find "${TMPDIR:-/tmp}" -maxdepth 1 -name "salt-assay-scratch.*-$2.*" | wc -l)))
    expect "SIG$1 $3, after $took ms" "exit $((128 + $(kill -l "$1"))), 0 left, in time" \
        "exit $status, $left left, $([ $took -le 10000 ] && echo in time || echo late)"
}

# unpack_sdist VERSION FOLDER. pip runs an sdist's code, so it does so in the installer's image.
unpack_sdist() {
    salt-assay install "$1" >/dev/null
    mkdir -p "$2"
    # shellcheck disable=SC2016
    docker run --rm -i --label salt-assay=1 --volume /work --env TMPDIR=/work --env PIP_CERT=/work/ca.crt \
        --env PIP_INDEX_URL --env https_proxy --env no_proxy --entrypoint bash \
        "$(docker images --quiet salt-assay/installer | head -n 1)" \
        -c 'cat >$PIP_CERT && /opt/tools/bin/pip download --quiet --no-deps --no-binary salt --dest /work "salt==$0" >&2 &&
            cat /work/salt-*.tar.gz' "$1" <"${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}" |
        tar -xz --no-same-owner --strip-components=1 -C "$2"
}
