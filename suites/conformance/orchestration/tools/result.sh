#!/bin/bash
# result RUN [FILTER] runs a jq filter on the steps, by ID, of an orchestration that left its output in /tmp/RUN.json.
exec jq -r '
  def states: with_entries(.key |= split("_|-")[1]);
  def minions: .changes.ret // {} | keys;
  def applied($minion): .changes.ret[$minion] | [.[]] | sort_by(.__run_num__) | map(.name) | join(" ");
  .data[] | states | '"${2:-.}" "/tmp/$1.json"
