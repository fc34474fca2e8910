# shellcheck shell=sh disable=SC2154 # bench/run sets scratch
# diff on two result files and on a tenth of them, and tune over a billion values.

: "${STREAM_ROWS:=1000000}"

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
