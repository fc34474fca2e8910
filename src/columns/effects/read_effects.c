#include "columns/effects/read_effects.h"

bool effects_read(struct reading_row *row, const struct field *fields, struct scenario *scenario) {
    (void)fields;
    return fail(row->problem, "%s cannot be solved yet", kind_name(scenario->kind));
}
