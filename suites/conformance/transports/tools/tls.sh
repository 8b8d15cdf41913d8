#!/bin/bash
# tls issue ADDRESS     makes two authorities, certificates and a revocation list in /etc/tls
# tls greet [NAME]      says whether each port accepts a client with that certificate, or with none
# tls await [NAME]      waits until both accept it; fails once the master has logged an error
set -euo pipefail
mkdir -p /etc/tls
cd /etc/tls

certificate() {
    openssl req -x509 -config /dev/null -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc \
        -subj "/CN=$1" -keyout "$1.key" -out "$1.crt" -addext subjectKeyIdentifier=hash "${@:2}"
}

authority() {
    certificate "$1" -addext basicConstraints=critical,CA:TRUE -addext keyUsage=critical,keyCertSign,cRLSign
}

signed() {
    certificate "$1" -CA "$2.crt" -CAkey "$2.key" -addext authorityKeyIdentifier=keyid "${@:3}"
}

# In TLS 1.2, the handshake itself fails if the server refuses the client's certificate.
handshake() {
    timeout 10 openssl s_client -tls1_2 -connect "127.0.0.1:$1" -CAfile ca.crt -verify_hostname master \
        -verify_return_error ${2:+-cert "$2.crt" -key "$2.key"} </dev/null &>/dev/null
}

case $1 in
issue)
    authority ca
    authority other-ca
    signed master ca -addext "subjectAltName=DNS:master,IP:127.0.0.1,IP:$2"
    signed web ca
    signed revoked ca
    signed stranger other-ca
    touch index
    printf '%s\n' '[ca]' default_ca=lab '[lab]' database=index default_md=sha256 >ca.conf
    openssl ca -config ca.conf -cert ca.crt -keyfile ca.key -revoke revoked.crt
    openssl ca -config ca.conf -cert ca.crt -keyfile ca.key -gencrl -crldays 2 -out ca.crl
    chmod a+r ./*
    ;;
await)
    until handshake 4505 "${2-}" && handshake 4506 "${2-}"; do
        if grep -sE '^[A-Za-z]+Error: |PEER_DID_NOT_RETURN_A_CERTIFICATE' /var/log/salt/master; then exit 1; fi
        sleep 1
    done
    ;;
greet)
    for port in 4505 4506; do
        if handshake "$port" "${2-}"; then echo "$port accepts"; else echo "$port refuses"; fi
    done | paste -sd ' '
    ;;
esac
