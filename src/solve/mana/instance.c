/* Some best mix has no cast to spare, since dropping a cast never costs more. So it overkills by
 * less than one cast, and casts no item more often than would kill alone. Each function here takes
 * one pass over the items. */
#include "solve/mana/instance.h"

wide shop_strongest(const struct shop *shop) {
    wide strongest = 0;
    for (int i = 0; i < shop->count; i++)
        strongest = wide_max(strongest, shop->items[i].damage);
    return strongest;
}

wide shop_tighten(struct shop *shop) {
    wide most = shop->need + wide_min(shop->overkill, shop_strongest(shop) - 1);
    wide factor = 0;
    int kept = 0;
    for (int i = 0; i < shop->count; i++) {
        struct item *item = &shop->items[i];
        if (item->damage > most)
            continue;
        item->uses = wide_min(item->uses, wide_div_up(shop->need, item->damage));
        if (factor != 1)
            factor = wide_gcd(item->damage, factor);
        if (kept++ != i)
            shop->items[kept - 1] = *item;
    }
    shop->count = kept;
    if (factor > 1) {
        for (int i = 0; i < kept; i++)
            shop->items[i].damage = wide_div(shop->items[i].damage, factor);
        shop->need = wide_div_up(shop->need, factor);
        most = wide_div(most, factor);
    }
    shop->overkill = most - shop->need;
    return shop->overkill < 0 ? 0 : factor;
}

struct hunt hunt_start(const struct shop *whole, int skill_count, struct work *work) {
    wide *lists = ARENA_ZERO(work->scratch, wide, 2 * skill_count);
    return (struct hunt){work, whole, .casts = lists, .best = lists + skill_count, NO_LIMIT};
}

/* The cost of hunt->casts, played in order up to the kill. Writes those casts to `played`, unless
 * it is NULL. */
static wide play(const struct hunt *hunt, wide *played) {
    wide left = hunt->whole->need;
    wide cost = 0;
    for (int i = 0; i < hunt->whole->count; i++) {
        const struct item *item = &hunt->whole->items[i];
        wide casts = hunt->casts[item->skill];
        if (casts > 0) {
            casts = wide_min(casts, wide_div_up(left, item->damage));
            left -= casts * item->damage;
            cost = wide_add(cost, price_total(item->price, casts));
        }
        if (played)
            played[item->skill] = casts;
    }
    return wide_min(cost, COST_TOO_LARGE);
}

void hunt_offer(struct hunt *hunt, const struct shop *part, const wide *casts) {
    budget_spend(&hunt->work->budget, 10 * (int64_t)hunt->whole->count);
    for (int i = 0; i < part->count; i++)
        hunt->casts[part->items[i].skill] = casts[i];
    if (hunt->cost == NO_LIMIT || play(hunt, NULL) < hunt->cost)
        hunt->cost = play(hunt, hunt->best);
    for (int i = 0; i < part->count; i++)
        hunt->casts[part->items[i].skill] = 0;
}
