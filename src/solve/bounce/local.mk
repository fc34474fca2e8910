libgcsolve_a_SOURCES += \
	src/solve/bounce/attacks.c src/solve/bounce/attacks.h \
	src/solve/bounce/beam.c src/solve/bounce/beam.h \
	src/solve/bounce/bounce.c src/solve/bounce/bounce.h \
	src/solve/bounce/carry.c src/solve/bounce/carry.h \
	src/solve/bounce/corner.c src/solve/bounce/corner.h \
	src/solve/bounce/falling.c src/solve/bounce/falling.h \
	src/solve/bounce/frontier.c src/solve/bounce/frontier.h \
	src/solve/bounce/giants.c src/solve/bounce/giants.h \
	src/solve/bounce/group.c src/solve/bounce/group.h \
	src/solve/bounce/mix.c src/solve/bounce/mix.h \
	src/solve/bounce/precise.h \
	src/solve/bounce/priced.c src/solve/bounce/priced.h \
	src/solve/bounce/prices.c src/solve/bounce/prices.h \
	src/solve/bounce/rows.c src/solve/bounce/rows.h \
	src/solve/bounce/trio.c src/solve/bounce/trio.h \
	src/solve/bounce/walk.c src/solve/bounce/walk.h

check_PROGRAMS += \
	tests/solve/bounce/test_bounce \
	tests/solve/bounce/test_methods
