#!/bin/bash
# Every number of threads gives the same output, diagnostics and exit status.
set -u
# shellcheck source=tests/support/sandbox.sh
. "$(dirname "$0")/support/sandbox.sh"

# Quick rows, with bad ones, comments, quoted line breaks and a few slow rows among them.
awk 'BEGIN {
    print "id,kind,hp,damage,cost,cooldown,expected"
    for (i = 1; i <= 6000; i++) {
        if (i % 1500 == 7) print "slow" i ",cooldown,165000,389|688|780|559|997|1137,,0|17|29|23|94|31,"
        else if (i % 97 == 0) print "bad" i ",bounce,x" i
        else if (i % 501 == 0) print "# a comment"
        else if (i % 3 == 0) print "\"two\nlines\",bounce," i % 60 "|" i % 37 "|9,,,,0..11"
        else if (i % 3 == 1) print i ",mana," i % 100 ",3|10|35,1|5|10"
        else print i ",cooldown," i ",1138|507|870,,7|6|9"
    }
}' >rows.csv

same_for_all_jobs() {
    for jobs in 1 2 3 16; do
        gcsolve "$@" -j "$jobs" >"out$jobs" 2>"err$jobs"
        echo "exit $?" >>"err$jobs"
        cmp out1 "out$jobs" || fail "the output of gcsolve $* differs with -j $jobs"
        diff err1 "err$jobs" || fail "the diagnostics of gcsolve $* differ with -j $jobs"
    done
    grep -qx 'exit [013]' err1 || fail "gcsolve $*: $(cat err1)"
}

same_for_all_jobs solve --effort 0.002 rows.csv rows.csv
[ "$(grep -c ',optimal,' out1)" -gt 10000 ] || fail "rows are missing"
same_for_all_jobs solve --effort 0.002 -f table rows.csv
same_for_all_jobs check rows.csv
same_for_all_jobs sweep kind=bounce --vary hp=1..3000 --vary armor=0,1,2
same_for_all_jobs sweep kind=bounce --vary armor=0..7 --vary hp=1..900 --breakpoints
same_for_all_jobs fight --skills data/game/skills.csv data/game/enemies.csv --effort 0.01

# One task with more output than a thread may hold.
same_for_all_jobs sweep kind=mana damage=1 cost=1 "skills=$(printf '%0200d' 0)" \
    --vary step=0,1 --vary hp=1..4000 --breakpoints
[ "$(wc -l <out1)" -eq 8001 ] || fail "breakpoints are missing"
