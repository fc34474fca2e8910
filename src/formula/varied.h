/* --vary of a table's cell, such as enemy.def or skill.power[Fireball]. */
#ifndef GCSOLVE_FORMULA_VARIED_H
#define GCSOLVE_FORMULA_VARIED_H

#include "formula/scope.h"

enum { ANY_CELL = -1 };

static inline unsigned depends_of_axis(const struct request *request, int axis) {
    return axis == request->axis_count - 1 ? ON_POINT | ON_LAST_AXIS : ON_POINT;
}

/* Sets `program->varied`, before the formulas are bound. */
bool varied_find(struct arena *arena, struct program *program, struct diagnostic *diagnostic);

/* Notes that a formula reads the cell. Returns what it then changes with. */
unsigned varied_enter(struct program *program, enum table table, int further, int cell);

/* The same for a slot that is no formula, to whose `depends` it adds. */
void varied_enter_slot(struct program *program, struct slot *slot);

/* Once the formulas are bound, fails for a --vary that changes nothing. */
bool varied_check(struct arena *arena, const struct program *program,
                  struct diagnostic *diagnostic);

/* Whether this cell of a --table is varied in any row. */
bool varied_has(const struct program *program, int further, int cell);

/* Whether the row is one of those in which the cell is varied. */
bool varied_means_row(struct arena *arena, const struct varied *varied, const struct sheet *sheet,
                      const struct record *record);

/* What takes the place of a slot's cell, or of a cell of a --table; or NULL. */
const struct varied *varied_of_slot(const struct scope *scope, const struct slot *slot);
const struct varied *varied_of_further(const struct scope *scope, int further,
                                       const struct record *record, int cell);

/* Its value at the scope's point, as a cell under a header with this unit. */
struct field varied_field(const struct scope *scope, struct arena *arena,
                          const struct varied *varied, enum unit unit);

#endif
