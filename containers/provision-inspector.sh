#!/bin/bash
# Adds py-spy to a node image. It reads the stacks of a Python process from outside.
# It follows apt-install.sh.
set -euo pipefail

apt_install python3-pip
/usr/bin/python3 -m pip install --no-cache-dir --only-binary :all: --target /opt/py-spy 'py-spy>=0.4.2,<0.5'
