libgcsolve_a_SOURCES += \
	src/base/arena.c src/base/arena.h src/base/budget.c src/base/budget.h \
	src/base/decimal.c src/base/decimal.h src/base/display.c src/base/display.h \
	src/base/span.h src/base/text.c src/base/text.h src/base/wide.h \
	src/rules/plan.c src/rules/plan.h src/rules/plan_text.h src/rules/plan_write.c \
	src/rules/replay.c src/rules/replay.h src/rules/result.h \
	src/rules/scenario.c src/rules/scenario.h src/rules/timing.c src/rules/timing.h \
	src/solve/formulas.h src/solve/solve.c src/solve/solve.h src/solve/work.h

tests_libsupport_a_SOURCES += tests/support/harness.c tests/support/harness.h \
	tests/support/random.h tests/support/scenarios.c tests/support/scenarios.h

check_PROGRAMS += tests/rules/test_replay
