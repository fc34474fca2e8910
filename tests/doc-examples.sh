#!/bin/bash
# usage: tests/doc-examples.sh [--no-warning] [PAGE.md]...
# Runs each `$ ` line in a page's console blocks, in one scratch folder that holds a copy of data/,
# and compares standard output and error together with the lines shown. A line of `...` stands for
# any lines. A command goes on after a final \ or |, or on lines that start with `> `. `echo $?`
# gives the status of the command before it. Without operands it checks all but the tutorial.
# With --no-warning it runs the commands without their -q, and checks only that none warns.
set -u
compares=true
[ "${1-}" != --no-warning ] || { compares=false && shift; }
pages=()
for page; do pages+=("$(realpath "$page")"); done
# shellcheck source=tests/support/sandbox.sh
. "$(dirname "$0")/support/sandbox.sh"
[ $# -gt 0 ] || pages=("$top/README.md" "$top"/docs/{sheets,formulas,rotations,chance,duels,decisions,workbooks}.md
    "$top"/docs/algorithms/*.md)

fence='```'
command='' shown='' pattern='' status=0 count=0
check_pending() {
    [ -n "$command" ] || return 0
    $compares || command=${command// -q / }
    env --default-signal bash -c "(exit $status); $command" </dev/null >"$scratch/out" 2>&1
    status=$?
    local actual
    actual=$(sed 's/ *$//' "$scratch/out" && echo .)
    # shellcheck disable=SC2053 # the right side is a pattern
    if ! $compares; then
        ! grep 'warning: ' "$scratch/out" || fail "$page: $command"
    elif [[ ${actual%.} != $pattern ]]; then
        diff -u <(printf %s "$shown") "$scratch/out"
        fail "$page: $command"
    fi
    command='' shown='' pattern='' count=$((count + 1))
}

for page in "${pages[@]}"; do
    while IFS= read -r line; do
        if [[ -z $shown && ($command == *[\\\|] || $line == '> '*) ]]; then
            command+=$'\n'${line#> }
        elif [[ $line == '$ '* || $line == "$fence"* ]]; then
            check_pending
            [[ $line != '$ '* ]] || command=${line:2}
        else
            shown+=$line$'\n'
            if [ "$line" = ... ]; then
                pattern+='*'
            else
                pattern+=$(printf '%s\n' "$line" | sed 's/ *$//; s/[][\\*?+@!(]/\\&/g')$'\n'
            fi
        fi
    done < <(sed -n "/^${fence}console\$/,/^$fence\$/p" "$page")
done
[ "$count" -gt 0 ] || fail "no example was found"
echo "$count examples pass"
