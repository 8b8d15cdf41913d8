#!/bin/bash
# Usage: stored DATABASE. Prints the name and the value of each string and hash in Redis, a line for each.
redis() { REDISCLI_AUTH=secret redis-cli --raw -n "$database" "$@"; }
database=$1
redis keys '*' | while read -r key; do
    case $(redis type "$key") in
    string) echo "$key $(redis get "$key" | tr -c '[:print:]' ' ')" ;;
    hash) echo "$key $(redis hgetall "$key" | tr -c '[:print:]' ' ')" ;;
    esac
done
