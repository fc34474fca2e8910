#ifndef GCSOLVE_SOLVE_SPECIAL_BOUNCE_BOUNCE_H
#define GCSOLVE_SOLVE_SPECIAL_BOUNCE_BOUNCE_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* A plan names at most this many hits, so that with the default names its text fits a cell. */
enum { PLAN_HITS_MAX = 2300000 };

/* Solves for the chain's first `hits` hits, which must not rise or outnumber the targets, who all
 * live. Gives an obstacle, or else a plan of single steps, with no repeated block, however small
 * the budget. */
void falling_solve(const struct scenario *scenario, int hits, decimal gap, struct work *work,
                   struct result *result);

#endif
