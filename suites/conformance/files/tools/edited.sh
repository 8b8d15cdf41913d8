#!/bin/bash
# Prints how the dry, first and second run of the state /work/$1 went, and what that file holds now.
jq -n --arg id "/work/$1" --rawfile text <(cat "/work/$1" 2>/dev/null) '
  def word: if .result == null then "pending" elif .result == false then "failed"
    elif .changes == {} then "unchanged" else "changed" end;
  [inputs[$id]] | {runs: map(word) | join(" "), $text, dry: .[0], first: .[1], second: .[2]}
' /tmp/{dry,first,second}.json
