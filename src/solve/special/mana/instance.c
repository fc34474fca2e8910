/* Some optimal solution has no cast to spare, since dropping a cast never costs more. So it
 * overkills by less than one cast, and casts no item more often than would kill alone. Each
 * function here takes one pass over the items. */
#include "solve/special/mana/instance.h"

enum { WORK_PER_ITEM = 10 }; /* of an offer */

wide strongest_damage(const struct knapsack *knapsack) {
    wide strongest = 0;
    for (int i = 0; i < knapsack->count; i++)
        strongest = wide_max(strongest, knapsack->items[i].damage);
    return strongest;
}

wide knapsack_presolve(struct knapsack *knapsack) {
    wide most = knapsack->need;
    if (knapsack->overkill != 0)
        most += wide_min(knapsack->overkill, strongest_damage(knapsack) - 1);
    wide factor = 0;
    int kept = 0;
    for (int i = 0; i < knapsack->count; i++) {
        struct knapsack_item *item = &knapsack->items[i];
        if (item->damage > most)
            continue;
        item->uses = wide_min(item->uses, wide_div_up(knapsack->need, item->damage));
        if (factor != 1)
            factor = wide_gcd(item->damage, factor);
        if (kept != i)
            knapsack->items[kept] = *item;
        kept++;
    }
    knapsack->count = kept;
    if (factor > 1) {
        for (int i = 0; i < kept; i++)
            knapsack->items[i].damage = wide_div(knapsack->items[i].damage, factor);
        knapsack->need = wide_div_up(knapsack->need, factor);
        most = wide_div(most, factor);
    }
    knapsack->overkill = most - knapsack->need;
    return knapsack->overkill < 0 ? 0 : factor;
}

struct mana_search mana_search_start(const struct knapsack *whole, int skill_count,
                                     struct work *work) {
    wide *lists = ARENA_ZERO(work->scratch, wide, 2 * skill_count);
    struct mana_search search = {work, whole, lists, incumbent_new(false)};
    search.incumbent.counts = lists + skill_count;
    return search;
}

/* The cost of search->casts, played in order up to the kill. Writes those casts to `played`, unless
 * it is NULL. */
static wide play(const struct mana_search *search, wide *played) {
    wide left = search->whole->need;
    wide cost = 0;
    for (int i = 0; i < search->whole->count; i++) {
        const struct knapsack_item *item = &search->whole->items[i];
        wide casts = search->casts[item->skill];
        if (casts > 0) {
            if (wide_mul(casts, item->damage) > left)
                casts = wide_div_up(left, item->damage);
            left -= casts * item->damage;
            cost = wide_add(cost, cost_total(item->cost, casts));
        }
        if (played)
            played[item->skill] = casts;
    }
    assert(left <= 0 && -left <= search->whole->overkill);
    return wide_min(cost, COST_TOO_LARGE);
}

void mana_search_offer(struct mana_search *search, const struct knapsack *part, const wide *casts) {
    budget_spend(&search->work->budget, WORK_PER_ITEM * (int64_t)search->whole->count);
    for (int i = 0; i < part->count; i++)
        search->casts[part->items[i].skill] = casts[i];
    struct incumbent *incumbent = &search->incumbent;
    if (!incumbent->has_plan || play(search, NULL) < incumbent->score)
        incumbent_accept(incumbent, play(search, incumbent->counts));
    for (int i = 0; i < part->count; i++)
        search->casts[part->items[i].skill] = 0;
}
