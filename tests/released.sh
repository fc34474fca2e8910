#!/bin/bash
# The files and commands of every release still work. tests/released/VERSION/runs has a line for each
# run: the result file that it wrote, its exit status, and its arguments. Those folders never change.
# Where the look of the output may change, the file is `-`.
set -u
# shellcheck source=tests/support/sandbox.sh
. "$(dirname "$0")/support/sandbox.sh"

# What a result file means: every cell, and each plan's verdict and score. A later release may choose
# another of the best plays, and may reword messages.
meaning() {
    gcsolve verify -q -f jsonl "$@" 2>/dev/null |
        sed -E 's/"(result_)?(plan|message|reason|mean_time|hp_left)":"([^"\\]|\\.)*",?//g'
}

# same_results OLD NEW ARGUMENTS
same_results() {
    local tables
    read -rd '' -a tables < <(grep -oE -- '(--skills|--config|--map) [^ ]*|--split-kits' <<<"$3")
    [[ $1 == *.xlsx || $1 == *.jsonl ]] || cmp <(head -n 1 "$1") <(head -n 1 "$2") || fail "$PWD/$1: the header"
    meaning "${tables[@]}" "$1" >"$scratch/old"
    # A duel with chance in it has no verdict.
    grep -qE '"verdict":"ok"|"win_rate":.*"verdict":""' "$scratch/old" || fail "$PWD/$1 does not verify"
    meaning "${tables[@]}" "$2" | diff "$scratch/old" - || fail "$PWD/$1 has changed"
}

runs=0
for release in "$top"/tests/released/*/; do
    # A copy, since the daily run writes beside its config file.
    copy=$scratch/$(basename "$release")
    cp -R "$release" "$copy" && chmod -R u+w "$copy" && cd "$copy" || exit 99
    while read -r result status arguments; do
        read -ra words <<<"$arguments"
        new=$scratch/new.${result##*.}
        rm -f "$new"
        gcsolve "${words[@]}" -o "$new" >"$scratch/log" 2>&1
        [ $? -eq "$status" ] || fail "$release: gcsolve $arguments: $(cat "$scratch/log")"
        case ${words[0]} in
        explain | report | init) [ -s "$new" ] || fail "$release: gcsolve $arguments wrote nothing" ;;
        tune | usage | diff) diff "$result" "$new" || fail "$release$result has changed" ;;
        *.conf) same_results "$result" "$new" "--config $arguments" ;;
        *) same_results "$result" "$new" "$arguments" ;;
        esac
        runs=$((runs + 1))
    done <runs
done
[ "$runs" -gt 0 ] || fail "no release was found"
