libgcsolve_a_SOURCES += \
	src/solve/rotation/anchors.c src/solve/rotation/anchors.h \
	src/solve/rotation/block.c src/solve/rotation/block.h \
	src/solve/rotation/cycle.c src/solve/rotation/cycle.h \
	src/solve/rotation/rivals.c src/solve/rotation/rivals.h \
	src/solve/rotation/graph.c src/solve/rotation/graph.h src/solve/rotation/heap.h \
	src/solve/rotation/grid.c src/solve/rotation/grid.h \
	src/solve/rotation/kit.c src/solve/rotation/kit.h \
	src/solve/rotation/measure.c src/solve/rotation/measure.h \
	src/solve/rotation/outlook.c src/solve/rotation/outlook.h \
	src/solve/rotation/period.c src/solve/rotation/period.h \
	src/solve/rotation/phases.c src/solve/rotation/phases.h \
	src/solve/rotation/rates.c src/solve/rotation/rates.h \
	src/solve/rotation/steady.c src/solve/rotation/steady.h \
	src/solve/rotation/sweep.c src/solve/rotation/sweep.h \
	src/solve/rotation/timeline.c src/solve/rotation/timeline.h

check_PROGRAMS += tests/solve/test_rotation tests/solve/test_long_fights
