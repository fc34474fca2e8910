/* The pivot's item moves an offset only by multiples of its damage, so the remainder of an offset
 * is the least overkill that a state can end with. Most states fail on that alone. The others are
 * priced exactly, and only one that beats the best mix is traced back to its casts. */
#include "solve/mana/core_complete.h"

enum { WORK_PER_BIN = 15, WORK_PER_PAIR = 4, WORK_PER_PRICING = 30, WORK_PER_OFFER = 50 };

static void set_limit(struct finisher *finisher) {
    const struct relaxed *relaxed = finisher->relaxed;
    wide cost = finisher->hunt->cost;
    wide room = wide_mul(wide_add(cost - 1, -relaxed->cost), finisher->modulus);
    finisher->limit = finisher->skipped - 1;
    if (cost != NO_LIMIT && room != WIDE_MAX)
        finisher->limit = wide_min(finisher->limit, room - relaxed->price * relaxed->missing);
    if (finisher->limit >= 0)
        finisher->overkill =
            (int64_t)wide_min(relaxed_overkill(finisher->part, relaxed, cost), STATE_MAX);
}

struct finisher finisher_start(struct hunt *hunt, const struct shop *part,
                               const struct relaxed *relaxed, bool wraps) {
    struct finisher finisher = {
        .hunt = hunt,
        .part = part,
        .relaxed = relaxed,
        .modulus = (int64_t)part->items[relaxed->pivot].damage,
        .wraps = wraps,
        .skipped = NO_LIMIT,
        .casts = ARENA_NEW(hunt->work->scratch, wide, part->count),
    };
    set_limit(&finisher);
    return finisher;
}

void finisher_skip(struct finisher *finisher, wide loss) {
    if (loss <= finisher->limit) {
        finisher->skipped = wide_min(loss, WIDE_MAX / 2);
        set_limit(finisher);
    }
}

wide finisher_bound(const struct finisher *finisher) {
    const struct relaxed *relaxed = finisher->relaxed;
    if (finisher->skipped == NO_LIMIT)
        return NO_LIMIT;
    wide extra = relaxed->price * relaxed->missing + finisher->skipped;
    return relaxed->cost + wide_div_up(extra, finisher->modulus);
}

/* The casts of the pivot's item that finish a mix at this offset, or -1 if no count does. */
static wide pivot_casts(const struct finisher *finisher, wide offset) {
    int pivot = finisher->relaxed->pivot;
    wide without = offset - finisher->relaxed->casts[pivot] * finisher->modulus;
    wide casts = wide_div_up(-without, finisher->modulus);
    bool fits = without + casts * finisher->modulus <= finisher->overkill;
    return fits && casts <= finisher->part->items[pivot].uses ? casts : -1;
}

/* The loss of those casts; NO_LIMIT if there are none. */
static wide pivot_loss(const struct finisher *finisher, wide offset) {
    budget_spend(&finisher->hunt->work->budget, WORK_PER_PRICING);
    const struct relaxed *relaxed = finisher->relaxed;
    wide casts = pivot_casts(finisher, offset);
    if (casts < 0)
        return NO_LIMIT;
    struct price price = finisher->part->items[relaxed->pivot].price;
    wide before = relaxed->casts[relaxed->pivot];
    wide extra = price_total(price, casts) - price_total(price, before);
    extra = wide_add(extra, wide_mul(before - casts, relaxed->price));
    return wide_min(wide_mul(wide_max(extra, 0), finisher->modulus), WIDE_MAX / 2);
}

/* Makes the trail's changes to finisher->casts. Returns the change in damage. */
static wide follow(struct finisher *finisher, const struct trail *trail) {
    wide damage = 0;
    for (; trail; trail = trail->before) {
        finisher->casts[trail->change->item] += trail->change->casts;
        damage += trail->change->casts * finisher->part->items[trail->change->item].damage;
    }
    return damage;
}

static void offer(struct finisher *finisher, const struct trail *one, const struct trail *other) {
    const struct relaxed *relaxed = finisher->relaxed;
    int count = finisher->part->count;
    budget_spend(&finisher->hunt->work->budget, WORK_PER_OFFER + count);
    memcpy(finisher->casts, relaxed->casts, (size_t)count * sizeof *finisher->casts);
    wide offset = follow(finisher, one) - relaxed->missing;
    offset += follow(finisher, other);
    finisher->casts[relaxed->pivot] = pivot_casts(finisher, offset);
    if (finisher->casts[relaxed->pivot] >= 0) {
        hunt_offer(finisher->hunt, finisher->part, finisher->casts);
        set_limit(finisher);
    }
}

static inline void try_pair(struct finisher *finisher, struct state one, struct state other) {
    wide loss = one.loss + other.loss;
    int64_t offset = one.offset + other.offset;
    if (loss > finisher->limit)
        return;
    int64_t overkill = offset_residue(offset, finisher->modulus);
    if (overkill > finisher->overkill)
        return;
    loss += finisher->relaxed->price * overkill;
    if (!finisher->wraps && loss <= finisher->limit)
        loss = wide_add(loss, pivot_loss(finisher, offset));
    if (loss > finisher->limit)
        return;
    offer(finisher, one.trail, other.trail);
    /* The loss is still within the limit only if the mix costs more than it seemed to: its flat
     * casts ran out, or the prices are tilted. It may then hide a better one at the same offset. */
    finisher_skip(finisher, loss);
}

/* Tries the state with the shelved ones whose remainder is from `low` to `high`. */
static void try_bins(struct finisher *finisher, struct state state, int64_t low, int64_t high) {
    const struct shelf *shelf = &finisher->shelf;
    int first = shelf->starts[low >> shelf->shift];
    int end = shelf->starts[(high >> shelf->shift) + 1];
    int64_t work = WORK_PER_BIN + WORK_PER_PAIR * (int64_t)(end - first);
    if (!budget_spend(&finisher->hunt->work->budget, work))
        finisher_skip(finisher, finisher->searched);
    for (int i = first; i < end && finisher->searched <= finisher->limit; i++)
        try_pair(finisher, state, shelf->states[i]);
}

void finisher_try(struct finisher *finisher, struct state state) {
    if (!finisher->shelf.states) {
        try_pair(finisher, state, (struct state){0});
        return;
    }
    int64_t last = finisher->modulus - 1;
    int64_t low = offset_residue(-state.offset, finisher->modulus);
    int64_t high = low + (finisher->overkill < last ? finisher->overkill : last);
    try_bins(finisher, state, low, high < last ? high : last);
    if (high > last)
        try_bins(finisher, state, 0, high - finisher->modulus);
}
