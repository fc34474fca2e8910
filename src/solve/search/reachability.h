/* Proofs that no play kills, however long it takes. */
#ifndef GCSOLVE_SOLVE_SEARCH_REACHABILITY_H
#define GCSOLVE_SOLVE_SEARCH_REACHABILITY_H

#include "rules/result.h"
#include "solve/common/work.h"
#include "solve/model/state.h"

/* Sets the result's obstacle, and returns true, if it finds one within the budget. */
bool reachability_refute(const struct instance *instance, struct work *work, struct result *result);

#endif
