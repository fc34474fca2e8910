#!/bin/bash
# Completion in fish.
set -u
# shellcheck source=tests/support/press-tab.sh
. "$(dirname "$0")/support/press-tab.sh"
press_tab 'fish --no-config -i' "source '$top/completion/gcsolve.fish'"
