BENCH_CLASSES = bench/classes/bounce.c bench/classes/cells.c bench/classes/classes.c \
	bench/classes/classes.h bench/classes/draw.h bench/classes/mana.c bench/classes/timed.c

EXTRA_PROGRAMS += bench/generate
bench_generate_SOURCES = bench/generate.c $(BENCH_CLASSES)
bench_generate_LDADD = libgcsolve.a
