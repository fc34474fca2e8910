# shellcheck shell=sh disable=SC2154 # bench/run sets parts and scratch
# gcsolve beside general solvers, on an ordinary integer model of the same rows.

: "${PEER_ROWS:=15}" "${PEER_SECONDS:=5}" "${PEER_CLASSES:=mana-game bounce-game cooldown-kit}"
: "${PYTHON:=python3}"
: "${MIP_PEER:=$(command -v highs >/dev/null && echo highs || echo cbc)}"

# Neither MIP solver looks at its clock in every phase, so a run is ended a second after its limit.
timed_peer() {
    : >"$scratch/time"
    bench/stopwatch "$scratch/time" timeout $((PEER_SECONDS + 1)) "$@" || [ $? -eq 124 ]
}

# Each solves a model, and prints the status and the objective, or - if it has none.
# Objectives are whole numbers, so a gap below 1 is a proof.
run_highs() {
    printf '%s\n' threads=1 mip_rel_gap=0 mip_abs_gap=0.99 "time_limit=$PEER_SECONDS" \
        "log_file=$scratch/highs.log" >"$scratch/options"
    # HiGHS exits with 1 at its time limit.
    timed_peer highs --options_file "$scratch/options" "$1" >"$scratch/log" ||
        grep -q 'Time limit reached' "$scratch/log"
    awk 'BEGIN { status = "stopped"; value = "-" }
         $1 == "Status" && ($2 == "Optimal" || $2 == "Infeasible") { status = tolower($2) }
         $1 == "Primal" && $2 == "bound" && $3 != "inf" { value = $3 }
         END { print status, value }' "$scratch/log"
}
run_cbc() {
    : >"$scratch/solution"
    timed_peer cbc "$1" seconds "$PEER_SECONDS" ratioGap 0 allowableGap 0.99 solve \
        solution "$scratch/solution" >"$scratch/log"
    awk 'BEGIN { status = "stopped"; value = "-" }
         NR == 1 && /^Optimal/ { status = "optimal" }
         NR == 1 && /^(Integer i|I)nfeasible/ { status = "infeasible" }
         NR == 1 && /^(Optimal|Stopped)/ && !/no integer solution/ { value = $NF }
         END { print status, value }' "$scratch/solution"
}

# The least CPU time that the MIP solver needs for a model with nothing to solve.
mip_start_up() {
    printf 'Minimize\n objective: x\nSubject To\n x >= 1\nGeneral\n x\nEnd\n' >"$scratch/empty.lp"
    for _ in 1 2 3 4 5; do
        [ "$("run_$MIP_PEER" "$scratch/empty.lp" | cut -d ' ' -f 1)" = optimal ]
        cat "$scratch/time"
    done >"$scratch/times"
    least 1 "$scratch/times"
}

# Each takes models, and prints for each its status, objective and CPU seconds.
solve_by_mip() {
    for model; do
        answer=$("run_$MIP_PEER" "$model")
        awk -v answer="$answer" -v idle="$start_up" '{ print answer, $1 - idle }' "$scratch/time"
    done
}
solve_by_cp_sat() {
    "$PYTHON" "$parts/../peers/cp_sat.py" "$PEER_SECONDS" "$@"
}

# Reads lines of bench/measure, each followed by the unit and by the peer's status and objective.
# Names the rows on which the two cannot both be right, and prints how many those are.
count_conflicts() {
    awk -v class="$1" '{
        theirs = $9 == "-" ? -1 : int($9 + 0.5) * $7
        too_good = theirs >= 0 && ($2 == "infeasible" || theirs < $4)
        too_bad = $3 != "-" && ($8 == "infeasible" || ($8 == "optimal" && theirs > $3))
        if (too_good || too_bad) {
            conflicts++
            print "bench: " class ", row " $1 ": gcsolve " $2 " " $3 ", peer " $8 " " theirs | "cat >&2"
        }
    } END { print conflicts + 0 }'
}

# compare_with_peer CLASS NAME SOLVER: adds a row to the table, and its ratio to $scratch/ratios.
compare_with_peer() {
    "$3" "$scratch"/models/*.lp >"$scratch/theirs"
    ours=$(median 6 "$scratch/ours")
    theirs=$(median 3 "$scratch/theirs")
    ratio=$(rounded "$theirs / $ours")
    paste "$scratch/ours" "$scratch/units" "$scratch/theirs" >"$scratch/both"
    row "$1" "$2" "$PEER_ROWS" "$(count_proven "$scratch/ours")" \
        "$(paste "$scratch/units" "$scratch/theirs" | count_proven -)" \
        "$(count_conflicts "$1" <"$scratch/both")" \
        "$(duration "$ours")" "$(duration "$theirs")" "$ratio"
    echo "$ratio $2" >>"$scratch/ratios"
}

# Also adds the class's row against its faster peer to $scratch/headlines.
compare_class() {
    bench/measure "$1" "$PEER_ROWS" "$SEED" >"$scratch/ours"
    rm -rf "$scratch/models" "$scratch/ratios"
    mkdir "$scratch/models"
    for number in $(seq "$PEER_ROWS"); do
        model=$scratch/models/$(printf %06d "$number").lp
        bench/model "$1" "$number" "$SEED" >"$model"
        sed -n '1s/.* //p' "$model"
    done >"$scratch/units"
    [ -z "$mip" ] || compare_with_peer "$1" "$mip" solve_by_mip
    [ -z "$cp_sat" ] || compare_with_peer "$1" "$cp_sat" solve_by_cp_sat
    sort -g "$scratch/ratios" | {
        read -r ratio peer
        row "$1" "$peer" "$ratio"
    } >>"$scratch/headlines"
}

mip=
if command -v "$MIP_PEER" >/dev/null; then
    case $MIP_PEER in
    highs) mip="HiGHS $(highs --version | awk 'NR == 1 { print $3 }')" ;;
    *) mip="CBC $(cbc -quit | awk '/^Version/ { print $2 }')" ;;
    esac
    start_up=$(mip_start_up)
    echo "The start-up of $mip, $(duration "$start_up"), is not counted."
else
    echo "HiGHS was not run: put highs on PATH, or install coinor-cbc."
fi
if ! cp_sat="CP-SAT $("$PYTHON" "$parts/../peers/cp_sat.py" --version 2>/dev/null)"; then
    cp_sat=
    echo "CP-SAT was not run: set PYTHON to an interpreter that has ortools."
fi

if [ -n "$mip$cp_sat" ]; then
    echo "A peer has $PEER_SECONDS s a row."
    echo
    : >"$scratch/headlines"
    heading class peer rows 'gcsolve proven' 'peer proven' conflicts 'gcsolve median' \
        'peer median' ratio
    for class in $PEER_CLASSES; do
        compare_class "$class"
    done
    echo
    heading class 'faster peer' ratio
    cat "$scratch/headlines"
fi
