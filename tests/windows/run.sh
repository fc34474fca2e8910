#!/bin/bash
# usage: tests/windows/run.sh [--refresh] gcsolve-VERSION-windows.zip [TEST]...
# Unpacks the zip beside itself, and runs tests on its gcsolve.exe under wine: by default the golden
# cases, those of this folder, the docs' examples, the solved cases and the released files. A TEST is
# a golden file or a script.
# --refresh rewrites the golden files that are named.
set -euo pipefail
# About one start of wine in 2,000 fails where addresses are random, as its heap covers a fixed page.
if [ -z "${UNDER_WINE-}" ] && setarch --addr-no-randomize true 2>/dev/null; then
    UNDER_WINE=1 exec setarch --addr-no-randomize "$0" "$@"
fi
refresh=
[ "${1-}" != --refresh ] || { refresh=$1 && shift && : "${2:?name the files to refresh}"; }
zip=$(realpath "$1")
top=$(cd "$(dirname "$0")/../.." && pwd)
place=$(dirname "$zip")/test
tests=()
for test in "${@:2}"; do tests+=("$(realpath "$test")"); done
[ $# -gt 1 ] || tests=("$top"/tests/{doc-examples,tutorial,cases,released}.sh "$top"/tests/{windows,golden}/*.golden)

rm -rf "$place"
mkdir "$place"
cd "$place"
unzip -q "$zip"
UNPACKED=$place/$(basename "$zip" .zip)
export UNDER_WINE=1 UNPACKED
# Without Mono and Gecko, wine downloads nothing.
export WINEPREFIX=${place%/*}/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
unset DISPLAY WAYLAND_DISPLAY

# as_command NAME PROGRAM: wine reads arguments and file names by the locale.
as_command() {
    printf '#!/bin/sh\nLC_ALL=C.UTF-8 exec wine "%s" "$@"\n' "$2" >"$1"
    chmod +x "$1"
}

as_command gcsolve "$UNPACKED/gcsolve.exe"
for source in "$top"/tests/windows/*.c; do
    name=$(basename "$source" .c)
    x86_64-w64-mingw32-gcc-posix -Wall -Wextra -Werror -municode "$source" -o "$name.exe"
    as_command "$name" "$place/$name.exe"
done

# A server that stays makes each start quick, and keeps its services out of the tests' pipes.
mkdir -p "$WINEPREFIX"
trap 'wineserver --kill && wineserver --wait' EXIT
LC_ALL=C.UTF-8 wineserver --persistent >/dev/null 2>&1
LC_ALL=C.UTF-8 wine wineboot >wineboot.log 2>&1

# check TEST: prints its result, and its output if it fails.
check() {
    local command=("$1") log
    [[ $1 != *.golden ]] || command=("$top/tests/golden.sh" ${refresh:+"$refresh"} "$1")
    if log=$(timeout 900 "${command[@]}" 2>&1); then
        echo "PASS: ${1#"$top/"}"
    else
        printf '%s\nFAIL: %s\n' "$log" "${1#"$top/"}"
    fi
}

export top refresh
export -f check
# shellcheck disable=SC2016 # for the inner shell
printf '%s\0' "${tests[@]}" | xargs -0 -n 1 -P "${JOBS:-$(nproc)}" bash -c 'check "$0"' | tee results
passed=$(grep -c '^PASS: tests/' results || :)
echo "$passed passed, $((${#tests[@]} - passed)) failed"
[ "$passed" -eq ${#tests[@]} ]
