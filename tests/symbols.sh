#!/bin/sh
# A static library lets two files define one name, and then calls either. None may.
set -eu
names=$(nm -g libgcsolve.a | awk 'NF == 3 && $2 ~ /^[TDRB]$/ && $3 !~ /^__/ { print $3 }' | sort)
[ -n "$names" ]
if echo "$names" | uniq -d | grep .; then
    echo "These names are defined twice."
    exit 1
fi
