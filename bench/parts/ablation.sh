# shellcheck shell=sh disable=SC2154 # bench/run sets scratch
# Each method of the solvers, on the class that suffers most without it. With CLASSES, on each.

: "${ABLATION_ROWS:=$ROWS}" "${ABLATION_PERCENT:=25}"
for class in ${CLASSES:-mana-judge mana-game mana-huge mana-armor bounce-judge bounce-game bounce-armor \
bounce-rising bounce-horde-rising cooldown-judge cooldown-kit cooldown-long cooldown-tickless fight-kit \
crowd-pool crowd-horde crowd-rising rotation-60 ttk-10 average-single-huge average-action odds-action}; do
    bench/ablation "$class" "$ABLATION_ROWS" "$SEED" "$ABLATION_PERCENT"
done >"$scratch/ablation"

# A tenth of the proofs weighs as much as a point of gap, or as twice the time.
awk '{ print $0, 10 * ($4 - $5) / $3 + 100 * ($7 - $6) + log($8 + 0.001) / log(2) }' \
    "$scratch/ablation" | sort -k1,1 -k9,9gr >"$scratch/ranked"

heading method class rows proven 'proven without' 'mean gap' 'mean gap without' 'CPU without'
awk -v each="${CLASSES:-}" 'each != "" || !seen[$1]++' "$scratch/ranked" |
    while read -r method class rows proven proven_without gap gap_without ratio _; do
        row "$method" "$class" "$rows" "$proven" "$proven_without" \
            "$(percent "$gap")" "$(percent "$gap_without")" "$(rounded "$ratio")x"
    done
