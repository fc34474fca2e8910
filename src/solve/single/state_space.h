/* A duel in 64-bit numbers, for the searches that go cast by cast.
 *
 * A stance is all that the future depends on when a cast has just ended: `width` numbers, of which
 * less is never worse. First come the ticks until each move is ready, then the casts so far of
 * those moves whose uses or rising price can matter, then the mana spent. The fight starts at
 * all zeros. */
#ifndef GCSOLVE_SOLVE_SINGLE_STATE_SPACE_H
#define GCSOLVE_SOLVE_SINGLE_STATE_SPACE_H

#include "solve/single/instance.h"

enum { KIT_MOVES_MAX = 64, STANCE_WIDTH_MAX = 2 * KIT_MOVES_MAX + 1 };

/* No cast or cooldown in a kit is longer, and no damage or pool greater. */
#define KIT_TICKS_MAX (INT64_C(1) << 40)
#define KIT_AMOUNT_MAX (INT64_C(1) << 56)

struct kit_move {
    int64_t damage, cast, cooldown;
    int64_t uses;
    int64_t price; /* of the first cast */
    int tally;     /* where a stance counts its casts; 0 if it does not */
    bool free;
};

struct kit {
    const struct duel *duel;
    int count, width;
    int spent; /* where a stance has the mana spent; 0 if there is no pool */
    int64_t pool;
    struct kit_move moves[KIT_MOVES_MAX]; /* as in the duel */
};

/* The time within which the best plan is known to end; NO_LIMIT if there is no plan yet. */
static inline wide duel_ticks_open(const struct duel *duel, const struct best *best) {
    return duel->burst || !best->has_plan ? duel->horizon : best->score;
}

/* A kit that is true to the duel for plans that end within `ticks`. False if it does not fit. */
bool kit_open(struct kit *kit, const struct duel *duel, wide ticks);

/* The moves worth casting next, one bit each. Some best continuation starts with one of them. */
uint64_t kit_options(const struct kit *kit, const int64_t *stance);

/* Waits for the move and casts it. Returns the ticks that this takes. */
int64_t kit_cast(const struct kit *kit, const int64_t *stance, int move, int64_t *next);

#endif
