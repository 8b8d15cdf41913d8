#!/bin/sh
# py CODE prints the value of the code's last line as JSON. The first call starts the evaluator, as its user.
if ! test -p /tmp/request; then
    mkfifo /tmp/request /tmp/reply
    /opt/saltstack/salt/bin/python /srv/evaluator.py >/tmp/evaluator.log 2>&1 </dev/null &
fi
# Linux lets only its owner open a pipe in /tmp with the flag that would create it.
printf '%s\n' "$1" | dd of=/tmp/request conv=nocreat status=none
cat /tmp/reply
