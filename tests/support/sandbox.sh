# shellcheck shell=bash
# Sourced by the script tests. It puts the built gcsolve first on PATH, and moves to a scratch folder
# that holds a copy of data/ and of tests/golden/sheets. Run from the build folder.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
built=$PWD
PATH=$built:$PATH
export PATH top built LC_ALL=C
unset NO_COLOR POSIXLY_CORRECT
[ -x "$built/gcsolve" ] || {
    echo "run this from the folder that holds the built gcsolve" >&2
    exit 99
}

scratch=$(mktemp -d)
trap 'cd / && rm -rf "$scratch"' EXIT
mkdir "$scratch/work"
cp -R "$top/data" "$top/tests/golden/sheets" "$scratch/work"
chmod -R u+w "$scratch"
cd "$scratch/work" || exit 99

# fail MESSAGE: ends the test.
fail() {
    echo "FAIL: $*" >&2
    exit 1
}
