#!/bin/bash
# Completion in zsh.
set -u
# shellcheck source=tests/support/press-tab.sh
. "$(dirname "$0")/support/press-tab.sh"
# With keys waiting, zsh would take a Tab for pasted text.
press_tab 'zsh -f -i' "bindkey -e; fpath+=('$top/completion'); autoload compinit; compinit -u -D
zstyle ':completion:*' insert-tab false"
