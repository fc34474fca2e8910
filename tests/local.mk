SCRIPT_TESTS = %D%/complete-bash.sh %D%/complete-fish.sh %D%/complete-zsh.sh \
	%D%/cases.sh %D%/columns.sh %D%/doc-examples.sh %D%/layers.sh %D%/manual.sh %D%/parallel.sh \
	%D%/released.sh %D%/symbols.sh %D%/terminal.sh %D%/threads.sh %D%/tutorial.sh
EXTRA_DIST += $(SCRIPT_TESTS) %D%/golden.sh %D%/cases %D%/released

include %D%/analysis/local.mk
include %D%/base/local.mk
include %D%/batch/local.mk
include %D%/browser/local.mk
include %D%/columns/local.mk
include %D%/decide/local.mk
include %D%/fuzz/local.mk
include %D%/golden/local.mk
include %D%/import/local.mk
include %D%/rules/local.mk
include %D%/sheet/local.mk
include %D%/solve/local.mk
include %D%/support/local.mk
include %D%/view/local.mk
include %D%/windows/local.mk
