tests_libsupport_a_SOURCES += tests/support/harness.c tests/support/harness.h \
	tests/support/random.h tests/support/scenarios.c tests/support/scenarios.h

check_PROGRAMS += tests/rules/test_replay

# Every file in tests/golden is a test. tests/golden.sh gives the format.
TEST_EXTENSIONS = .golden
GOLDEN_LOG_COMPILER = $(srcdir)/tests/golden.sh
GOLDEN_TESTS = tests/golden/designers.golden tests/golden/kinds.golden \
	tests/golden/limits.golden tests/golden/reading.golden tests/golden/usage.golden \
	tests/golden/verify.golden tests/golden/writing.golden
TESTS += $(GOLDEN_TESTS)

EXTRA_DIST += tests/golden tests/golden.sh tests/doc-examples.sh tests/threads.sh \
	tests/support/sandbox.sh

.PHONY: refresh-golden
refresh-golden: all
	@for file in $(GOLDEN_TESTS); do \
		$(srcdir)/tests/golden.sh --refresh $(srcdir)/$$file || exit; \
	done
