/* A timed scenario against one target, in whole numbers: defence applied, useless skills dropped,
 * and damage and time each divided by their common factor. Its methods all improve one `best`. */
#ifndef GCSOLVE_SOLVE_SINGLE_INSTANCE_H
#define GCSOLVE_SOLVE_SINGLE_INSTANCE_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/formulas.h"
#include "solve/common/work.h"

struct move {
    int skill;          /* index into the scenario's skills, for the plan */
    wide damage;        /* above 0, in damage units */
    wide cast;          /* ticks; may be 0 */
    wide cooldown;      /* ticks, start to start; at least `cast`, and above 0 */
    struct price price; /* in the unit of `pool`; free if there is no pool */
    wide uses;          /* at least 1: what its uses and the pool allow alone; or NO_LIMIT */
};

struct duel {
    bool burst; /* most damage by `horizon`, rather than least time to `hp` */
    int move_count;
    struct move *moves; /* most damage per tick of casting first */
    wide hp;            /* damage units, rounded up; NO_LIMIT in burst */
    wide horizon;       /* ticks, rounded down; NO_LIMIT unless burst */
    wide pool;          /* NO_LIMIT if it cannot bind */
    decimal tick, damage_unit;
};

/* What is known so far. Scores are ticks, or damage units in burst. */
struct best {
    bool has_plan;
    struct plan plan; /* in work->keep; names skills, not moves, and stops at the kill */
    wide score;
    wide bound; /* proven */
};

static inline bool best_is_proven(const struct best *best) {
    return best->has_plan && best->score == best->bound;
}

/* The better of two scores. */
static inline wide duel_better(const struct duel *duel, wide a, wide b) {
    return duel->burst ? wide_max(a, b) : wide_min(a, b);
}

/* Whether a plan with this score would improve on the best. */
static inline bool duel_improves(const struct duel *duel, const struct best *best, wide score) {
    return !best->has_plan || (duel->burst ? score > best->score : score < best->score);
}

static inline void duel_offer(const struct duel *duel, struct best *best, struct plan plan,
                              wide score) {
    if (duel_improves(duel, best, score))
        *best = (struct best){true, plan, score, best->bound};
}

/* Records that no plan does better than `bound`. */
static inline void duel_bound(const struct duel *duel, struct best *best, wide bound) {
    best->bound = duel->burst ? wide_min(best->bound, bound) : wide_max(best->bound, bound);
}

/* The most casts of a move that can end within `ticks`. */
static inline wide move_casts_within(const struct move *move, wide ticks) {
    if (ticks < move->cast)
        return 0;
    return wide_min(move->uses, wide_div(ticks - move->cast, move->cooldown) + 1);
}

/* The least ticks that `casts` casts of a move take, saturating. */
static inline wide move_span(const struct move *move, wide casts) {
    return casts == 0 ? 0 : wide_add(wide_mul(move->cooldown, casts - 1), move->cast);
}

/* The scenario's skills against `hp`, skill i dealing `damage[i]`. It may have no move. */
struct duel duel_new(struct arena *arena, const struct scenario *scenario, const decimal *damage,
                     decimal hp);

/* Drops the pool and the uses if no plan that stops at the kill and ends within `ticks` can reach
 * them. */
void duel_drop_idle_limits(struct duel *duel, wide ticks);

/* Offers the plan that casts these moves in order, up to the kill. The order must be legal, and
 * must kill unless the duel is a burst. */
void duel_offer_order(const struct duel *duel, struct work *work, struct best *best,
                      const int *order, int length);

/* Runs the methods that suit the duel until `best` is proven or the budget ends. The duel has a
 * move, and is not known to be infeasible. */
void duel_search(const struct duel *duel, struct work *work, struct best *best);

#endif
