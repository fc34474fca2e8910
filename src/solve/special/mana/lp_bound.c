/* Finds the break cast by selection, without listing casts. They are ordered by cost per damage,
 * then by item. Each round takes the middle undecided cast of some item, counts by one division per
 * item the casts that come before it, and so decides one side of it.
 *
 * The rounds are about the logarithm of the number of casts, and each visits the undecided items.
 */
#include "solve/special/mana/methods.h"

#include "solve/common/arithmetic.h"

enum { WORK_PER_VISIT = 22, WORK_PER_LONG_VISIT = 110 };

/* An item with undecided casts: at least lp->casts[item] come before the break cast. */
struct open_item {
    int item;
    wide most;  /* no more than these come before the break cast, or are it */
    wide trial; /* the casts that come before the one on trial */
};

struct selection {
    const struct knapsack *knapsack;
    struct knapsack_lp *lp;
    struct budget *budget;
    struct open_item *open;
    int open_count;
    wide missing; /* after lp->casts */
};

static wide casts_up_to(const struct knapsack_item *item, wide cost) {
    if (cost < item->cost.first)
        return 0;
    if (item->cost.step == 0 || cost >= item->cost.top)
        return item->uses;
    return wide_min(item->uses, wide_div(cost - item->cost.first, item->cost.step) + 1);
}

/* Fills in `trial` for all items but the break item's. Returns the damage that would still be
 * missing. */
static wide count_trial(struct selection *selection) {
    const struct knapsack_item *items = selection->knapsack->items;
    const struct knapsack_lp *lp = selection->lp;
    wide missing = selection->missing;
    for (int i = 0; i < selection->open_count; i++) {
        struct open_item *open = &selection->open[i];
        if (open->item == lp->break_item)
            continue;
        const struct knapsack_item *item = &items[open->item];
        bool is_long = wide_mul(lp->break_cost, item->damage) == WIDE_MAX;
        budget_spend(selection->budget, is_long ? WORK_PER_LONG_VISIT : WORK_PER_VISIT);
        struct quotient par = scale(lp->break_cost, item->damage, items[lp->break_item].damage);
        bool loses_tie = par.exact && open->item > lp->break_item;
        wide casts = casts_up_to(item, par.whole - loses_tie);
        open->trial = wide_max(lp->casts[open->item], wide_min(casts, open->most));
        missing -= (open->trial - lp->casts[open->item]) * item->damage;
    }
    return missing;
}

static void take_trial(struct selection *selection) {
    for (int i = 0; i < selection->open_count; i++) {
        const struct open_item *open = &selection->open[i];
        wide *casts = &selection->lp->casts[open->item];
        selection->missing -=
            (open->trial - *casts) * selection->knapsack->items[open->item].damage;
        *casts = open->trial;
    }
}

/* Tries the middle cast of `open`, and all of its casts at that cost. True if one is the break
 * cast. */
static bool try_break_cast(struct selection *selection, struct open_item *open) {
    struct knapsack_lp *lp = selection->lp;
    const struct knapsack_item *item = &selection->knapsack->items[open->item];
    wide taken = lp->casts[open->item];
    lp->break_item = open->item;
    lp->break_cost = cost_next(item->cost, (taken + open->most) >> 1);
    lp->flat_from = casts_up_to(item, lp->break_cost - 1);
    lp->flat_to = casts_up_to(item, lp->break_cost);
    wide enough = taken + wide_div_up(count_trial(selection), item->damage);
    if (enough <= lp->flat_from) {
        open->trial = lp->flat_from;
        for (int i = 0; i < selection->open_count; i++)
            selection->open[i].most = selection->open[i].trial;
        return false;
    }
    open->trial = wide_min(enough - 1, lp->flat_to);
    take_trial(selection);
    return enough <= lp->flat_to;
}

static bool select_break_cast(struct selection *selection) {
    /* A fixed pseudo-random choice keeps a sorted list of skills from taking quadratic time. */
    for (uint32_t dice = 1;; dice = dice * 1664525 + 1013904223) {
        int kept = 0;
        for (int i = 0; i < selection->open_count; i++)
            if (selection->lp->casts[selection->open[i].item] < selection->open[i].most)
                selection->open[kept++] = selection->open[i];
        selection->open_count = kept;
        if (kept == 0)
            return false;
        budget_spend(selection->budget, 2 * (int64_t)WORK_PER_VISIT);
        if (try_break_cast(selection, &selection->open[(uint64_t)dice * (uint64_t)kept >> 32]))
            return true;
    }
}

/* Complementary slackness: no cast taken is dearer per damage than the break cast, and none that is
 * left is cheaper. So no reduced cost is negative. */
static bool is_optimal(const struct knapsack *knapsack, const struct knapsack_lp *lp) {
    for (int i = 0; i < knapsack->count; i++) {
        const struct knapsack_item *item = &knapsack->items[i];
        struct quotient par =
            scale(lp->break_cost, item->damage, knapsack->items[lp->break_item].damage);
        if (lp->casts[i] > casts_up_to(item, par.whole) ||
            lp->casts[i] < casts_up_to(item, par.whole - par.exact))
            return false;
    }
    return true;
}

bool knapsack_lp_solve(const struct knapsack *knapsack, struct work *work, struct knapsack_lp *lp) {
    int count = knapsack->count;
    lp->casts = ARENA_ZERO(work->scratch, wide, count);
    struct arena_mark mark = arena_mark(work->scratch);
    struct open_item *open = ARENA_NEW(work->scratch, struct open_item, count);
    for (int i = 0; i < count; i++)
        open[i] = (struct open_item){.item = i, .most = knapsack->items[i].uses};
    struct selection selection = {knapsack, lp, &work->budget, open, count, knapsack->need};
    bool found = select_break_cast(&selection);
    arena_release(work->scratch, mark);
    if (!found)
        return false;

    lp->missing = selection.missing;
    assert(lp->missing > 0 && lp->missing <= knapsack->items[lp->break_item].damage);
    AUDIT(work, is_optimal(knapsack, lp));
    lp->cost = knapsack->spent;
    for (int i = 0; i < count; i++)
        lp->cost = wide_add(lp->cost, cost_total(knapsack->items[i].cost, lp->casts[i]));
    struct quotient part =
        scale(lp->break_cost, lp->missing, knapsack->items[lp->break_item].damage);
    wide bound = wide_add(wide_add(lp->cost, part.whole), !part.exact);
    lp->bound = wide_min(bound, COST_TOO_LARGE);
    return true;
}

/* Damage past the break solution costs at least the break item's rate. */
wide affordable_overkill(const struct knapsack *knapsack, const struct knapsack_lp *lp, wide cost) {
    if (cost == NO_LIMIT || lp->break_cost == 0)
        return knapsack->overkill;
    wide damage = knapsack->items[lp->break_item].damage;
    wide affordable = scale(cost - 1 - lp->cost, damage, lp->break_cost).whole;
    return wide_min(knapsack->overkill, affordable - lp->missing);
}
