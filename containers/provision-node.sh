#!/bin/bash
# Adds to a base image what every node promises. See docs/scenario-files.md.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

command -v apt-get >/dev/null || {
    echo "the image has no apt-get; use one that derives from Debian or Ubuntu" >&2
    exit 1
}
apt-get -q update --error-on=any
apt-get -qy install --no-install-recommends \
    ca-certificates diffutils iproute2 mawk netbase openssh-client openssh-server openssl passwd \
    procps python3 python3-cryptography sudo util-linux
rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb /var/cache/apt/*.bin /etc/ssh/ssh_host_*

# As Salt's packages create it.
id salt >/dev/null 2>&1 || useradd --system --user-group --home-dir /opt/saltstack/salt --shell /bin/bash salt

# Making an RSA key costs more than starting a container, so labs draw on a stock.
install -d -m 700 /opt/lab/keys
for number in {0..11}; do openssl genrsa -out "/opt/lab/keys/$number" 2048 2>/dev/null; done
