/* The rules of duel and race, one step of the grid at a time. They share no code with the solver
 * or the checker. Amounts are doubles, so a scenario's factors must be binary fractions. */
#ifndef GCSOLVE_TESTS_SLOW_RULES_H
#define GCSOLVE_TESTS_SLOW_RULES_H

#include "rules/scenario.h"

enum { SLOW_SKILLS = 4, SLOW_PASS = -1 };

/* Times are the steps that are left. There is no padding, so that equal fights have equal bytes. */
struct slow_skill {
    double dot;
    int16_t casts, spent_charges, recharge, stacks, lasts, tick, unused[2];
};

struct slow_side {
    double hp, pool;
    int16_t regen, swing, gcd, latest;
    struct slow_skill skills[SLOW_SKILLS];
};

struct slow_fight {
    struct slow_side sides[SIDE_COUNT];
    int16_t casting, cast, deadline, enemy_has_acted;
};

struct slow_rules {
    const struct scenario *scenario;
    decimal grid;
    /* Gets each outcome of a move: a fight at its next choice, or one with a side at 0 HP. */
    void (*reach)(void *context, const struct slow_fight *fight, double chance);
    void *context;
};

decimal slow_grid(const struct scenario *scenario);
struct slow_fight slow_start(const struct slow_rules *rules);

/* A move is a skill of the player, or SLOW_PASS, which is always allowed. */
bool slow_allows(const struct slow_rules *rules, const struct slow_fight *fight, int move);

/* A move takes one step of the grid once the enemy has acted, and no time before. */
void slow_play(const struct slow_rules *rules, struct slow_fight fight, int move);

#endif
