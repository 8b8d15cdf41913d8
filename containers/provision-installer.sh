#!/bin/bash
# Adds to a node image, or to its base, the tools that install a release. The compiler builds pins that have no wheel.
# It follows apt-install.sh. The status 65 refuses the image, and the last line says why.
set -euo pipefail

apt_install ca-certificates gcc libc6-dev python3-venv

# py-rattler is not published for older Pythons.
/usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' || {
    echo "its base has $(/usr/bin/python3 --version), and installing Salt needs 3.10 or later;" \
        "give --base an image of Debian 12, Ubuntu 22.04 or later" >&2
    exit 65
}

# The pip that a venv comes with is too old to keep, so it runs from its wheel, to fetch uv.
/usr/bin/python3 -m venv --without-pip /opt/tools
wheels=(/usr/share/python-wheels/pip-*.whl)
/opt/tools/bin/python "${wheels[0]}/pip" install --no-cache-dir 'uv==0.13.*'
/opt/tools/bin/uv pip install --python /opt/tools/bin/python --no-cache --compile-bytecode \
    'pip>=25.1' 'py-rattler==0.30.*' 'unearth==0.19.*'
