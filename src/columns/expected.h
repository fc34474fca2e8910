/* The `expected` column. */
#ifndef GCSOLVE_COLUMNS_EXPECTED_H
#define GCSOLVE_COLUMNS_EXPECTED_H

#include "columns/field.h"
#include "rules/result.h"

struct expectation {
    bool given;
    bool infeasible;
    decimal low, high; /* both included */
};

/* Reads a number, `infeasible`, or a range 8..12 of which one end may be left out. */
bool expected_read(struct reading_row *row, const struct field *field,
                   struct expectation *expected);

/* Where an answer lies against an expectation. `infeasible` is above every number. */
enum position { LIES_BELOW, LIES_WITHIN, LIES_ABOVE };
struct sides {
    enum position least, most;
};

/* The sides on which the best answer may lie, given the result's bound and answer. The kinds with
 * chance allow a millionth either way. */
struct sides expected_sides(const struct expectation *expected, enum kind kind,
                            const struct result *result);

/* Whether the result rules the expectation out. An unproven one does so only if nothing from its
 * bound to its answer fits. */
bool expected_is_missed(const struct expectation *expected, enum kind kind,
                        const struct result *result);

/* Adds "expected 8..12, but the answer is 13". */
void expected_write_miss(struct text *text, const struct expectation *expected, enum kind kind,
                         const struct result *result);

#endif
