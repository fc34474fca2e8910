# tests/golden.sh gives the format of these files.
TEST_EXTENSIONS = .golden
GOLDEN_LOG_COMPILER = $(srcdir)/tests/golden.sh
GOLDEN_TESTS = \
	%D%/added-skills.golden \
	%D%/breakpoints.golden \
	%D%/chance.golden \
	%D%/complete.golden \
	%D%/config.golden \
	%D%/daily.golden \
	%D%/decisions.golden \
	%D%/designers.golden \
	%D%/duel-commands.golden \
	%D%/duel-tables.golden \
	%D%/duel-columns.golden \
	%D%/duel-faults.golden \
	%D%/duel-views.golden \
	%D%/effects.golden \
	%D%/estimate.golden \
	%D%/explain.golden \
	%D%/formulas.golden \
	%D%/gap.golden \
	%D%/guards.golden \
	%D%/init.golden \
	%D%/json.golden \
	%D%/kinds.golden \
	%D%/limits.golden \
	%D%/lookups.golden \
	%D%/misreads.golden \
	%D%/outcomes.golden \
	%D%/reading.golden \
	%D%/report.golden \
	%D%/unproven.golden \
	%D%/unread.golden \
	%D%/usage.golden \
	%D%/verify.golden \
	%D%/warnings.golden \
	%D%/workbooks.golden \
	%D%/writing.golden
TESTS += $(GOLDEN_TESTS)
EXTRA_DIST += $(GOLDEN_TESTS) %D%/sheets

.PHONY: refresh-golden
refresh-golden: all
	@for file in $(GOLDEN_TESTS); do \
		$(srcdir)/tests/golden.sh --refresh $(srcdir)/$$file || exit; \
	done
