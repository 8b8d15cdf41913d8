#!/bin/bash
# seal NAME: encrypts standard input for the key in /keys/NAME.asc.
exec gpg -q --batch --armor --encrypt --recipient-file "/keys/$1.asc"
