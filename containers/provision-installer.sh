#!/bin/bash
# Adds to a node image the tools that install a release. The compiler builds pins that have no wheel.
# It follows apt-install.sh. The status 65 refuses the image, and the last line says why.
set -euo pipefail

# py-rattler is not published for older Pythons.
/usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' || {
    echo "its base has $(/usr/bin/python3 --version), and installing Salt needs 3.10 or later;" \
        "give --base an image of Debian 12, Ubuntu 22.04 or later" >&2
    exit 65
}

apt_install gcc libc6-dev python3-venv

/usr/bin/python3 -m venv /opt/tools
/opt/tools/bin/pip install --no-cache-dir 'pip>=25.1' 'uv==0.13.*' 'py-rattler==0.30.*' 'unearth==0.19.*'
