# shellcheck shell=sh disable=SC2154 # bench/run sets the variables
# The classes of ttk and rotation, their gain over priority play, and one of them beside CP-SAT.

: "${PEER_ROWS:=15}" "${PEER_SECONDS:=5}" "${PYTHON:=python3}"

heading class rows proven 'median CPU' 'worst CPU' 'median gap' 'worst gap' 'median gain' 'most gain'
for class in $(class_names '^(rotation|ttk)-'); do
    measure_class "$class" '-(60|120|180|hour|hasted|frames)$'
    bench/rival "$class" "$rows" "$SEED" | paste "$scratch/ours" - |
        awk '{ print ($3 > $8 ? $3 / $8 : $8 / $3) - 1 }' >"$scratch/gains"
    row "$class" "$rows" "$cells" \
        "$(percent "$(median 1 "$scratch/gains")")" "$(percent "$(most 1 "$scratch/gains")")"
done
echo

if version=$("$PYTHON" "$parts/../peers/cp_sat.py" --version 2>/dev/null); then
    mkdir "$scratch/rotations"
    for number in $(seq "$PEER_ROWS"); do
        bench/rotation_model rotation-caster "$number" "$SEED" >"$scratch/rotations/$(printf %06d "$number").lp"
    done
    bench/measure rotation-caster "$PEER_ROWS" "$SEED" >"$scratch/ours"
    "$PYTHON" "$parts/../peers/cp_sat.py" "$PEER_SECONDS" "$scratch"/rotations/*.lp |
        paste "$scratch/ours" - >"$scratch/both"
    heading class peer rows 'gcsolve proven' 'peer proven' conflicts 'gcsolve median' 'peer median' ratio
    row rotation-caster "CP-SAT $version, $PEER_SECONDS s a row" "$PEER_ROWS" "$(count_proven "$scratch/ours")" \
        "$(awk '$7 == "optimal" { n++ } END { print n + 0 }' "$scratch/both")" \
        "$(awk '$4 < -$8 || ($7 == "optimal" && -$8 < $3) { n++ } END { print n + 0 }' "$scratch/both")" \
        "$(duration "$(median 6 "$scratch/both")")" "$(duration "$(median 9 "$scratch/both")")" \
        "$(rounded "$(median 9 "$scratch/both") / $(median 6 "$scratch/both")")"
else
    echo "CP-SAT was not run: set PYTHON to an interpreter that has ortools."
fi
