/* The break item moves an offset only by multiples of its damage, so the remainder of an offset
 * is the least overkill that a state can end with. Most states fail on that alone. The others are
 * priced exactly, and only one that beats the incumbent is traced back to its casts. */
#include "solve/special/mana/core_complete.h"

enum { WORK_PER_BIN = 15, WORK_PER_PAIR = 4, WORK_PER_PRICING = 30, WORK_PER_OFFER = 50 };

static void set_limit(struct completion *completion) {
    const struct knapsack_lp *lp = completion->lp;
    wide cost = completion->search->incumbent.score;
    wide room = wide_mul(wide_add(cost - 1, -lp->cost), completion->modulus);
    completion->limit = completion->skipped - 1;
    if (cost != NO_LIMIT && room != WIDE_MAX)
        completion->limit = wide_min(completion->limit, room - lp->break_cost * lp->missing);
    if (completion->limit >= 0)
        completion->overkill =
            (int64_t)wide_min(affordable_overkill(completion->part, lp, cost), STATE_MAX);
}

struct completion core_complete_start(struct mana_search *search, const struct knapsack *part,
                                      const struct knapsack_lp *lp, bool modular) {
    struct completion completion = {
        .search = search,
        .part = part,
        .lp = lp,
        .modulus = (int64_t)part->items[lp->break_item].damage,
        .modular = modular,
        .skipped = NO_LIMIT,
        .casts = ARENA_NEW(search->work->scratch, wide, part->count),
    };
    set_limit(&completion);
    return completion;
}

void core_complete_skip(struct completion *completion, wide reduced_cost) {
    if (reduced_cost <= completion->limit) {
        completion->skipped = wide_min(reduced_cost, WIDE_MAX / 2);
        set_limit(completion);
    }
}

wide core_complete_bound(const struct completion *completion) {
    const struct knapsack_lp *lp = completion->lp;
    if (completion->skipped == NO_LIMIT)
        return NO_LIMIT;
    wide extra = lp->break_cost * lp->missing + completion->skipped;
    return lp->cost + wide_div_up(extra, completion->modulus);
}

/* The casts of the break item that complete a solution at this offset, or -1 if no count does. */
static wide break_casts(const struct completion *completion, wide offset) {
    int break_item = completion->lp->break_item;
    wide without = offset - completion->lp->casts[break_item] * completion->modulus;
    wide casts = wide_div_up(-without, completion->modulus);
    bool fits = without + casts * completion->modulus <= completion->overkill;
    return fits && casts <= completion->part->items[break_item].uses ? casts : -1;
}

/* The reduced cost of those casts; NO_LIMIT if there are none. */
static wide break_reduced_cost(const struct completion *completion, wide offset) {
    budget_spend(&completion->search->work->budget, WORK_PER_PRICING);
    const struct knapsack_lp *lp = completion->lp;
    wide casts = break_casts(completion, offset);
    if (casts < 0)
        return NO_LIMIT;
    struct cost cost = completion->part->items[lp->break_item].cost;
    wide before = lp->casts[lp->break_item];
    wide extra = cost_total(cost, casts) - cost_total(cost, before);
    extra = wide_add(extra, wide_mul(before - casts, lp->break_cost));
    return wide_min(wide_mul(wide_max(extra, 0), completion->modulus), WIDE_MAX / 2);
}

/* Makes the trail's changes to `casts`. Returns the change in damage. */
static wide follow(struct completion *completion, const struct trail *trail) {
    wide damage = 0;
    for (; trail; trail = trail->before) {
        completion->casts[trail->change->item] += trail->change->casts;
        damage += trail->change->casts * completion->part->items[trail->change->item].damage;
    }
    return damage;
}

static void offer(struct completion *completion, const struct trail *one,
                  const struct trail *other) {
    const struct knapsack_lp *lp = completion->lp;
    int count = completion->part->count;
    budget_spend(&completion->search->work->budget, WORK_PER_OFFER + count);
    memcpy(completion->casts, lp->casts, (size_t)count * sizeof *completion->casts);
    wide offset = follow(completion, one) - lp->missing;
    offset += follow(completion, other);
    completion->casts[lp->break_item] = break_casts(completion, offset);
    if (completion->casts[lp->break_item] >= 0) {
        mana_search_offer(completion->search, completion->part, completion->casts);
        set_limit(completion);
    }
}

static inline void try_pair(struct completion *completion, const struct state *one,
                            const struct state *other) {
    wide reduced_cost = one->reduced_cost + other->reduced_cost;
    int64_t offset = one->offset + other->offset;
    if (reduced_cost > completion->limit)
        return;
    int64_t overkill = offset_residue(offset, completion->modulus);
    if (overkill > completion->overkill)
        return;
    reduced_cost += completion->lp->break_cost * overkill;
    if (!completion->modular && reduced_cost <= completion->limit)
        reduced_cost = wide_add(reduced_cost, break_reduced_cost(completion, offset));
    if (reduced_cost > completion->limit)
        return;
    offer(completion, one->trail, other->trail);
    /* The reduced cost is still within the limit only if the solution costs more than it seemed to:
     * its flat casts ran out, or the costs are those of a relaxation. It may then hide a better one
     * at the same offset. */
    core_complete_skip(completion, reduced_cost);
}

/* Tries the state with those of the first half whose remainder is from `low` to `high`. */
static void try_bins(struct completion *completion, const struct state *state, int64_t low,
                     int64_t high) {
    const struct residue_index *index = &completion->half;
    int first = index->starts[low >> index->shift];
    int end = index->starts[(high >> index->shift) + 1];
    int64_t work = WORK_PER_BIN + WORK_PER_PAIR * (int64_t)(end - first);
    if (!budget_spend(&completion->search->work->budget, work))
        core_complete_skip(completion, completion->searched);
    for (int i = first; i < end && completion->searched <= completion->limit; i++)
        try_pair(completion, state, &index->states[i]);
}

void core_complete_try(struct completion *completion, const struct state *state) {
    if (!completion->half.states) {
        try_pair(completion, state, &(struct state){0});
        return;
    }
    int64_t last = completion->modulus - 1;
    int64_t low = offset_residue(-state->offset, completion->modulus);
    int64_t high = low + (completion->overkill < last ? completion->overkill : last);
    try_bins(completion, state, low, high < last ? high : last);
    if (high > last)
        try_bins(completion, state, 0, high - completion->modulus);
}
