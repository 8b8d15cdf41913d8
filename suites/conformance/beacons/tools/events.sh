#!/bin/sh
# Usage: events REGEX. Prints, as a list, the data of the recorded beacon events whose tag goes on like that after the minion's id.
jq -s --arg tag "^salt/beacon/box/$1\$" 'map(select(.tag | test($tag)) | .data)' /tmp/events
