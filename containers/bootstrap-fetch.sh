#!/bin/bash
# Runs on a Debian host that reaches no image registry. Writes WORK/rootfs.tar: Debian's essential
# packages, unpacked but not yet configured. Needs no root and installs nothing.
set -euo pipefail
work=$1

# shellcheck source=/dev/null
codename=$(. /etc/os-release && [ "$ID" = debian ] && echo "$VERSION_CODENAME") || {
    echo "this host is not Debian, so it has no Debian packages to offer" >&2
    exit 1
}

root=$work/root
mkdir -p "$work"/lists/partial "$work"/archives/partial "$root"/{etc/apt,debs} "$root"/usr/{bin,sbin,lib,lib64}
touch "$work/status"

# The host's own mirrors, without its third-party sources.
# shellcheck disable=SC2016
apt-get indextargets --no-release-info --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' |
    grep -E " $codename(-updates|-security)? main$" | sort -u >"$work/sources.list"

apt=(apt-get -qq -y
    -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::State::Lists="$work/lists" -o Dir::State::status="$work/status"
    -o Dir::State::extended_states="$work/extended" -o Dir::Cache="$work"
    -o Dir::Cache::Archives="$work/archives" -o Debug::NoLocking=1
    -o APT::Install-Recommends=0 -o APT::Sandbox::User="$(id -un)")
"${apt[@]}" update --error-on=any
"${apt[@]}" install --download-only '?essential' apt mawk usr-is-merged ca-certificates

for folder in bin sbin lib lib64; do ln -s "usr/$folder" "$root/$folder"; done
for deb in "$work"/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$deb" | tar -xp --keep-directory-symlink -C "$root"
    mv "$deb" "$root/debs/"
done
cp "$work/sources.list" "$root/etc/apt/sources.list"
tar -cf "$work/rootfs.tar" --owner=0 --group=0 --numeric-owner -C "$root" .
