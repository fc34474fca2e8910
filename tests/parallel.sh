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

# Leaves in recipe.sh the code block under the heading $1.
extract() {
    awk -v heading="## $1" '/^## / { here = $0 == heading }
                            /^```/ { code = !code; next }
                            here && code' "$top/docs/scaling.md" >recipe.sh
    grep -q parallel recipe.sh || fail "no recipe under $1"
    rm -f results.csv
}

recipe() {
    extract "$1"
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

# A gcsolve that logs its shards, and is killed halfway through those that VICTIMS lists.
mkdir bin
cat >bin/gcsolve <<'END'
#!/bin/bash
shard=${4%/*}
echo "$shard" >>shards.log
[[ " ${VICTIMS-} " = *" $shard "* ]] || exec "$built/gcsolve" "$@"
mkfifo "slow$shard"
"$built/gcsolve" solve "slow$shard" -o "$7" &
exec 3>"slow$shard"
head -n 401 scenarios.csv >&3
until [ -n "$(find pieces -name '.gcsolve-*' -size +0)" ]; do sleep 0.05; done
kill -KILL $! $$
END
chmod +x bin/gcsolve
PATH=$PWD/bin:$PATH

rm -r pieces
extract 'Cut by rows, and resume'
! VICTIMS='05 12' sh recipe.sh 2>errors.log || fail "the recipe hides a killed job"
[ ! -e results.csv ] || fail "results were joined without the killed jobs' rows"

rm shards.log
recipe 'Cut by rows, and resume'
[ "$(sort shards.log | xargs)" = '05 12' ] || fail "other jobs than the killed ones were resumed"
