#!/bin/sh
# Usage: run.sh GCSOLVE
# Renders a report of awkward rows in headless Chromium, where inspect.js examines it.
set -eu
gcsolve=$1
here=$(dirname "$0")
browser=$(command -v chromium || command -v chromium-browser || command -v google-chrome) || {
    echo "$0: no chromium on PATH" >&2
    exit 2
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# One row is an error on purpose, so the status is 1.
"$gcsolve" report --skills "$here/skills.csv" --vary armor=0..20:5 -o "$scratch/report.html" \
    "$here/enemies.csv" 2>"$scratch/log" || [ $? -eq 1 ]

# A frame can be narrower than the browser lets a window be.
{
    echo '<!DOCTYPE html><meta charset=utf-8><pre></pre><iframe srcdoc="'
    sed 's/&/\&amp;/g; s/"/\&quot;/g' "$scratch/report.html"
    echo '"></iframe><script src=inspect.js></script>'
} >"$scratch/frame.html"
cp "$here/inspect.js" "$scratch"

set -- --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --user-data-dir="$scratch/profile"
# Chromium will not start as root with its sandbox.
[ "$(id -u)" -ne 0 ] || set -- "$@" --no-sandbox
"$browser" "$@" --dump-dom "file://$scratch/frame.html" 2>>"$scratch/log" |
    grep -E '^(PASS|FAIL|DONE)' | tee "$scratch/verdicts"

if grep -q '^FAIL' "$scratch/verdicts" || ! grep -q '^DONE' "$scratch/verdicts"; then
    tail "$scratch/log" >&2
    exit 1
fi
