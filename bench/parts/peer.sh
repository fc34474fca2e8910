# shellcheck shell=sh disable=SC2154 # bench/run sets scratch
# gcsolve beside a general solver, on an ordinary integer model of the same rows.

: "${PEER_ROWS:=15}" "${PEER_SECONDS:=5}" "${PEER_CLASSES:=mana-game bounce-game cooldown-kit}"
: "${PEER:=$(command -v highs >/dev/null && echo highs || echo cbc)}"

# Neither peer looks at its clock in every phase, so a run is ended a second after its limit.
timed_peer() {
    bench/stopwatch "$scratch/times" timeout $((PEER_SECONDS + 1)) "$PEER" "$@" || [ $? -eq 124 ]
}

# Each solves $scratch/row.lp, and prints the status and the objective, or - if it has none.
# Objectives are whole numbers, so a gap below 1 is a proof.
solve_by_highs() {
    printf '%s\n' threads=1 mip_rel_gap=0 mip_abs_gap=0.99 "time_limit=$PEER_SECONDS" \
        "log_file=$scratch/highs.log" >"$scratch/options"
    # HiGHS exits with 1 at its time limit.
    timed_peer --options_file "$scratch/options" "$scratch/row.lp" >"$scratch/log" ||
        grep -q 'Time limit reached' "$scratch/log"
    awk 'BEGIN { status = "stopped"; value = "-" }
         $1 == "Status" && ($2 == "Optimal" || $2 == "Infeasible") { status = tolower($2) }
         $1 == "Primal" && $2 == "bound" && $3 != "inf" { value = $3 }
         END { print status, value }' "$scratch/log"
}
solve_by_cbc() {
    : >"$scratch/solution"
    timed_peer "$scratch/row.lp" seconds "$PEER_SECONDS" ratioGap 0 allowableGap 0.99 solve \
        solution "$scratch/solution" >"$scratch/log"
    awk 'BEGIN { status = "stopped"; value = "-" }
         NR == 1 && /^Optimal/ { status = "optimal" }
         NR == 1 && /^(Integer i|I)nfeasible/ { status = "infeasible" }
         NR == 1 && /^(Optimal|Stopped)/ && !/no integer solution/ { value = $NF }
         END { print status, value }' "$scratch/solution"
}

# The least CPU time that the peer needs for a model with nothing to solve.
peer_start_up() {
    printf 'Minimize\n objective: x\nSubject To\n x >= 1\nGeneral\n x\nEnd\n' >"$scratch/row.lp"
    : >"$scratch/times"
    for _ in 1 2 3 4 5; do
        [ "$("solve_by_$PEER" | cut -d ' ' -f 1)" = optimal ]
    done
    least 1 "$scratch/times"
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

compare_with_peer() {
    bench/measure "$1" "$PEER_ROWS" "$SEED" >"$scratch/ours"
    : >"$scratch/times"
    for number in $(seq "$PEER_ROWS"); do
        bench/model "$1" "$number" "$SEED" >"$scratch/row.lp"
        answer=$("solve_by_$PEER")
        echo "$(sed -n '1s/.* //p' "$scratch/row.lp") $answer"
    done >"$scratch/theirs"
    ours=$(median 6 "$scratch/ours")
    theirs=$(median 1 "$scratch/times" | awk "{ print \$1 - $start_up }")
    row "$1" "$PEER_ROWS" "$(count_proven "$scratch/ours")" "$(count_proven "$scratch/theirs")" \
        "$(paste "$scratch/ours" "$scratch/theirs" | count_conflicts "$1")" \
        "$(duration "$ours")" "$(duration "$theirs")" "$(rounded "$theirs / $ours")"
}

if command -v "$PEER" >/dev/null; then
    case $PEER in
    highs) peer_name="HiGHS $(highs --version | awk 'NR == 1 { print $3 }')" ;;
    *) peer_name="CBC $(cbc -quit | awk '/^Version/ { print $2 }')" ;;
    esac
    start_up=$(peer_start_up)
    echo "The peer is $peer_name, with $PEER_SECONDS s a row." \
        "Its start-up, $(duration "$start_up"), is not counted."
    echo
    heading class rows 'gcsolve proven' 'peer proven' conflicts 'gcsolve median' 'peer median' ratio
    for class in $PEER_CLASSES; do
        compare_with_peer "$class"
    done
else
    echo "No peer was run: put highs on PATH, or install coinor-cbc."
fi
