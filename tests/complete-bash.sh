#!/bin/bash
# Completion in bash.
set -u
# shellcheck source=tests/support/press-tab.sh
. "$(dirname "$0")/support/press-tab.sh"
press_tab 'bash --norc -i' ". '$top/completion/gcsolve'"
