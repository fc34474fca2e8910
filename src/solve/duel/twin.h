/* A fight against an enemy that does nothing is often one of a one-sided kind, whose solver reaches
 * further than the general one. */
#ifndef GCSOLVE_SOLVE_DUEL_TWIN_H
#define GCSOLVE_SOLVE_DUEL_TWIN_H

#include "rules/result.h"
#include "rules/scenario.h"

/* The one-sided scenario that settles a two-sided one, or NULL. It shares skills and targets. */
const struct scenario *twin_of(struct arena *arena, const struct scenario *scenario);

/* Turns the twin's result into the scenario's. False if that is not proven. */
bool twin_translate(const struct scenario *scenario, const struct scenario *twin,
                    struct result *result);

/* Gives the general solver's open result the answer or the bound of the twin's translated one,
 * where that is better. A zeroed result stands for no twin. */
void twin_merge(const struct scenario *scenario, const struct result *of_twin,
                struct result *result);

#endif
