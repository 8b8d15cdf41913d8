#!/bin/sh
# Usage: offer NAME VERSION. Lists that version of a package in the repository /srv/apt, and no other.
mkdir -p /srv/apt
printf '%s\n' "Package: $1" "Version: $2" "Architecture: $(dpkg --print-architecture)" "Filename: $1.deb" "Size: 1" >/srv/apt/Packages
