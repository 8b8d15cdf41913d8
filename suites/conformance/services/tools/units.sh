#!/bin/bash
# Usage: units NAME... Tells what systemd says of each service, and what it has been through: "active enabled start reload".
for name; do
    echo "$name $(systemctl is-active "$name") $(systemctl is-enabled "$name") $(cat "/run/$name.history" 2>/dev/null)" | xargs
done | jq -Rn '[inputs / " " | {(.[0]): (.[1:] | join(" "))}] | add'
