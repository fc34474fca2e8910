/* Designers write round numbers and a few odd ones. Those are settled first, so that the rest can
 * be divided by their factor. Among equals, the item that is dearest to change comes first. */
#include "solve/mana/pick.h"

#include "solve/mana/arithmetic.h"

enum { PAIRS_MAX = 16, ODD_MAX = 8, WORK_PER_PAIR = 60, WORK_PER_ITEM = 30 };

/* A factor of the damage of all items but a few, or 1. The smaller it is, the fewer those must be:
 * many odd items make up any remainder cheaply. Neighbours' common factors are the candidates. */
static wide round_factor(const struct shop *shop, struct budget *budget) {
    const struct item *items = shop->items;
    wide best = 1;
    int fewest = ODD_MAX + 1;
    for (int pair = 0; pair < shop->count && pair < PAIRS_MAX && fewest > 1; pair++) {
        wide factor = wide_gcd(items[pair].damage, items[(pair + 1) % shop->count].damage);
        int odd = 0;
        int seen = 0;
        for (; factor > 1 && seen < shop->count && odd < fewest; seen++)
            odd += residue(items[seen].damage, factor) != 0;
        budget_spend(budget, WORK_PER_PAIR + 5 * (int64_t)seen);
        if (factor > 1 && odd < fewest && 2 * odd < shop->count && factor >= 1 << odd) {
            best = factor;
            fewest = odd;
        }
    }
    return best;
}

/* About what it loses to move two casts in the cheaper direction. This only guides the search. */
static double stiffness(const struct item *item, wide casts, double rate) {
    double worth = 2 * rate * (double)item->damage;
    double more =
        (double)price_next(item->price, casts) + (double)price_next(item->price, casts + 1) - worth;
    if (casts == 0)
        return more;
    double fewer = worth - (double)price_next(item->price, casts - 1) -
                   (double)price_next(item->price, wide_max(0, casts - 2));
    return casts == item->uses || fewer < more ? fewer : more;
}

int pick_item(const struct shop *shop, const struct relaxed *relaxed, struct budget *budget) {
    budget_spend(budget, WORK_PER_ITEM * (int64_t)shop->count);
    wide factor = shop->count > 2 ? round_factor(shop, budget) : 1;
    double rate = (double)relaxed->price / (double)shop->items[relaxed->pivot].damage;
    int best = -1;
    double stiffest = 0;
    for (int i = 0; i < shop->count; i++) {
        if (factor > 1 && residue(shop->items[i].damage, factor) == 0)
            continue;
        double loss = stiffness(&shop->items[i], relaxed->casts[i], rate);
        if (best < 0 || loss > stiffest) {
            best = i;
            stiffest = loss;
        }
    }
    return best;
}
