tests_libsupport_a_SOURCES += tests/support/harness.c tests/support/harness.h \
	tests/support/random.h tests/support/scenarios.c tests/support/scenarios.h

check_PROGRAMS += tests/base/test_decimal tests/base/test_limits tests/base/test_words \
	tests/batch/test_failures tests/columns/test_header tests/columns/test_list \
	tests/columns/test_number tests/rules/test_plan tests/rules/test_replay \
	tests/sheet/test_reader
tests_batch_test_failures_LDFLAGS = \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=write,--wrap=fsync,--wrap=rename

shell_tests = tests/cases.sh tests/doc-examples.sh tests/manual.sh tests/released.sh \
	tests/terminal.sh tests/threads.sh
SCRIPT_TESTS += $(shell_tests)

# Every file in tests/golden is a test. tests/golden.sh gives the format.
TEST_EXTENSIONS = .golden
GOLDEN_LOG_COMPILER = $(srcdir)/tests/golden.sh
GOLDEN_TESTS = tests/golden/designers.golden tests/golden/kinds.golden \
	tests/golden/limits.golden tests/golden/reading.golden tests/golden/usage.golden \
	tests/golden/verify.golden tests/golden/writing.golden
TESTS += $(GOLDEN_TESTS)

EXTRA_DIST += $(shell_tests) $(GOLDEN_TESTS) tests/golden/sheets tests/golden.sh \
	tests/cases tests/released tests/support/sandbox.sh

.PHONY: refresh-golden
refresh-golden: all
	@for file in $(GOLDEN_TESTS); do \
		$(srcdir)/tests/golden.sh --refresh $(srcdir)/$$file || exit; \
	done
