# shellcheck shell=sh disable=SC2154 # bench/run sets parts and scratch
# What each method of the solvers earns, on a class that needs it. METHODS chooses some of them.
# With CLASSES, it is each method that runs on each of those.

: "${ABLATION_ROWS:=$((5 * ROWS))}" "${ABLATION_PERCENT:=25}"

# A class, and the switches that it tells about. Every switch in src must be here.
cat >"$scratch/trials" <<'END'
average-action chance/exact-states chance/fillers-first
average-odd-crits chance/uneven-layers
average-action-fine chance/beam chance/fitted-grains chance/interpolation
average-opener chance/unrolling
average-single-huge chance/exact-hp chance/tail
bounce-armor bounce/column-generation
bounce-game bounce/depth-first
bounce-horde-rising rising/repair
bounce-rising rising/bulk-search
cooldown-long single/periodic priority/play
cooldown-raid single/sweep-bound
cooldown-tickless single/relaxed-cycle-bound
crowd-horde group/deadlines group/surrogate single/block-heuristic
crowd-pool group/cutting-stock group/lp-bound single/labelling
crowd-steep group/count-search rising/branch-and-bound
dry-frames effects/coarse-reachability
dry-ttk effects/reachability
duel-boss duel/coarse
fight-kit single/decomposition
mana-armor mana/cardinality-bound
mana-huge mana/branch-and-bound mana/core mana/meet-in-the-middle mana/modular-dp
mana-judge mana/dense-dp
odds-action chance/coarse-hp chance/coarse-states
race-action-fine duel/narrower-graphs duel/rate-bound
race-ambush duel/death-at-once
rotation-60 effects/dominance effects/prices
rotation-caster effects/reduced-costs
rotation-frames effects/boost-counts effects/buff-starts
ttk-10 effects/beam-search
ttk-120 effects/sooner-horizons
END

# refuse_any REASON NAMES
refuse_any() {
    for name in $2; do
        echo "bench: $name $1" >&2
    done
    [ -z "$2" ] || exit 1
}

# A switch is a string such as "mana/dense-dp" in a solver.
find "$parts/../../src/solve" -name '*.c' -exec grep -ohE '"[a-z]+/[a-z-]+"' {} + |
    tr -d '"' | sort -u >"$scratch/switches"
tr ' ' '\n' <"$scratch/trials" | grep / | sort -u >"$scratch/listed"
refuse_any 'has no class in bench/parts/ablation.sh' "$(comm -23 "$scratch/switches" "$scratch/listed")"
refuse_any 'is no switch in src/solve' "$(
    # shellcheck disable=SC2086 # one word a method
    printf '%s\n' ${METHODS:-} | sort -u - "$scratch/listed" | comm -23 - "$scratch/switches"
)"

if [ -n "${CLASSES:-}" ]; then
    for class in $CLASSES; do
        bench/ablation "$class" "$ABLATION_ROWS" "$SEED" "$ABLATION_PERCENT"
    done
else
    while read -r class methods; do
        chosen=
        for method in $methods; do
            case " ${METHODS:-$method} " in *" $method "*) chosen="$chosen $method" ;; esac
        done
        if [ -n "$chosen" ]; then
            METHODS=$chosen bench/ablation "$class" "$ABLATION_ROWS" "$SEED" "$ABLATION_PERCENT"
        fi
    done <"$scratch/trials"
fi >"$scratch/ablation"

heading method class rows proven 'proven without' 'mean gap' 'mean gap without' 'CPU without'
sort "$scratch/ablation" |
    while read -r method class rows proven proven_without gap gap_without ratio; do
        row "$method" "$class" "$rows" "$proven" "$proven_without" \
            "$(percent "$gap")" "$(percent "$gap_without")" "$(rounded "$ratio")x"
    done
