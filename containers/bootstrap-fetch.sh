#!/bin/bash
# Runs on a Debian host that reaches no image registry. Writes WORK/rootfs.tar: the essential packages
# of the apt sources in $SOURCES, unpacked but not yet configured. Needs no root and installs nothing.
set -euo pipefail
work=$1

root=$work/root
mkdir -p "$work"/lists/partial "$work"/archives/partial "$root"/{etc/apt,debs} "$root"/usr/{bin,sbin,lib,lib64}
touch "$work/status"
echo "$SOURCES" >"$work/sources.list"

# The host's pins and default release are meant for its own version of Debian.
apt=(apt-get -qq -y
    -o APT::Default-Release= -o Dir::Etc::Preferences=/dev/null -o Dir::Etc::PreferencesParts=/dev/null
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
# The address of the host's mirror may hold a password, so the image gets the sources of the official one.
cat >"$root/etc/apt/sources.list" <<END
deb http://deb.debian.org/debian bookworm main
deb http://deb.debian.org/debian bookworm-updates main
deb http://deb.debian.org/debian-security bookworm-security main
END
tar -cf "$work/rootfs.tar" --owner=0 --group=0 --numeric-owner -C "$root" .
