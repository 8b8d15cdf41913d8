#!/bin/bash
# Usage: rehearse SLS COMMAND. Makes a dry run and two real ones, and keeps their returns by ID in /tmp/{dry,first,second}.json.
# What the command prints before and after the dry run goes to /tmp/before.txt and /tmp/after-dry.txt.
record() {
    salt-call --local state.apply "${@:2}" --out=json | jq '.local | map({(.__id__): .}) | add' >"/tmp/$1.json"
}
bash -c "$2" >/tmp/before.txt
record dry "$1" test=True
bash -c "$2" >/tmp/after-dry.txt
record first "$1"
record second "$1"
