#!/bin/bash
# Usage: publish SUITE [NAME=VERSION[=CONTROL LINE]]... Builds tiny packages, and indexes them in the repository /srv/apt.
# Each has /usr/share/NAME/version and the conffile /etc/NAME.conf, and /srv/postinst/NAME as its script if that exists.
set -euo pipefail
suite=$1
shift
architecture=$(dpkg --print-architecture)
index=main/binary-$architecture/Packages
mkdir -p /srv/apt/pool "/srv/apt/dists/$suite/${index%/*}"
cd "/srv/apt/dists/$suite"

for package; do
    IFS='=' read -r name version line <<<"$package"
    tree=/run/publish/${name}_$version
    deb=/srv/apt/pool/${name}_${version#*:}.deb
    mkdir -p "$tree"/{DEBIAN,etc,usr/share/"$name"}
    echo "$version" >"$tree/usr/share/$name/version"
    echo "as shipped in $version" >"$tree/etc/$name.conf"
    echo "/etc/$name.conf" >"$tree/DEBIAN/conffiles"
    [ ! -e "/srv/postinst/$name" ] || install "/srv/postinst/$name" "$tree/DEBIAN/postinst"
    printf '%s\n' "Package: $name" "Version: $version" "Architecture: all" "Maintainer: Lab <lab@example.org>" \
        ${line:+"$line"} "Description: A tiny package" | tee "$tree/DEBIAN/control"
    dpkg-deb -Znone --build "$tree" "$deb" >/dev/null
    printf 'Filename: %s\nSize: %s\nSHA256: %s\n\n' "${deb#/srv/apt/}" "$(stat -c %s "$deb")" "$(sha256sum <"$deb" | cut -c -64)"
done >"$index"

printf '%s\n' "Suite: $suite" "Codename: $suite" "Date: $(date -Ru)" "Architectures: $architecture" "Components: main" \
    "SHA256:" " $(sha256sum <"$index" | cut -c -64) $(stat -c %s "$index") $index" >Release
