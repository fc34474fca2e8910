/* A plain exhaustive search for cooldown, fight, burst and bounce, and scenarios to try it on. */
#ifndef GCSOLVE_TESTS_TIMED_ORACLE_H
#define GCSOLVE_TESTS_TIMED_ORACLE_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "support/random.h"

/* The best answer, or NO_LIMIT if there is none. It tries every cast at every turn, so it suits
 * about ten casts of at most 6 skills on at most 5 targets. */
decimal timed_oracle(const struct scenario *scenario);

/* A scenario within the oracle's reach that draws on every rule of its kind. Chains do not rise. */
struct scenario timed_random(struct random *random, enum kind kind, int targets);

/* Fails the test unless nothing that the result claims contradicts `truth`, the oracle's answer. */
void assert_consistent(const struct scenario *scenario, const struct result *result, decimal truth);

/* Fails the test unless the default effort proves the oracle's answer. */
void assert_exact(const struct scenario *scenario);

/* Puts the hits of each chain in a random order, so that most of them rise. */
void shuffle_chains(struct random *random, struct scenario *scenario);

#endif
