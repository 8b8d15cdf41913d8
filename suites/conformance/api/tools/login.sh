#!/bin/bash
# login.sh USER [EAUTH [URL]] prints the header that carries a new session's token. Each password is USER-secret.
set -o pipefail
curl -fsS "${3:-http://localhost:8000}/login" -d "username=$1&password=$1-secret&eauth=${2:-file}" |
  jq -er '"X-Auth-Token: " + .return[0].token'
