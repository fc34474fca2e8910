libgcsolve_a_SOURCES += \
	src/solve/timed/bound.c src/solve/timed/bound.h src/solve/timed/choose.c \
	src/solve/timed/duel.c src/solve/timed/duel.h \
	src/solve/timed/greedy.c src/solve/timed/greedy.h \
	src/solve/timed/knapsack.c src/solve/timed/knapsack.h \
	src/solve/timed/single.c src/solve/timed/single.h \
	src/solve/timed/slots.c src/solve/timed/slots.h \
	src/solve/timed/timed.c src/solve/timed/timed.h

tests_libsupport_a_SOURCES += tests/support/timed_oracle.c tests/support/timed_oracle.h

check_PROGRAMS += tests/solve/test_timed tests/solve/test_timed_relations
