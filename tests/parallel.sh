#!/bin/bash
# The local recipes of docs/scaling.md, run as they stand, give the bytes of a single run.
set -eu
if ! parallel --version 2>/dev/null | grep -q GNU; then
    echo "GNU parallel is not installed"
    exit 77
fi
# shellcheck source=tests/support/sandbox.sh
. "$(dirname "$0")/support/sandbox.sh"
export PARALLEL_HOME=$scratch/parallel

# Runs the code block under the heading $1.
recipe() {
    awk -v heading="## $1" '/^## / { here = $0 == heading }
                            /^```/ { code = !code; next }
                            here && code' "$top/docs/scaling.md" >recipe.sh
    grep -q parallel recipe.sh || fail "no recipe under $1"
    rm -f results.csv
    sh -e recipe.sh
    cmp results.csv single.csv
}

# Writes and solves a sheet of three kinds, with $1 in every row's note.
prepare() {
    awk -v note="$1" 'BEGIN {
        print "note,kind,hp,damage,cost,step,cooldown"
        for (i = 1; i <= 100; i++) {
            print note ",mana," i ",3|10|35,1|5|10,5,"
            print note ",cooldown," 40 * i ",245|200|750,,,8|7|5"
            print note ",bounce," i "|17|40,9|3|1,,,"
        }
    }' >scenarios.csv
    gcsolve solve scenarios.csv >single.csv
    [ "$(grep -cE ',(optimal|infeasible),' single.csv)" -eq 300 ] || fail "a row is not solved"
}

prepare plain
recipe 'Cut by bytes'

prepare '"two\nlines"'
recipe 'Cut by rows, and resume'
[ "$(wc -l <jobs.log)" -eq 13 ] || fail "the log does not hold 12 jobs"

# As if an interruption had come before pieces 5 and 12 were done: only those run again.
awk '$1 != 5 && $1 != 12' jobs.log >interrupted.log
mv interrupted.log jobs.log
rm pieces/05.csv pieces/12.csv
recipe 'Cut by rows, and resume'
[ "$(tail -n +12 jobs.log | cut -f 1 | sort -n | xargs)" = '5 12' ] || fail "other jobs were resumed"
