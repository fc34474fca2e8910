/* Classes of scenario, drawn from seeds. A class, a seed and a row number give the same scenario on
 * every machine. */
#ifndef GCSOLVE_BENCH_CLASSES_H
#define GCSOLVE_BENCH_CLASSES_H

#include "base/text.h"
#include "rules/scenario.h"

#include <stdint.h>

struct draw;

struct row_class {
    const char *name;
    struct scenario (*make)(struct draw *draw);
    const char *columns; /* those that its sheet has after id and kind, as in the header */
    const char *about;
};

/* The classes in order, from 0; NULL past the last. */
const struct row_class *class_at(int index);

/* NULL if there is none of that name. */
const struct row_class *class_named(const char *name);

/* Rows count from 1. */
struct scenario class_row(const struct row_class *row_class, struct arena *arena, uint64_t seed,
                          int64_t row);

/* Adds the scenario's cells, each after a comma, in the order of the class's columns. */
void class_write_cells(struct text *line, struct arena *arena, const struct row_class *row_class,
                       const struct scenario *scenario);

#endif
