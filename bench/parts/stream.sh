# shellcheck shell=sh disable=SC2154 # bench/run sets scratch
# The whole program on many small rows, beside programs that only copy them.

: "${STREAM_ROWS:=1000000}" 
sheet=$scratch/sheet.csv
bench/generate mixed "$STREAM_ROWS" "$SEED" >"$sheet"

# The programs take turns, so that a slow spell of the machine hits them all.
for _ in $(seq "$REPEATS"); do
    timed one ./gcsolve solve -j1 "$sheet"
    timed two ./gcsolve solve -j2 "$sheet"
    timed floor bench/floor <"$sheet"
    ! command -v mlr >/dev/null || timed miller mlr --csv cat "$sheet"
done

./gcsolve solve -j1 "$sheet" >"$scratch/solved.csv"
./gcsolve solve -j2 "$sheet" | cmp - "$scratch/solved.csv"
bench/floor <"$sheet" >"$scratch/copied.csv"
cmp "$scratch/copied.csv" "$sheet"

# The longer sheet is ten copies of the rows, through a pipe.
{
    cat "$sheet"
    for _ in $(seq 9); do
        tail -n +2 "$sheet"
    done
} | timed tenfold ./gcsolve solve -j2

wall() {
    median 2 "$scratch/$1.log"
}
# usage_row NAME TITLE ROWS
usage_row() {
    row "$2" "$3" "$(duration "$(cpu "$1")")" "$(duration "$(wall "$1")")" \
        "$(memory "$1")"
}

heading program rows CPU wall 'peak memory'
usage_row one "\`gcsolve solve -j1\`" "$STREAM_ROWS"
usage_row two "\`gcsolve solve -j2\`" "$STREAM_ROWS"
usage_row tenfold "\`gcsolve solve -j2\`" $((10 * STREAM_ROWS))
[ ! -f "$scratch/miller.log" ] ||
    usage_row miller "\`mlr --csv cat\` (Miller $(mlr --version | cut -d ' ' -f 2))" "$STREAM_ROWS"
usage_row floor 'libcsv, parse and rewrite' "$STREAM_ROWS"
echo
heading figure ratio
if [ -f "$scratch/miller.log" ]; then
    row "CPU of \`-j1\` over Miller's" "$(rounded "$(cpu one) / $(cpu miller)")"
else
    row "CPU of \`-j1\` over Miller's" 'not run: install miller'
fi
row "CPU of \`-j1\` over libcsv's" "$(rounded "$(cpu one) / $(cpu floor)")"
row "wall time of \`-j1\` over \`-j2\`" "$(rounded "$(wall one) / $(wall two)")"
