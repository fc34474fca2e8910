/* From a row's fields to its scenario. Text ends here. */
#ifndef GCSOLVE_COLUMNS_READ_SCENARIO_H
#define GCSOLVE_COLUMNS_READ_SCENARIO_H

#include "columns/expected.h"
#include "columns/field.h"

/* A new value for one item of a list, as in `--vary damage[Fireball]=...`. */
struct item_override {
    enum column column;
    struct span item; /* a name, or a number from 1 */
    decimal value;
    bool optional; /* a scenario without that item is left as it is */
};

struct row_source {
    const struct fields *fields;
    const struct item_override *overrides;
    int override_count;
};

/* What an empty `damage` stands for, in a kind that has one attack. */
extern const struct field default_bounce_hits;

/* Reads only the columns that the row's kind uses. The scenario lives in `row->arena`, and its
 * names may point into the fields' text. */
bool row_read(struct reading_row *row, struct row_source source, struct scenario *scenario,
              struct expectation *expected);

/* Reads the `kind` column. */
bool row_read_kind(struct reading_row *row, const struct field *field, enum kind *kind);

#endif
