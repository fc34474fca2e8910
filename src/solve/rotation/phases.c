/* Repeats a block until the fight ends or a limit forbids its next cast, and plans the rest as a
 * fight of its own. A block spends the pool only about as fast as it should, so under limits the
 * first phases stop early, and later ones make up for them. */
#include "solve/rotation/phases.h"

#include "solve/rotation/block.h"
#include "solve/rotation/measure.h"
#include "solve/timed/bound.h"
#include "solve/timed/greedy.h"

enum { PHASES_MAX = 12, CAUTIOUS_PHASES = 2 };

/* What is left of the duel after a plan, as if every move were ready. */
static struct duel rest_of(const struct duel *duel, struct arena *arena,
                           const struct measure *done) {
    struct duel rest = *duel;
    rest.moves = ARENA_NEW(arena, struct move, duel->move_count);
    rest.move_count = 0;
    if (duel->burst)
        rest.horizon -= done->ticks;
    else
        rest.hp -= done->damage;
    if (duel->pool != NO_LIMIT)
        rest.pool -= done->spent;
    for (int i = 0; i < duel->move_count; i++) {
        struct move move = duel->moves[i];
        move.price.first = price_next(move.price, done->casts[i]);
        if (move.uses != NO_LIMIT)
            move.uses -= done->casts[i];
        if (move.uses > 0 && move.price.first <= rest.pool && move.cast <= rest.horizon)
            rest.moves[rest.move_count++] = move;
    }
    return rest;
}

static bool has_tolls(const struct duel *duel, const struct rates *rates) {
    for (int i = 0; i < duel->move_count; i++)
        if (rates_toll(duel, rates, i) > 0)
            return true;
    return false;
}

/* The plan with one more phase, or with what greedy play makes of the rest if this is the last. */
static struct plan add_phase(const struct duel *duel, struct work *work, const struct plan *plan,
                             int phase, int64_t effort) {
    struct measure done = measure_plan(duel, work, plan);
    struct duel rest = rest_of(duel, work->scratch, &done);
    if (!done.legal || rest.hp <= 0 || rest.move_count == 0)
        return *plan;
    struct best outcome = {.bound = bound_score(&rest)};
    if (phase == PHASES_MAX) {
        greedy_play(&rest, work, &outcome, NULL);
        return duel->burst || !outcome.has_plan
                   ? *plan
                   : measure_extend(duel, work, plan, outcome.plan, NO_LIMIT);
    }
    struct rates rates = rates_settle(&rest, work, &outcome);
    struct plan block = block_find(&rest, work, &rates, effort);
    bool cautious = phase < CAUTIOUS_PHASES && has_tolls(&rest, &rates);
    wide ticks = cautious ? wide_add(done.ticks, rates.ticks - rates.ticks / 5) : NO_LIMIT;
    return block.length == 0 ? *plan : measure_extend(duel, work, plan, block, ticks);
}

bool phases_play(const struct duel *duel, struct work *work, struct best *best, int64_t effort) {
    struct plan plan = {0};
    for (int phase = 0; phase <= PHASES_MAX && !budget_over(&work->budget); phase++) {
        struct arena_mark mark = arena_mark(work->scratch);
        wide casts = plan_casts(&plan);
        plan = add_phase(duel, work, &plan, phase, effort >> (phase + 1));
        arena_release(work->scratch, mark);
        if (plan_casts(&plan) == casts && phase >= CAUTIOUS_PHASES && phase < PHASES_MAX)
            phase = PHASES_MAX - 1;
    }
    measure_offer(duel, work, best, &plan);
    return true;
}
