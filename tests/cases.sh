#!/bin/bash
# Scenarios whose answers come from exhaustive searches and from solvers other than this one.
# Each must be proven, and meet its `expected`.
set -u
# shellcheck source=tests/support/sandbox.sh
. "$(dirname "$0")/support/sandbox.sh"

for sheet in "$top"/tests/cases/*.csv; do
    gcsolve solve "$sheet" -o results.csv || fail "$sheet: $(grep -vE ',(optimal|infeasible),' results.csv)"
    gcsolve verify results.csv >/dev/null || fail "$sheet: a plan does not read back"
done
