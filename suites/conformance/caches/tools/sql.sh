#!/bin/sh
# Usage: sql DATABASE STATEMENTS. Prints a line for each row, with | between its columns.
exec psql --quiet --no-align --tuples-only --username salt --dbname "$1" --command "$2"
