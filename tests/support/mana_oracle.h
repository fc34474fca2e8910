/* Plain searches for mana, and scenarios to try them on. */
#ifndef GCSOLVE_TESTS_MANA_ORACLE_H
#define GCSOLVE_TESTS_MANA_ORACLE_H

#include "rules/scenario.h"
#include "support/random.h"

/* The least cost, or NO_LIMIT if there is none. It tries every count of every skill, so it suits
 * about a million mixes. */
decimal mana_oracle(const struct scenario *scenario);

/* The same by the textbook table over HP, for whole damage after defence. */
decimal mana_textbook(const struct scenario *scenario);

/* The solver's answer, in the same form. Fails the test unless the default effort proves it. */
decimal mana_proven(const struct scenario *scenario);

struct mana_size {
    int skills;     /* at most */
    int64_t damage; /* of one cast, at most; whole */
    int64_t casts;  /* about the most that a kill takes */
};

/* A scenario that draws on every column but `resist`: with free, useless, tied and round skills. */
struct scenario mana_random(struct random *random, struct mana_size size);

#endif
