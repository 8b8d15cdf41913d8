#!/bin/sh
# Usage: record RUN SLS [ARGUMENT]... Keeps the states' returns, by ID, in /tmp/RUN.json.
run=$1; shift
# Each of these states also reports a file state under its own ID, which is left out.
salt-call --local state.apply "$@" --out=json |
  jq '.local | with_entries(select(.key | startswith("file_") | not)) | map({(.__id__): .}) | add' >"/tmp/$run.json"
