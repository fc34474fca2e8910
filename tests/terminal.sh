#!/bin/bash
# What gcsolve does only on a terminal, which script(1) provides.
set -u
# shellcheck source=tests/support/sandbox.sh
. "$(dirname "$0")/support/sandbox.sh"
export TERM=xterm SHELL=/bin/sh

on_terminal() {
    script -qec "$1" /dev/null </dev/null
}
on_terminal 'test -t 0' >/dev/null 2>&1 || exit 77

printf 'name,hp\n"\033[2Ja\a",9\n' >control.csv
shown=$(on_terminal 'gcsolve bounce control.csv')
[[ $shown == *'\x1b[2Ja\x07,9,bounce,optimal'* ]] || fail "control characters reach the terminal: $shown"
gcsolve bounce control.csv | grep -q $'\033' || fail "a file must keep its control characters"

shown=$(on_terminal 'gcsolve cooldown hp=9 damage=3') && fail "short settings were accepted"
[[ $shown == *'lacks cooldown=VALUE'* ]] || fail "short settings: $shown"

# Progress shows once a run has lasted a second. The pause comes after more rows than a pipe holds.
rows='{ echo hp,id; seq -f %g,a 99999; sleep 1.3; echo 1,a; }'
on_terminal "$rows | gcsolve bounce >out.csv" | grep -q 'rows in' || fail "no progress"
[ -z "$(on_terminal "$rows | gcsolve bounce -q >out.csv")" ] || fail "progress with --quiet"

# One row that is searched for minutes shows its probes.
search='sweep kind=cooldown damage=913,507,870,333,712 cooldown=7.1,6.3,9.7,2.9,11.3 cast=0.7,1.1,1.3,0.9,1.7
    --vary hp=1..1e9 --breakpoints --estimate --effort 0.001'
shown=$(on_terminal "timeout --foreground 3 gcsolve ${search//$'\n'/} >/dev/null")
[[ $shown == *' rows in '*' probes'* ]] || fail "no progress within a row: $shown"
