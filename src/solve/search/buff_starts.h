/* The starts that the beam search tries for a buff, where the grid is too fine to try them all,
 * as with times in frames. A buff is then tried only:
 * - as early as it can start, and then every half of a typical cast;
 * - where it boosts one more auto, or ends on a tick of its own dot;
 * - at the starts that earlier searches have learned.
 *
 * One cast stands for all starts up to the next that is tried. It starts at the first of them,
 * and its buff lasts as if it had started at the last. That is no worse than any of those
 * starts, so the search misses no plan. A buff_clock keeps this tight.
 *
 * A hit that lands after the buff's true end has *borrowed* time. A plan that borrows is never
 * an answer. If it beats the incumbent, it counts as dropped, and the start that would cover its
 * hit is learned. The earlier cast then stops short of that start, and cannot borrow for that
 * hit. The search is a proof once no better plan borrows: counterexample-guided refinement. */
#ifndef GCSOLVE_SOLVE_SEARCH_BUFF_STARTS_H
#define GCSOLVE_SOLVE_SEARCH_BUFF_STARTS_H

#include "solve/search/schedule.h"

/* The most starts that one search can ask for. */
enum { WANTED_MAX = 16 };

struct buff_starts {
    const struct instance *instance;
    struct schedule learned; /* by skill, and then by start */
    struct wanted_start {
        struct timed_cast cast;
        wide merit; /* of the best plan that borrowed for lack of it; more is better */
    } wanted[WANTED_MAX];
    int wanted_count;
};

/* What a label knows of a buff's latest cast, beyond the stretched end that its state has. However
 * late that cast starts, the casts and GCDs that follow it use up its duration. */
struct buff_clock {
    int64_t sure_end; /* the buff's end if it starts as the plan says; a later hit borrows */
    /* Of the duration, if no cast since had waited: now, and when the GCD next ends. */
    int64_t left, left_after_gcd;
};

enum { MEASURES_PER_CLOCK = 2 };

/* Whether nothing is left to wait for at `start`, so that a plan which waits longer could as well
 * be played sooner. */
bool buff_starts_are_settled(const struct instance *instance, const struct state *state,
                             int64_t start, int64_t horizon);

/* The first start after `start` that is learned, or that boosts one more auto; or NEVER. */
int64_t buff_starts_next(const struct buff_starts *starts, int skill, int64_t start);

/* Notes that a plan borrowed for lack of this start. Those of the best plans are kept. */
void buff_starts_want(struct buff_starts *starts, struct timed_cast cast, wide merit);

/* Learns the wanted starts of more than `merit`, and forgets the rest. Returns the best merit among
 * those learned, or `merit` if there are none. */
wide buff_starts_learn(struct buff_starts *starts, struct arena *arena, wide merit);

/* Plays a cast like state_cast, but a buff of its own lasts as if it had started at `latest`. If
 * its hit borrows time, `lacking` becomes the start that would cover it. */
void buff_clocks_cast(const struct instance *instance, struct state *state,
                      struct buff_clock *clocks, struct timed_cast cast, int64_t latest,
                      struct timed_cast *lacking);

/* A label that dominates has no greater a measure. */
void buff_clocks_measure(const struct instance *instance, const struct state *state,
                         const struct buff_clock *clocks, int64_t horizon, int64_t *measures);

#endif
