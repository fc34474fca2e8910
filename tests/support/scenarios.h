/* Scenarios and results in tests. */
#ifndef GCSOLVE_TESTS_SCENARIOS_H
#define GCSOLVE_TESTS_SCENARIOS_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/special/single/instance.h"

/* Reads "fight hp=10|4 damage=9>3|2 cooldown=1.5|0", with the sheet's columns, into test_arena. */
struct scenario scenario_of(const char *settings);

/* The scenario in the form that scenario_of reads, for a failure's message. */
const char *scenario_text(const struct scenario *scenario);

/* The instance against the scenario's first target, in test_arena. */
struct single single_of(const struct scenario *scenario);

/* Fails the test unless the result's plan, if it has one, replays to its answer, and the answer
 * is on the right side of the bound. */
void assert_sound(const struct scenario *scenario, const struct result *result);

/* Solves with `effort` units of work, and applies assert_sound. */
struct result solve_soundly(const struct scenario *scenario, int64_t effort);

/* Fails the test unless the default effort proves `answer`: a number, or "infeasible". */
void assert_answer(const char *settings, const char *answer);

#endif
