#!/bin/sh
# Includes go one way: cli > decide > batch > kits > formula > {import, analysis} > request >
# {sheet, columns, solve, view} > rules > base > system.
# The replayer is in rules, so this also holds that it includes nothing of the solvers.
# Among those: solve.c > {special, duel} > search > bounds > model > common. And among the special ones:
# chance > rising > group > {single, priority} > {mana, bounce}.
set -eu

LAYERS='system base rules sheet,columns,solve,view request import,analysis formula kits batch decide cli main.c'
SOLVERS='common model bounds search special,duel solve.h solve.c'
SPECIAL='mana,bounce single,priority group rising chance'

# faults FOLDER PREFIX ORDER: prints each include under FOLDER, of a path that starts with PREFIX,
# that goes up, sideways, or by a path that names no layer. ORDER is from the bottom up.
faults() {
    (cd "$1" && grep -rnE "^ *# *include *\"$2" --include='*.[ch]' .) |
        awk -F '"' -v prefix="$2" -v order="$3" '
        BEGIN {
            for (level = split(order, levels, " "); level > 0; level--)
                for (i = split(levels[level], names, ","); i > 0; i--)
                    rank[names[i]] = level
        }
        {
            split($1, source, /[\/:]/); from = source[2]
            split(substr($2, length(prefix) + 1), header, "/"); to = header[1]
            known = (from in rank) && (to in rank) && $2 !~ /\.\./
            if (!known || (from != to && rank[from] <= rank[to]))
                print
        }'
}

# The check itself must see each kind of fault.
sample=$(mktemp -d)
trap 'rm -rf "$sample"' EXIT
mkdir -p "$sample/rules" "$sample/view" "$sample/solve/bounds"
printf '#include "%s"\n' solve/formulas.h base/../solve/work.h base/wide.h >"$sample/rules/replay.c"
printf '#include "%s"\n' sheet/reader.h view/chart.h rules/plan.h >"$sample/view/chart.c"
printf '#include "%s"\n' solve/search/rounds.h solve/solve.h solve/model/state.h rules/plan.h \
    >"$sample/solve/bounds/prices.c"
[ "$(faults "$sample" '' "$LAYERS" | wc -l)" -eq 3 ]
[ "$(faults "$sample/solve" solve/ "$SOLVERS" | wc -l)" -eq 2 ]

src=$(dirname "$0")/../src
[ -f "$src/rules/replay.c" ]
if {
    faults "$src" '' "$LAYERS"
    faults "$src/solve" solve/ "$SOLVERS"
    faults "$src/solve/special" solve/special/ "$SPECIAL"
} | grep .; then
    echo "These includes break the order of the layers."
    exit 1
fi
