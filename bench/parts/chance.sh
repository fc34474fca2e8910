# shellcheck shell=sh disable=SC2154 # bench/run sets the variables
# The classes of average and odds, the quick ones beside a Monte Carlo of priority play.

heading class rows proven 'median CPU' 'worst CPU' 'median gap' 'worst gap' 'Monte Carlo' ratio
for class in $(class_names '^(average|odds)-'); do
    measure_class "$class" 'action|raid|pool'
    case $class in
    *-huge | *-raid) row "$class" "$rows" "$cells" 'not run' '' ;;
    *)
        bench/rival "$class" "$rows" "$SEED" >"$scratch/theirs"
        row "$class" "$rows" "$cells" "$(duration "$(median 3 "$scratch/theirs")")" \
            "$(rounded "$(median 3 "$scratch/theirs") / $(median 6 "$scratch/ours")")"
        ;;
    esac
done
