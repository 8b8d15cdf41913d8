#!/bin/bash
# api.sh PATH [CURL OPTIONS] prints the answer as {"status": ..., "body": ...}, with the body parsed if it is JSON.
# PATH may also be a whole URL.
set -o pipefail
url=$1
[[ $url == /* ]] && url=http://localhost:8000$url
curl -sS -w '\n%{http_code}' "$url" "${@:2}" |
  jq -Rs 'split("\n") | (.[:-1] | join("\n")) as $text | {status: (last | tonumber), body: ($text | try fromjson catch $text)}'
