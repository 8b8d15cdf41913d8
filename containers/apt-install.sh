#!/bin/bash
# Runs before each provision script, and gives it `apt_install PACKAGE...`.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

# The harness makes this folder if the host has apt, and removes it before the image is saved.
host_apt=/host-settings/apt

update_and_install() {
    apt-get -q update --error-on=any && apt-get -qy install --no-install-recommends "$@"
}

install_as_the_host_would() (
    # shellcheck source=/dev/null
    . /etc/os-release
    export APT_CONFIG=$host_apt/apt.conf
    if [ -s "$host_apt/$ID.list" ]; then
        sed "s/@CODENAME@/${VERSION_CODENAME:-}/" "$host_apt/$ID.list" >$host_apt/sources.list
        echo "Dir::Etc::SourceList \"$host_apt/sources.list\"; Dir::Etc::SourceParts \"-\";" >>$APT_CONFIG
    fi
    update_and_install "$@"
)

apt_install() {
    # A mirror need not carry any release but the host's own, so the image's sources are the second choice.
    if [ ! -d $host_apt ] || ! install_as_the_host_would "$@"; then
        update_and_install "$@"
    fi
    rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb /var/cache/apt/*.bin
}
