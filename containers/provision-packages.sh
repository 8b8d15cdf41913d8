#!/bin/bash
# Fetches the packages in $1 and $2 into a repository, which is all that apt knows in a lab. Installs those in $1.
# It follows apt-install.sh. The status 66 refuses a package, and the last line says why.
set -euo pipefail
read -ra installed <<<"$1"
read -ra installable <<<"$2"

repository=/opt/lab/apt
refusal=/run/refusal
# Without Pattern-Only, apt takes an unknown name that has a dot for a regular expression.
install=(apt-get -qy install --no-install-recommends --no-remove -o APT::Cmd::Pattern-Only=true)

fetch() {
    local output
    if output=$("${install[@]}" --simulate "$@" 2>&1); then
        "${install[@]}" --download-only --reinstall -o Dir::Cache::Archives=$repository "$@"
    else
        # A package that apt cannot install is no reason to try another mirror, so this only notes it.
        echo "apt cannot install $*: $(grep -m 1 '^E:' <<<"$output" | cut -c 4-);" \
            "correct the node's \`packages\` or \`installable\`" >$refusal
    fi
}

# apt_install calls this once it has chosen the sources.
update_and_install() {
    apt-get -q update --error-on=any || return
    fetch "${installed[@]}" || return
    # Each is fetched by itself, since two may conflict and still both be installable.
    for name in "${installable[@]}"; do
        fetch "$name" || return
    done
}

describe() {
    dpkg-deb --field "$1"
    printf 'Filename: ./%s\nSize: %s\nSHA256: %s\n\n' "$1" "$(stat -c %s "$1")" "$(sha256sum <"$1" | cut -c -64)"
}

mkdir -p $repository/partial
apt_install
[ ! -e $refusal ] || { cat $refusal >&2 && exit 66; }

cd $repository
rm -rf partial lock
shopt -s nullglob
# apt writes the colon of an epoch as %3a, which it would decode again in a file's address.
for file in *%3a*.deb; do mv "$file" "${file//%3a/-}"; done
for file in *.deb; do describe "$file"; done >Packages
rm -f /etc/apt/sources.list.d/*
echo "deb [trusted=yes] file:$repository ./" >/etc/apt/sources.list

# No service may start while the image is built. In a lab with systemd, they do.
policy=/usr/sbin/policy-rc.d
[ -e $policy ] || { printf '#!/bin/sh\nexit 101\n' >$policy && chmod 755 $policy && trap 'rm $policy' EXIT; }
# A package's scripts may save what they find of the host's proxy or mirror, so they find nothing.
rm -rf /host-settings
offline=(env -i PATH="$PATH" DEBIAN_FRONTEND=noninteractive)
"${offline[@]}" apt-get -q update --error-on=any
"${offline[@]}" "${install[@]}" "${installed[@]}"
