# shellcheck shell=bash
# Sourced by the tests of completion, each of which has one real shell.

# shellcheck source=tests/support/sandbox.sh
. "$(dirname "${BASH_SOURCE[0]}")/sandbox.sh"

# Pairs of what is typed after `gcsolve`, with % for Tab, and the words that the shell then passes.
# shellcheck disable=SC2016,SC2088
cases=(
    'swe%x' 'sweep|x'
    'ga%--tit%x' 'game.conf|--title|x'
    '내%보%' '내 게임/보스.CONF'
    'solve --format=ma%x' 'solve|--format=markdown|x'
    'solve kind=bo%overk%3' 'solve|kind=bounce|overkill=3'
    'solve book%:Sk%x' 'solve|book.xlsx:Skills|x'
    'solve book.xlsx:B%x' 'solve|book.xlsx:Boss fights|x'
    'solve book.xlsx:Boss\ f%' 'solve|book.xlsx:Boss fights'
    'solve --skills 내%책%:스%' 'solve|--skills|내 게임/책.xlsx:스킬 목록'
    'solve --kits=book.xlsx:스%' 'solve|--kits=book.xlsx:스킬 목록'
    'solve --table gear=book.xlsx:O%' 'solve|--table|gear=book.xlsx:Old'
    'solve "내 게임/책.xlsx:Boss f%' 'solve|내 게임/책.xlsx:Boss fights'
    "solve '내 게임/책.xlsx':Sk%" 'solve|내 게임/책.xlsx:Skills'
    'solve ~/book.xlsx:Sk%' "solve|$PWD/book.xlsx:Skills"
    'solve book.xlsx:\$%' 'solve|book.xlsx:$(touch x) `y` it'\''s'
    "solve 'book.xlsx:\$%" 'solve|book.xlsx:$(touch x) `y` it'\''s'
    'solve "wo%' 'solve|wow!'
    'solve book.xlsx:Q%' 'solve|book.xlsx:Q "1" & !z;'
    'solve "book.xlsx:Q%' 'solve|book.xlsx:Q "1" & !z;'
)

# press_tab SHELL_COMMAND FIRST_LINE: types the cases into that shell, on a terminal of script(1).
press_tab() {
    command -v "${1%% *}" >/dev/null || exit 77
    export HOME=$PWD TERM=xterm SHELL=/bin/sh LC_ALL=C.UTF-8 INPUTRC=/dev/null
    unset XDG_CONFIG_HOME XDG_DATA_HOME
    script -qec 'test -t 0' /dev/null </dev/null >/dev/null 2>&1 || exit 77
    mkdir '내 게임'
    touch 'wow!' game.conf game.csv '내 게임/보스.CONF'
    tee book.xlsx <sheets/odd-names.xlsx >'내 게임/책.xlsx'
    printf '%s\n' 'shift; IFS="|"; printf "%s\n" "$*" >>passed' >record
    printf '%s\n' "$2" >keys
    for ((i = 0; i < ${#cases[@]}; i += 2)); do
        # Ctrl-A goes to the start of the line.
        printf 'gcsolve %s\001sh record \n' "${cases[i]//%/$'\t'}" >>keys
        printf '%s\n' "${cases[i + 1]}" >>wanted
    done
    echo exit >>keys
    timeout 100 script -qec "$1" /dev/null <keys >screen
    diff wanted passed || fail "${1%% *} completes otherwise"
    [ ! -e x ] || fail "a sheet's name was run"
}
