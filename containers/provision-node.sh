#!/bin/bash
# Adds to a base image what every node promises. See docs/scenario-files.md.
# It follows apt-install.sh. The status 65 refuses the image, and the last line says why.
set -euo pipefail

command -v apt-get >/dev/null || {
    echo "it has no apt-get; use an image that derives from Debian or Ubuntu" >&2
    exit 65
}

# agent.py starts commands as other users, which `subprocess` can do from Python 3.9 on.
check_python() {
    /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 9))' || {
        echo "it has $(/usr/bin/python3 --version), and a node needs 3.9 or later; use a newer image" >&2
        exit 65
    }
}
if [ -x /usr/bin/python3 ]; then check_python; fi

# Every Debian 12 host has e2fsprogs, mount and tzdata, and Salt's package of the minion depends on dctrl-tools.
apt_install ca-certificates curl dctrl-tools diffutils e2fsprogs iproute2 jq mawk mount netbase \
    openssh-client openssh-server openssl passwd procps python3 python3-cryptography sudo tzdata util-linux
check_python
rm -f /etc/ssh/ssh_host_*

# As Salt's packages create it.
id salt >/dev/null 2>&1 || useradd --system --user-group --home-dir /opt/saltstack/salt --shell /bin/bash salt

# Making an RSA key costs more than starting a container, so labs draw on a stock.
install -d -m 700 /opt/lab/keys
for number in {0..11}; do openssl genrsa -out "/opt/lab/keys/$number" 2048 2>/dev/null; done
