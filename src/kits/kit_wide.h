/* The columns that a kit has once, such as its pool. Each stands in the table of kits, or on any of
 * the kit's rows in the skill table. */
#ifndef GCSOLVE_KITS_KIT_WIDE_H
#define GCSOLVE_KITS_KIT_WIDE_H

#include "kits/kit.h"

/* Finds the value among `members`. It has ORIGIN_NONE if there is none, and a failure leaves
 * ORIGIN_CLASH. */
bool kit_wide_read(const struct scope *scope, const struct member *members, int count,
                   enum column column, struct kit_column *kit_column);

/* All of them by column, for the scope's formulas; NULL if none reads any. */
const struct field *kit_wide_fields(const struct scope *scope, const struct member *members,
                                    int count);

#endif
