libgcsolve_a_SOURCES += \
	src/solve/arithmetic.c src/solve/arithmetic.h \
	src/solve/margins.c src/solve/margins.h src/solve/naive.c src/solve/naive.h \
	src/solve/mana/changes.c src/solve/mana/changes.h \
	src/solve/mana/finish.c src/solve/mana/finish.h \
	src/solve/mana/mana.c src/solve/mana/mana.h \
	src/solve/mana/offsets.c src/solve/mana/offsets.h \
	src/solve/mana/pick.c src/solve/mana/pick.h \
	src/solve/mana/relax.c src/solve/mana/relax.h \
	src/solve/mana/shop.c src/solve/mana/shop.h \
	src/solve/mana/split.c src/solve/mana/split.h \
	src/solve/mana/states.c src/solve/mana/states.h \
	src/solve/mana/table.c src/solve/mana/table.h \
	src/solve/mana/tilt.c src/solve/mana/tilt.h

tests_libsupport_a_SOURCES += tests/support/mana_oracle.c tests/support/mana_oracle.h

check_PROGRAMS += tests/solve/test_arithmetic tests/solve/mana/test_mana \
	tests/solve/mana/test_methods tests/solve/test_margins tests/solve/test_naive
