BENCH_TOOLS = bench/ablation bench/duel_rival bench/floor bench/generate bench/measure bench/model \
	bench/naive bench/rival bench/rotation_model bench/stopwatch bench/textbook
EXTRA_PROGRAMS += $(BENCH_TOOLS)
EXTRA_DIST += bench/run bench/record bench/parts bench/peers

EXTRA_LIBRARIES = bench/libsample.a
CLEANFILES += bench/libsample.a
bench_libsample_a_SOURCES = bench/sample.c bench/sample.h \
	bench/classes/bounce.c bench/classes/cells.c bench/classes/classes.c \
	bench/classes/classes.h bench/classes/draw.h bench/classes/mana.c bench/classes/timed.c \
	bench/classes/chance.c bench/classes/crowd.c bench/classes/duel.c bench/classes/effects.c

bench_ablation_LDADD = bench/libsample.a libgcsolve.a
bench_duel_rival_LDADD = bench/libsample.a libgcsolve.a
bench_floor_LDADD =
bench_stopwatch_LDADD = libgcsolve.a
bench_generate_LDADD = bench/libsample.a libgcsolve.a
bench_measure_LDADD = bench/libsample.a libgcsolve.a
bench_model_LDADD = bench/libsample.a libgcsolve.a
bench_naive_LDADD = bench/libsample.a libgcsolve.a
bench_rival_LDADD = bench/libsample.a libgcsolve.a
bench_rotation_model_LDADD = bench/libsample.a libgcsolve.a
bench_textbook_LDADD = bench/libsample.a libgcsolve.a

BENCH_ENVIRONMENT = CC='$(CC)' CFLAGS='$(CFLAGS)'

.PHONY: bench bench-docs
bench: gcsolve $(BENCH_TOOLS)
	@$(BENCH_ENVIRONMENT) $(srcdir)/bench/run $(PARTS)
bench-docs: gcsolve $(BENCH_TOOLS)
	@$(BENCH_ENVIRONMENT) $(srcdir)/bench/record $(srcdir)/docs/performance.md $(PARTS)

