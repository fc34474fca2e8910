# shellcheck shell=sh disable=SC2154 # bench/run sets the variables
# Each class of the kinds without effects or chance: the share proven, the time a row and the gap.

heading class rows proven 'median CPU' 'worst CPU' 'median gap' 'worst gap'
for class in $(class_names '^(mana|bounce|cooldown|fight|burst|crowd)-'); do
    measure_class "$class" '^crowd-|-(raid|tickless|opener|rising|long)$'
    row "$class" "$rows" "$cells"
done
