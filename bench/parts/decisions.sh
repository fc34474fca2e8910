# shellcheck shell=sh disable=SC2154 # bench/run sets scratch
# diff on two result files and on a tenth of them, and tune over a billion values. Then rows
# that are not proven: what --estimate gives, what --gap saves, and a search for breakpoints.

: "${STREAM_ROWS:=1000000}" "${ESTIMATE_ROWS:=5}" "${ESTIMATE_EFFORT:=1}" "${BREAKPOINT_HP:=30000}"

# results ROWS SHIFT: a result file in which every third answer depends on SHIFT, and so does the order.
results() {
    awk -v rows="$1" -v shift="$2" 'BEGIN {
        print "name,kit,status,answer,bound,plan,message"
        for (i = 0; i < rows; i++) {
            n = shift ? rows - 1 - i : i
            answer = n % 97 + (n % 3 ? 0 : shift)
            printf "Enemy %d,Kit %d,optimal,%d,%d,s1*3|s2,\n", n / 10, n % 10, answer, answer
        }
    }'
}

# timed_row TITLE ROWS ARGUMENT...
timed_row() {
    title=$1 rows=$2
    shift 2
    rm -f "$scratch/log"
    bench/stopwatch "$scratch/log" ./gcsolve "$@" >/dev/null || [ $? -ne 2 ]
    row "$title" "$rows" "$(duration "$(median 1 "$scratch/log")")" "$(most 3 "$scratch/log") MB"
}

heading command rows CPU 'peak memory'
for rows in $((STREAM_ROWS / 10)) "$STREAM_ROWS"; do
    results "$rows" 0 >"$scratch/old.csv"
    results "$rows" 1 >"$scratch/new.csv"
    timed_row "\`diff\`" "$rows" diff "$scratch/old.csv" "$scratch/new.csv"
done
rows=$((STREAM_ROWS / 10000 + 1))
bench/generate fight-kit "$rows" "$SEED" >"$scratch/kits.csv"
timed_row "\`solve\`, class fight-kit" "$rows" solve -j1 "$scratch/kits.csv"
timed_row "\`usage\`, the same" "$rows" usage -j1 "$scratch/kits.csv"
timed_row "\`tune --vary hp=1..1e9 expected=..15\`, the same" "$rows" \
    tune -j1 --vary hp=1..1e9 expected=..15 "$scratch/kits.csv"

# run_open NAME ARGUMENT...: as `timed`, for a run that may end unproven. Its output goes to NAME.csv.
run_open() {
    name=$1
    shift
    bench/stopwatch "$scratch/$name.log" ./gcsolve "$@" -q >"$scratch/$name.csv" 2>/dev/null || [ $? -eq 3 ]
}

# estimate_row NAME TITLE: a line of NAME.csv has its figures if no cell is empty.
estimate_row() {
    row "\`$2\`" "$ESTIMATE_ROWS" "$(awk 'NR > 1 && !/^,|,,|,$|^("")?$/ { n++ }
        END { print n + 0, "of", NR - 1 }' "$scratch/$1.csv")" \
        "$(duration "$(awk "BEGIN { print $(cpu "$1") / $ESTIMATE_ROWS }")")"
}

echo
heading "\`--estimate\` on average-action-fine" rows 'lines with figures' 'CPU a row'
bench/generate average-action-fine "$ESTIMATE_ROWS" "$SEED" >"$scratch/fine.csv"
set -- -j1 --effort "$ESTIMATE_EFFORT" "$scratch/fine.csv"
run_open tune tune "$@" --estimate --vary hp=1..1e6 expected=30..40 --columns least,greatest
estimate_row tune 'tune --vary hp=1..1e6 expected=30..40'
run_open usage usage "$@" --estimate --columns needed,loss
estimate_row usage usage
run_open before solve "$@"
run_open after solve "$@" armor=10
run_open diff diff --estimate --all "$scratch/before.csv" "$scratch/after.csv" --columns old,new,change
estimate_row diff diff

echo
heading cooldown-raid rows CPU 'times less'
bench/generate cooldown-raid "$SLOW_ROWS" "$SEED" >"$scratch/raids.csv"
run_open whole solve -j1 "$scratch/raids.csv"
run_open gap solve -j1 --gap 5% "$scratch/raids.csv"
row "\`solve\`" "$SLOW_ROWS" "$(duration "$(cpu whole)")" ''
row "\`solve --gap 5%\`" "$SLOW_ROWS" "$(duration "$(cpu gap)")" \
    "$(rounded "$(cpu whole) / ($(cpu gap) + 1e-6)")"

echo
heading "\`ttk\` of data/raw/caster.csv" breakpoints CPU
run_open steps sweep kind=ttk --skills "$parts/../../data/raw/caster.csv" \
    --vary "hp=1..$BREAKPOINT_HP" --breakpoints
row "\`--vary hp=1..$BREAKPOINT_HP --breakpoints\`" "$(($(wc -l <"$scratch/steps.csv") - 2))" \
    "$(duration "$(cpu steps)")"
