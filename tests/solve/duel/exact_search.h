/* Value iteration over every state of a small duel or race. */
#ifndef GCSOLVE_TESTS_EXACT_SEARCH_H
#define GCSOLVE_TESTS_EXACT_SEARCH_H

#include "rules/scenario.h"

/* The answer: infinity for an infeasible race, and NaN if the search would not be quick. */
double exact_answer(struct arena *arena, const struct scenario *scenario);

#endif
