libgcsolve_a_SOURCES += \
	src/solve/counts/counts.c src/solve/counts/counts.h \
	src/solve/counts/memo.c src/solve/counts/memo.h \
	src/solve/counts/order.c src/solve/counts/order.h \
	src/solve/counts/vectors.c src/solve/counts/vectors.h

check_PROGRAMS += tests/solve/test_counts
