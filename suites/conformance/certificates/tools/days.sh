#!/bin/bash
# Prints for how many days each certificate or CRL was issued.
for file; do
    case $file in
    *.crl) dates=(crl -lastupdate -nextupdate) ;;
    *) dates=(x509 -dates) ;;
    esac
    openssl "${dates[@]}" -noout -in "$file" | cut -d= -f2 | date -f - +%s | xargs |
        awk '{printf "%.0f\n", ($2 - $1) / 86400}'
done | xargs
