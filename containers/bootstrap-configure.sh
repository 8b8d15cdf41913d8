#!/bin/bash
# Runs in a container of the tree that bootstrap-fetch.sh unpacked, and makes it a Debian system.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

touch /var/lib/dpkg/status
ln -sf mawk /usr/bin/awk
printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
chmod 755 /usr/sbin/policy-rc.d
printf '%s\n' force-unsafe-io 'path-exclude /usr/share/'{doc,man,locale,info}'/*' >/etc/dpkg/dpkg.cfg.d/slim

# The maintainer scripts of all other packages rely on these.
for package in base-passwd base-files dpkg libc6 perl-base mawk debconf; do
    dpkg --force-depends --install /debs/"$package"_*.deb
done
dpkg --force-depends --skip-same-version --unpack /debs/*.deb
dpkg --configure --pending
rm -rf /debs /usr/share/{doc,man,locale,info}/*
