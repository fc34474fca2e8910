# tests/golden.sh gives the format of these files.
TEST_EXTENSIONS = .golden
GOLDEN_LOG_COMPILER = $(srcdir)/tests/golden.sh
GOLDEN_TESTS = \
	%D%/designers.golden \
	%D%/explain.golden \
	%D%/kinds.golden \
	%D%/limits.golden \
	%D%/reading.golden \
	%D%/report.golden \
	%D%/usage.golden \
	%D%/verify.golden \
	%D%/writing.golden
TESTS += $(GOLDEN_TESTS)
EXTRA_DIST += $(GOLDEN_TESTS) %D%/sheets

.PHONY: refresh-golden
refresh-golden: all
	@for file in $(GOLDEN_TESTS); do \
		$(srcdir)/tests/golden.sh --refresh $(srcdir)/$$file || exit; \
	done
