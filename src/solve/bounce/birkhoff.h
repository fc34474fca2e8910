#ifndef GCSOLVE_SOLVE_BOUNCE_BIRKHOFF_H
#define GCSOLVE_SOLVE_BOUNCE_BIRKHOFF_H

#include "rules/plan.h"
#include "solve/bounce/instance.h"
#include "solve/common/work.h"

/* A legal plan, in `work->keep`, of at most the table's number of attacks. */
struct plan attacks_from_table(const struct scenario *scenario,
                               const struct bounce_instance *instance, const struct table *table,
                               struct work *work);

#endif
