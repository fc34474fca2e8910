/* Finds the pivot cast by selection, without listing casts. They are ordered by cost per damage,
 * then by item. Each round takes the middle undecided cast of some item, counts by one division per
 * item the casts that come before it, and so decides one side of it.
 *
 * The rounds are about the logarithm of the number of casts, and each visits the undecided items.
 */
#include "solve/mana/lp_bound.h"

#include "solve/common/arithmetic.h"

enum { WORK_PER_VISIT = 22, WORK_PER_LONG_VISIT = 110 };

/* An item with undecided casts: at least relaxed->casts[item] come before the pivot. */
struct open_item {
    int item;
    wide most;  /* no more than these come before the pivot, or are it */
    wide trial; /* the casts that come before the one on trial */
};

struct selection {
    const struct shop *shop;
    struct relaxed *relaxed;
    struct budget *budget;
    struct open_item *open;
    int open_count;
    wide missing; /* after relaxed->casts */
};

static wide casts_up_to(const struct item *item, wide price) {
    if (price < item->price.first)
        return 0;
    if (item->price.step == 0 || price >= item->price.top)
        return item->uses;
    return wide_min(item->uses, wide_div(price - item->price.first, item->price.step) + 1);
}

/* Fills in `trial` for all items but the pivot's. Returns the damage that would still be missing.
 */
static wide count_trial(struct selection *selection) {
    const struct item *items = selection->shop->items;
    const struct relaxed *relaxed = selection->relaxed;
    wide missing = selection->missing;
    for (int i = 0; i < selection->open_count; i++) {
        struct open_item *open = &selection->open[i];
        if (open->item == relaxed->pivot)
            continue;
        const struct item *item = &items[open->item];
        bool is_long = wide_mul(relaxed->price, item->damage) == WIDE_MAX;
        budget_spend(selection->budget, is_long ? WORK_PER_LONG_VISIT : WORK_PER_VISIT);
        struct quotient par = scale(relaxed->price, item->damage, items[relaxed->pivot].damage);
        bool loses_tie = par.exact && open->item > relaxed->pivot;
        wide casts = casts_up_to(item, par.whole - loses_tie);
        open->trial = wide_max(relaxed->casts[open->item], wide_min(casts, open->most));
        missing -= (open->trial - relaxed->casts[open->item]) * item->damage;
    }
    return missing;
}

static void take_trial(struct selection *selection) {
    for (int i = 0; i < selection->open_count; i++) {
        const struct open_item *open = &selection->open[i];
        wide *casts = &selection->relaxed->casts[open->item];
        selection->missing -= (open->trial - *casts) * selection->shop->items[open->item].damage;
        *casts = open->trial;
    }
}

/* Tries the middle cast of `open`, and all of its casts at that price. True if one is the pivot. */
static bool try_pivot(struct selection *selection, struct open_item *open) {
    struct relaxed *relaxed = selection->relaxed;
    const struct item *item = &selection->shop->items[open->item];
    wide taken = relaxed->casts[open->item];
    relaxed->pivot = open->item;
    relaxed->price = price_next(item->price, (taken + open->most) >> 1);
    relaxed->flat_from = casts_up_to(item, relaxed->price - 1);
    relaxed->flat_to = casts_up_to(item, relaxed->price);
    wide enough = taken + wide_div_up(count_trial(selection), item->damage);
    if (enough <= relaxed->flat_from) {
        open->trial = relaxed->flat_from;
        for (int i = 0; i < selection->open_count; i++)
            selection->open[i].most = selection->open[i].trial;
        return false;
    }
    open->trial = wide_min(enough - 1, relaxed->flat_to);
    take_trial(selection);
    return enough <= relaxed->flat_to;
}

static bool select_pivot(struct selection *selection) {
    /* A fixed pseudo-random choice keeps a sorted list of skills from taking quadratic time. */
    for (uint32_t dice = 1;; dice = dice * 1664525 + 1013904223) {
        int kept = 0;
        for (int i = 0; i < selection->open_count; i++)
            if (selection->relaxed->casts[selection->open[i].item] < selection->open[i].most)
                selection->open[kept++] = selection->open[i];
        selection->open_count = kept;
        if (kept == 0)
            return false;
        budget_spend(selection->budget, 2 * (int64_t)WORK_PER_VISIT);
        if (try_pivot(selection, &selection->open[(uint64_t)dice * (uint64_t)kept >> 32]))
            return true;
    }
}

bool relax(const struct shop *shop, struct work *work, struct relaxed *relaxed) {
    int count = shop->count;
    relaxed->casts = ARENA_ZERO(work->scratch, wide, count);
    struct arena_mark mark = arena_mark(work->scratch);
    struct open_item *open = ARENA_NEW(work->scratch, struct open_item, count);
    for (int i = 0; i < count; i++)
        open[i] = (struct open_item){.item = i, .most = shop->items[i].uses};
    struct selection selection = {shop, relaxed, &work->budget, open, count, shop->need};
    bool found = select_pivot(&selection);
    arena_release(work->scratch, mark);
    if (!found)
        return false;

    relaxed->missing = selection.missing;
    relaxed->cost = shop->spent;
    for (int i = 0; i < count; i++)
        relaxed->cost =
            wide_add(relaxed->cost, price_total(shop->items[i].price, relaxed->casts[i]));
    struct quotient part =
        scale(relaxed->price, relaxed->missing, shop->items[relaxed->pivot].damage);
    wide bound = wide_add(wide_add(relaxed->cost, part.whole), !part.exact);
    relaxed->bound = wide_min(bound, COST_TOO_LARGE);
    return true;
}

/* Damage past the relaxed casts costs at least the pivot's rate. */
wide relaxed_overkill(const struct shop *shop, const struct relaxed *relaxed, wide cost) {
    if (cost == NO_LIMIT || relaxed->price == 0)
        return shop->overkill;
    wide damage = shop->items[relaxed->pivot].damage;
    wide affordable = scale(cost - 1 - relaxed->cost, damage, relaxed->price).whole;
    return wide_min(shop->overkill, affordable - relaxed->missing);
}
