#!/bin/bash
# Holds the man page, the lists of headers and the completion to the tables of commands, options
# and columns, and runs the examples of the man page and of --help.
set -u
# shellcheck source=tests/support/sandbox.sh
. "$(dirname "$0")/support/sandbox.sh"
page=$top/man/gcsolve.1

section() {
    sed -n "/^\.Sh $1/,/^\.Sh /p" "$page"
}

# same WHAT LIST LIST
same() {
    diff <(tr ' ' '\n' <<<"$2" | sort -u) <(tr ' ' '\n' <<<"$3" | sort -u) || fail "$1 differ"
}

# completions WORD...: what the last word of `gcsolve WORD...` completes to.
completions() {
    gcsolve --complete "gcsolve $*"
}

commands=$(gcsolve --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')
options=$(grep -o '^    {"[a-z-]*"' "$top/src/cli/options.c" | tr -d ' {"' | sed 's/^/--/')
# The enemy's twins of the player's columns, and the reserved ones, have no entry of their own.
columns=$(tr -d ' \n' <"$top/src/rules/column.c" |
    grep -oE '(\[COLUMN_[A-Z_]*\]=\{|BOTH\([A-Z_]*,)"[a-z_]+' | sed 's/.*"//')

same "the manual's commands" "$commands" "$(section COMMANDS | sed -n 's/^\.It Cm //p' | sed 's/ ,//g')"
same "the manual's options" "$options" "$(section OPTIONS | sed -n 's/^\.It Fl \(. , \)\{0,1\}\(-[a-z-]*\).*/-\2/p')"
same "the manual's columns" "$columns" "$(section COLUMNS | sed -n 's/^\.It Va //p' | sed 's/ ,//g')"

same "the completed commands" "$commands --help --version data/ sheets/" "$(completions '')"
same "the completed options" "$options" "$(for command in $commands; do completions "$command" --; done)"
same "the completed columns" "$columns" "$(completions sweep --vary '' | tr -d =)"

# check_aliases PAGE [SETTING]: the page's table of other headers is the program's.
check_aliases() {
    local found=0 column headers header
    while IFS='|' read -r _ column headers _; do
        column=$(tr -d ' `' <<<"$column")
        IFS=, read -ra headers <<<"$headers"
        for header in "${headers[@]}"; do
            printf '%s\n' "$header" | gcsolve check -q "${@:2}" | grep -q -- "-> $column\$" ||
                fail "docs/$1 says that$header is read as $column"
            found=$((found + 1))
        done
    done < <(sed -n '/^| column | also/,/^$/p' "$top/docs/$1" | tail -n +3)
    [ "$found" -gt 30 ] || fail "the table of headers was not found in docs/$1"
}
check_aliases sheets.md
check_aliases rotations.md kind=ttk
check_aliases chance.md kind=odds

cp data/examples.csv scenarios.csv
cp data/game/*.csv .
gcsolve solve scenarios.csv | tee before.csv >after.csv
{
    section EXAMPLES | sed -n '/^\.Bd/,/^\.Ed/{/^\./!p}' | sed 's/\\e$/\\/'
    { gcsolve --help && for command in $commands; do gcsolve "$command" --help; done; } |
        sed -n '/^Example:/{n;p}'
} >examples.sh
bash -e -o pipefail -x examples.sh >log 2>&1 || fail "an example failed: $(tail log)"
! grep 'warning: ' log || fail "an example draws a warning"
