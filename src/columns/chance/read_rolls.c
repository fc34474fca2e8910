#include "columns/chance/read_rolls.h"

bool rolls_read(struct reading_row *row, const struct field *fields, enum kind kind,
                struct scenario *scenario) {
    (void)fields;
    *scenario = scenario_new(row->arena, kind, 1, 1);
    return rolls_check(row, scenario);
}

bool rolls_check(struct reading_row *row, const struct scenario *scenario) {
    return fail(row->problem, "%s cannot be solved yet", kind_name(scenario->kind));
}
