#!/bin/bash
# new-key NAME HOME: makes an ed25519 key with no passphrase for NAME@example.test in that GnuPG home.
# Leaves the public key, its fingerprint and its id in /keys/NAME.asc, .fpr and .id.
set -euo pipefail
name=$1
export GNUPGHOME=$2
install -d -m 700 "$GNUPGHOME"
mkdir -p /keys
gpg -q --batch --passphrase '' --quick-generate-key "$name <$name@example.test>" future-default default never
gpg -q --armor --export "$name@example.test" >"/keys/$name.asc"
fingerprint=$(gpg -q --with-colons --list-keys "$name@example.test" | awk -F: '$1 == "fpr" && !seen++ { print $10 }')
printf %s "$fingerprint" >"/keys/$name.fpr"
printf %s "${fingerprint: -16}" >"/keys/$name.id"
gpgconf --kill gpg-agent
