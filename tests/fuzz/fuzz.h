/* The fuzz targets. Each takes any bytes, and aborts if a parser breaks one of its promises.
 * libFuzzer drives them in `make fuzz`; `make check` runs them over the files in corpus/. */
#ifndef GCSOLVE_TESTS_FUZZ_H
#define GCSOLVE_TESTS_FUZZ_H

#include "base/diagnostic.h"
#include "columns/field.h"

#include <stdio.h>

struct fuzz_target {
    const char *name; /* also that of its folder in corpus/ */
    void (*run)(struct arena *arena, struct span input);
};

enum { FUZZ_TARGET_COUNT = 7 };
extern const struct fuzz_target fuzz_targets[FUZZ_TARGET_COUNT];

void fuzz_run(const struct fuzz_target *target, struct span input);

void fuzz_dialect(struct arena *arena, struct span input);
void fuzz_formulas(struct arena *arena, struct span input);
void fuzz_judge(struct arena *arena, struct span input);
void fuzz_lists(struct arena *arena, struct span input);
void fuzz_numbers(struct arena *arena, struct span input);
void fuzz_plans(struct arena *arena, struct span input);

void fuzz_workbook(struct arena *arena, struct span input);

_Noreturn void fuzz_fail(const char *file, int line, const char *promise);
#define require(promise) ((promise) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #promise))

/* What rules/scenario.h promises the solvers. */
void require_valid_scenario(const struct scenario *scenario);

/* A message is one line of valid UTF-8, with no control characters. */
void require_worded(const struct diagnostic *diagnostic);

/* As much of the input as could be a cell: the reader lets only valid UTF-8 through. */
struct span as_cell(struct span input);

static inline struct field field_of(struct span cell, struct notation notation) {
    return (struct field){.cell = {.text = cell}, .origin = ORIGIN_CELL, .notation = notation};
}

/* Moves written text into the arena. */
struct span kept(struct arena *arena, struct text *text);

/* An open file that holds `bytes`, at its start, and a path to it. */
FILE *file_of(struct span bytes);
struct shown path_of(FILE *file);

#endif
