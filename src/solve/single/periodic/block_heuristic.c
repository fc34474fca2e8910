/* Repeats a block until the fight ends or a limit forbids its next cast, and plans the rest as a
 * fight of its own. A block spends the pool only about as fast as it should, so with a pool a phase
 * stops early, and the later ones make up for it. Nothing here proves anything.
 *
 * Cost: a search for a block in each phase; it does not grow with the length of the fight. */
#include "solve/single/periodic/block_heuristic.h"

#include "solve/single/count_bound.h"
#include "solve/single/evaluate_plan.h"
#include "solve/single/greedy.h"
#include "solve/single/periodic/find_block.h"

enum { PHASES_MAX = 24, RESERVE_SHARE = 200, BLOCK_WORK_MIN = 4000000, PACE_REPEATS = 1000 };

/* Shares of the whole fight: what is left is worth a search above the first, and is split again
 * above the second. */
#define SEARCHED_SHARE 0.01
#define SPLIT_SHARE 0.04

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

static bool can_kill(const struct duel *duel, struct work *work) {
    struct rates rates = rates_within(duel, work, DECIMAL_TOTAL_MAX);
    double damage = 0;
    for (int i = 0; i < duel->move_count; i++)
        damage += rates.casts[i] * (double)duel->moves[i].damage;
    return damage >= (double)duel->hp;
}

/* The fastest flow spends the whole pool. Where every move has a limit, a plan that strays from it
 * by a single cast may never kill, so a little of the first pool is kept back to the end. */
static void keep_reserve(const struct duel *duel, struct duel *rest, struct work *work) {
    for (int i = 0; i < rest->move_count; i++)
        if (rest->moves[i].uses == NO_LIMIT && price_next(rest->moves[i].price, 1) == 0)
            return;
    wide pool = rest->pool;
    for (wide reserve = wide_min(duel->pool / RESERVE_SHARE, pool / 3); reserve > 0; reserve /= 4) {
        rest->pool = pool - reserve;
        if (can_kill(rest, work))
            return;
    }
    rest->pool = pool;
}

/* Clashes keep a block from casting a move as often as its cooldown allows, which leaves mana over
 * or makes the fight last longer. This is the flow with the block's pace for such a cooldown. */
static struct rates rates_at_pace(const struct duel *duel, struct work *work,
                                  const struct rates *rates, struct plan block) {
    struct plan repeated = {0};
    plan_add_group(work->scratch, &repeated, block, PACE_REPEATS);
    struct measure measure = measure_plan(duel, work, &repeated);
    struct duel slowed = *duel;
    slowed.moves = ARENA_COPY(work->scratch, struct move, duel->moves, duel->move_count);
    for (int i = 0; i < duel->move_count; i++) {
        wide cooldown = duel->moves[i].cooldown;
        wide pace = measure.ticks / wide_max(1, measure.casts[i]);
        if (rates_on_cooldown(duel, rates, i) && pace > cooldown && pace < 2 * cooldown)
            slowed.moves[i].cooldown = pace;
    }
    struct best outcome = {.bound = bound_score(&slowed)};
    struct rates paced = rates_settle(&slowed, work, &outcome);
    for (int i = 0; i < duel->move_count; i++)
        if (rates_on_cooldown(&slowed, &paced, i))
            paced.casts[i] = (double)move_casts_within(&duel->moves[i], paced.ticks);
    return paced;
}

/* The duel, with each move that the flow holds back held to the flow's casts of it. A block cannot
 * wait, so it would otherwise spend on such a move what better ones need later. */
static struct duel rationed(const struct duel *duel, struct arena *arena,
                            const struct measure *done, const struct duel *rest,
                            const struct rates *rates) {
    struct duel limited = *duel;
    limited.moves = ARENA_COPY(arena, struct move, duel->moves, duel->move_count);
    for (int i = 0, left = 0; i < duel->move_count && left < rest->move_count; i++) {
        struct move *move = &limited.moves[i];
        if (move->skill != rest->moves[left].skill)
            continue;
        if (!rates_on_cooldown(rest, rates, left) && rates_toll(rest, rates, left) > 0)
            move->uses =
                wide_min(move->uses, done->casts[i] + wide_max(1, (wide)rates->casts[left]));
        left++;
    }
    return limited;
}

/* The plan with one more phase; the last is greedy play. */
static struct plan add_phase(const struct duel *duel, struct work *work, const struct plan *plan,
                             int phase, int64_t effort) {
    struct measure done = measure_plan(duel, work, plan);
    struct duel rest = rest_of(duel, work->scratch, &done);
    if (!done.legal || rest.hp <= 0 || rest.move_count == 0)
        return *plan;
    struct best outcome = {.bound = bound_score(&rest)};
    if (phase == PHASES_MAX) {
        greedy_play(&rest, work, &outcome, NULL);
        return measure_extend(duel, work, plan, outcome.plan, NO_LIMIT);
    }
    if (!duel->burst && rest.pool != NO_LIMIT)
        keep_reserve(duel, &rest, work);
    struct rates rates = rates_settle(&rest, work, &outcome);
    /* A short phase is worth little search, and little of the plan's length. */
    double share = (double)rates.ticks / ((double)rates.ticks + (double)done.ticks + 1);
    effort = (int64_t)((double)effort * share / 2);
    effort = effort < BLOCK_WORK_MIN && share > SEARCHED_SHARE ? BLOCK_WORK_MIN : effort;
    if (rest.pool != NO_LIMIT && share > SEARCHED_SHARE)
        rates = rates_at_pace(&rest, work, &rates,
                              block_find(&rest, work, &rates, BLOCK_WORK_MIN, share));
    struct plan block = block_find(&rest, work, &rates, effort, share);
    struct duel limited = rationed(duel, work->scratch, &done, &rest, &rates);
    bool cautious = rest.pool != NO_LIMIT && share > SPLIT_SHARE;
    return measure_extend(&limited, work, plan, block,
                          cautious ? done.ticks + rates.ticks / 4 * 3 : NO_LIMIT);
}

void phases_play(const struct duel *duel, struct work *work, struct best *best, int64_t effort) {
    struct plan plan = {0};
    for (int phase = 0; phase <= PHASES_MAX && !budget_over(&work->budget); phase++) {
        struct arena_mark mark = arena_mark(work->scratch);
        wide casts = plan_casts(&plan);
        plan = add_phase(duel, work, &plan, phase, effort);
        arena_release(work->scratch, mark);
        if (plan_casts(&plan) == casts && phase < PHASES_MAX)
            phase = PHASES_MAX - 1;
    }
    measure_offer(duel, work, best, &plan);
}
