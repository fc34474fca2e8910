/* Which numbers a column of each measure takes. */
#ifndef GCSOLVE_COLUMNS_MEASURE_H
#define GCSOLVE_COLUMNS_MEASURE_H

#include "base/diagnostic.h"
#include "columns/number.h"

/* Refuses a wrong unit, a value out of range, and one that has two likely readings. `number` is
 * what `text` reads as, to the measure's places. */
bool measure_check(enum measure measure, struct span text, struct number number,
                   struct diagnostic *diagnostic);

#endif
