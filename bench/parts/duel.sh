# shellcheck shell=sh disable=SC2154 # bench/run sets the variables
# The classes of duel and race, the quick ones beside a Monte Carlo of priority play.

# gain_cells CLASS: the mean and the most points of chance that the best play gains over priority
# play, on the rows where both are known.
gain_cells() {
    bench/naive "$1" "$rows" "$SEED" | paste -d ' ' "$scratch/ours" - | awk '
        $2 == "optimal" && $8 != "-" {
            gain = 100 * ($3 - $8)
            sum += gain
            most = gain > most ? gain : most
            known++
        }
        END { if (known) printf "%.1f | %.1f", sum / known, most; else printf "not known | " }'
}

heading class rows proven 'median CPU' 'worst CPU' 'median gap' 'worst gap' 'Monte Carlo' ratio \
    'mean gain, points' 'most gain'
for class in $(class_names '^(duel|race)-'); do
    measure_class "$class" 'rpg|boss|action'
    case $class in
    duel-potions | duel-dice | duel-auto)
        bench/duel_rival "$class" "$rows" "$SEED" >"$scratch/theirs"
        row "$class" "$rows" "$cells" "$(duration "$(median 3 "$scratch/theirs")")" \
            "$(rounded "$(median 3 "$scratch/theirs") / $(median 6 "$scratch/ours")")" \
            "$(gain_cells "$class")"
        ;;
    duel-rpg | duel-boss) row "$class" "$rows" "$cells" 'not run' '' "$(gain_cells "$class")" ;;
    *) row "$class" "$rows" "$cells" 'not run' '' '' '' ;;
    esac
done
