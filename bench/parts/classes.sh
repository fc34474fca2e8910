# shellcheck shell=sh disable=SC2154 # bench/run sets scratch
# Each class: the share proven, the time a row and the gap.

: "${ROWS:=500}" "${SLOW_ROWS:=20}"
all=$(bench/generate 2>&1 | awk '/^  / && $1 != "mixed" { print $1 }')

heading class rows proven 'median CPU' 'worst CPU' 'median gap' 'worst gap'
for class in ${CLASSES:-$all}; do
    case $class in
    *-raid | *-tickless | *-opener | *-rising) rows=$((SLOW_ROWS < ROWS ? SLOW_ROWS : ROWS)) ;;
    *) rows=$ROWS ;;
    esac
    ours=$scratch/ours
    bench/measure "$class" "$rows" "$SEED" >"$ours"
    # Rounded down, so that 100% means every row.
    proven=$(awk "BEGIN { print int(1000 * $(count_proven "$ours") / $rows) / 10 }")
    row "$class" "$rows" "$proven%" \
        "$(duration "$(median 6 "$ours")")" "$(duration "$(most 6 "$ours")")" \
        "$(percent "$(median 5 "$ours")")" "$(percent "$(most 5 "$ours")")"
done
