#!/bin/sh
# Usage: outcomes ID... Tells in a word for each run what those states reported.
jq -s 'def word: if . == null then "missing" elif .result == null then "pending" elif .result == false then "failed"
    elif .changes == {} then "unchanged" else "changed" end;
  . as $runs | $ARGS.positional | map(. as $id | {($id): ($runs | map(.[$id] | word) | join(" "))}) | add
' /tmp/dry.json /tmp/first.json /tmp/second.json --args "$@"
