#!/bin/bash
# usage: tests/golden.sh [--refresh] FILE.golden
# Runs the cases of a golden file in one scratch folder, and compares what happens with what it says:
#
#     # a comment
#     $ a shell command
#     > more of the command, such as a here-document with its input
#     its standard output
#     ! its standard error
#     [exit 1]                  unless the status is 0
#
# An output line that could be taken for one of the others, or is empty, is written after a colon.
# A comment that starts "# POSIX only:" marks the next case, which is skipped if UNDER_WINE is set.
set -u
refresh=false
[ "${1-}" != --refresh ] || { refresh=true && shift; }
golden=$(realpath "$1")
# shellcheck source=tests/support/sandbox.sh
. "$(dirname "$0")/support/sandbox.sh"

command=
run_pending() {
    [ -n "$command" ] || return 0
    env --default-signal bash -o pipefail -c "$command" </dev/null >"$scratch/out" 2>"$scratch/err"
    local status=$?
    sed -E 's/^([#$>!:]|\[exit |$)/:&/' "$scratch/out" | awk 1
    awk '{ print "! " $0 }' "$scratch/err"
    [ "$status" -eq 0 ] || echo "[exit $status]"
    command=
}

skips=false skips_next=false
while IFS= read -r line; do
    case $line in
    '>' | '> '*) $skips || command+=$'\n'${line:2} ;;
    '$ '*)
        run_pending
        skips=$skips_next skips_next=false
        $skips || command=${line:2}
        ;;
    '# POSIX only:'*)
        run_pending
        [ -z "${UNDER_WINE-}" ] || skips_next=true
        ;;
    '' | '#'*) run_pending ;;
    *) $skips || continue ;;
    esac
    printf '%s\n' "$line"
done <"$golden" >"$scratch/actual"
run_pending >>"$scratch/actual"

if $refresh; then
    cp "$scratch/actual" "$golden"
else
    diff -u "$golden" "$scratch/actual" || fail "$1; if the change is meant, run 'make refresh-golden'"
fi
