FUZZ_FILES = tests/fuzz/fuzz.c tests/fuzz/fuzz.h tests/fuzz/dialect.c tests/fuzz/judge.c \
	tests/fuzz/lists.c tests/fuzz/numbers.c tests/fuzz/plans.c tests/fuzz/formulas.c tests/fuzz/workbook.c

check_PROGRAMS += tests/fuzz/test_corpus
tests_fuzz_test_corpus_SOURCES = tests/fuzz/test_corpus.c $(FUZZ_FILES)
EXTRA_DIST += tests/fuzz/corpus tests/fuzz/libfuzzer.c tests/fuzz/run tests/fuzz/words.dict

# libFuzzer needs clang and instrumented objects, whatever the rest was configured with.
# The parsers come from an archive, so the linker leaves out what calls the solvers.
# Tracing comparisons would triple the time of a run; words.dict supplies the keywords instead.
FUZZ_CC = clang
FUZZ_COMPILE = $(FUZZ_CC) $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(CPPFLAGS) -std=gnu11 -O2 -g \
	-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp
fuzz_objects = $(patsubst %.c,fuzz/objects/%.o,$(filter %.c,$(1)))
FUZZ_LAYERS = $(filter-out src/cli/% src/solve/% src/view/%,$(libgcsolve_a_SOURCES))

fuzz/objects/%.o: %.c $(filter %.h,$(FUZZ_LAYERS) $(FUZZ_FILES)) config.h
	@$(MKDIR_P) $(@D)
	$(AM_V_CC)$(FUZZ_COMPILE) -c -o $@ $<
fuzz/layers.a: $(call fuzz_objects,$(FUZZ_LAYERS))
	$(AM_V_AR)rm -f $@ && $(AR) qcs $@ $^
fuzz/fuzzer: $(call fuzz_objects,tests/fuzz/libfuzzer.c $(FUZZ_FILES)) fuzz/layers.a
	$(AM_V_CCLD)$(FUZZ_COMPILE) $(LDFLAGS) -o $@ $^ $(LIBS)

.PHONY: fuzz
fuzz: fuzz/fuzzer
	@$(srcdir)/tests/fuzz/run $(FUZZ_TARGETS)

clean-local:
	rm -rf fuzz
