#!/bin/bash
# Usage: changes BEACON FOLDER. Prints, as a list, what an inotify beacon has reported of FOLDER and below.
# The beacon must watch /w/mark too. Its events keep their order, so the list is whole once a new file there is reported.
for ((try = 0; ; try++)); do
    if ((try == 60)); then
        echo "The beacon $1 reports nothing." >&2
        exit 1
    fi
    : >"/w/mark/$$-$try"
    sleep 0.3
    grep -s "salt/beacon/box/$1/" /tmp/events | grep -q "/w/mark/$$-" && break
done
events "$1/$2(/.*)?" | jq -c --arg folder "$2/" 'map("\(.change) \(.path | ltrimstr($folder))")'
