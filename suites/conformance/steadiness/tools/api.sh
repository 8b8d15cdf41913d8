#!/bin/bash
# api CLIENT FUNCTION [FIELD=VALUE...]: makes one call through salt-api, and prints its result.
# It costs far less than a start of `salt`.
set -euo pipefail
fields=()
for field in username=ann password=lab-only eauth=sharedsecret "client=$1" "fun=$2" "${@:3}"; do
    fields+=(--data-urlencode "$field")
done
curl -fsS localhost:8000/run "${fields[@]}" | jq -c '.return[0]'
