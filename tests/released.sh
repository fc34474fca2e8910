#!/bin/bash
# The files and commands of every release still work. tests/released/VERSION/runs has a line for each
# run: the result file that it wrote, its exit status, and its arguments. Those folders never change.
set -u
# shellcheck source=tests/support/sandbox.sh
. "$(dirname "$0")/support/sandbox.sh"

# What a result file means: every cell, and each plan's verdict and score. A later release may choose
# another of the best plans, and may reword messages.
meaning() {
    gcsolve verify -q -f jsonl "$@" 2>/dev/null |
        sed -E 's/"(result_)?(plan|message|reason)":"([^"\\]|\\.)*",?//g'
}

runs=0
for release in "$top"/tests/released/*/; do
    cd "$release" || exit 99
    while read -r result status arguments; do
        read -ra words <<<"$arguments"
        gcsolve "${words[@]}" -o "$scratch/new" 2>"$scratch/log"
        [ $? -eq "$status" ] || fail "$release: gcsolve $arguments: $(cat "$scratch/log")"
        read -ra skills < <(grep -o -- '--skills [^ ]*' <<<"$arguments")
        cmp <(head -n 1 "$result") <(head -n 1 "$scratch/new") || fail "$release$result: the header"
        meaning "${skills[@]}" "$result" >"$scratch/old"
        grep -q '"verdict":"ok"' "$scratch/old" || fail "$release$result does not verify"
        meaning "${skills[@]}" "$scratch/new" | diff "$scratch/old" - || fail "$release$result has changed"
        runs=$((runs + 1))
    done <runs
done
[ "$runs" -gt 0 ] || fail "no release was found"
