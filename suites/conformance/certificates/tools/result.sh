#!/bin/bash
# result CALL [FILTER] runs a jq filter on what a call in the setup returned.
exec jq -r --arg call "$1" '
  def states($prefix): with_entries(.key |= split("_|-")[1] | select(.key | startswith($prefix)) | .key |= ltrimstr($prefix));
  def states: states("");
  def outcomes: map_values(
    if .result == false then "failed" elif .result == null then "pending" elif .changes == {} then "unchanged" else "changed" end);
  def order: to_entries | sort_by(.value.__run_num__) | map(.key) | join(" ");
  .local[$call] | '"${2:-.}" /tmp/calls.json
