#!/bin/sh
# Includes go one way: cli > batch > kits > import > {formula, analysis} > request >
# {sheet, columns, solve, view} > rules > base.
# The replayer is in rules, so this also holds that it includes nothing of the solvers.
set -eu

# Prints each include under the folder $1 that goes up, sideways, or by a path that names no layer.
faults() {
    (cd "$1" && grep -rnE '^ *# *include *"' --include='*.[ch]' .) | awk -F '"' '
        BEGIN {
            rank["base"] = 1; rank["rules"] = 2
            rank["sheet"] = rank["columns"] = rank["solve"] = rank["view"] = 3
            rank["request"] = 4; rank["formula"] = rank["analysis"] = 5; rank["import"] = 6
            rank["kits"] = 7; rank["batch"] = 8; rank["cli"] = 9; rank["main.c"] = 10
        }
        {
            split($1, source, /[\/:]/); from = source[2]
            split($2, header, "/"); to = header[1]
            known = (from in rank) && (to in rank) && $2 !~ /\.\./
            if (!known || (from != to && rank[from] <= rank[to]))
                print
        }'
}

# The check itself must see each kind of fault.
sample=$(mktemp -d)
trap 'rm -rf "$sample"' EXIT
mkdir "$sample/rules" "$sample/view"
printf '#include "%s"\n' solve/formulas.h base/../solve/work.h base/wide.h >"$sample/rules/replay.c"
printf '#include "%s"\n' sheet/reader.h view/chart.h rules/plan.h >"$sample/view/chart.c"
[ "$(faults "$sample" | wc -l)" -eq 3 ]

src=$(dirname "$0")/../src
[ -f "$src/rules/replay.c" ]
if faults "$src" | grep .; then
    echo "These includes break the order of the layers."
    exit 1
fi
