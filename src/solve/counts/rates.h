/* Exchange rates that put damage, time and mana on one scale. Any rates give a true bound. */
#ifndef GCSOLVE_SOLVE_COUNTS_RATES_H
#define GCSOLVE_SOLVE_COUNTS_RATES_H

#include "solve/timed/duel.h"

struct rates {
    wide damage, tick, mana; /* the worth of one unit of each */
};

/* Rates that bound tightly what `caps[i]` casts of each move i can deal within `ticks` and the
 * pool. `damage` is about that much: its worth is far from an overflow. */
struct rates rates_find(const struct duel *duel, struct work *work, const int *caps, wide ticks,
                        wide damage);

/* The most that up to `casts` casts of a move are worth beyond their time and mana, saturating. */
wide rates_profit(struct rates rates, const struct move *move, int casts);

#endif
