#!/bin/bash
# Adds to a node image the tools that install a release. The compiler builds pins that have no wheel.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

apt-get -q update --error-on=any
apt-get -qy install --no-install-recommends gcc libc6-dev python3-venv
rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb /var/cache/apt/*.bin

/usr/bin/python3 -m venv /opt/tools
/opt/tools/bin/pip install --no-cache-dir 'pip>=25.1' 'uv==0.13.*' 'py-rattler==0.30.*'
