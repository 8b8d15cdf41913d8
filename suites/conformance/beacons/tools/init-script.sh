#!/bin/sh
# An init script for a service that only sleeps. The service has the name under which this is installed.
daemon="start-stop-daemon --pidfile /run/${0##*/}.pid --exec /usr/bin/sleep"
case $1 in
start) $daemon --start --background --make-pidfile -- infinity ;;
stop) $daemon --stop --remove-pidfile ;;
status) $daemon --status ;;
esac
