/* In each direction an item has a run of casts whose cost steps, and a run at one cost. The first
 * is taken cast by cast. The second is taken in bundles that about double, so that its length costs
 * only its logarithm. A solution needs the head of a run only if it has more of its casts than were
 * taken before, and the head that is cheapest to need comes next. */
#include "solve/special/mana/core_items.h"

#include "solve/common/arithmetic.h"

enum { WORK_PER_RUN = 8, WORK_PER_ITEM = 80 };

struct run {
    int item;
    enum direction direction;
    int halvings;          /* at one cost: after the head, (length >> halvings) casts are taken */
    wide damage[2];        /* of one cast, by direction */
    struct reach reach[2]; /* of the casts not taken */
    wide length, taken;
    wide reduced_cost, rise; /* of the first cast not taken, and from each cast to the next */
    wide head_casts, head_reduced_cost;
    wide entry; /* the reduced cost of the casts taken and one more */
};

/* The reach of some casts, each of this damage and at least this reduced cost. */
static struct reach reach_of(wide casts, wide damage, wide reduced_cost) {
    if (damage == 0)
        return (struct reach){0, INT64_MAX};
    wide rate = wide_div(wide_mul(reduced_cost, 1 << RATE_BITS), damage);
    return (struct reach){(int64_t)wide_min(wide_mul(casts, damage), REACH_MAX),
                          (int64_t)wide_min(rate, INT64_MAX)};
}

/* The reduced cost of adding or removing the cast of the item that follows `done` others. One that
 * does not fit is understated, and never NO_LIMIT, which would say that there is no such cast. */
static wide reduced_cost_of(const struct knapsack *knapsack, const struct knapsack_lp *lp, int item,
                            wide done) {
    wide cost = cost_next(knapsack->items[item].cost, done);
    wide surplus = wide_mul(cost, knapsack->items[lp->break_item].damage) -
                   lp->break_cost * knapsack->items[item].damage;
    return wide_min(surplus < 0 ? -surplus : surplus, NO_LIMIT - 1);
}

static void set_head(struct run *run) {
    run->head_casts = run->rise != 0 ? 1 : (run->length >> run->halvings) - run->taken;
    run->head_reduced_cost = wide_min(wide_mul(run->reduced_cost, run->head_casts), NO_LIMIT - 1);
    for (int way = FEWER; way <= MORE; way++)
        run->reach[way] = reach_of(run->length - run->taken, run->damage[way], run->reduced_cost);
}

/* Adds the run of the item's casts from count `from` to count `to`, which may be the lower. */
static void add_run(struct changes *changes, const struct knapsack *knapsack,
                    const struct knapsack_lp *lp, int item, wide from, wide to, wide step) {
    if (from == to)
        return;
    wide reduced_cost = reduced_cost_of(knapsack, lp, item, to > from ? from : from - 1);
    if (reduced_cost > changes->limit)
        return;
    struct run *run = &changes->runs[changes->run_count++];
    *run = (struct run){
        .item = item,
        .direction = to > from ? MORE : FEWER,
        .length = to > from ? to - from : from - to,
        .reduced_cost = reduced_cost,
        .rise = wide_mul(step, knapsack->items[lp->break_item].damage),
    };
    wide damage = knapsack->items[item].damage;
    run->damage[run->direction] = changes->modulus ? residue(damage, changes->modulus) : damage;
    run->damage[!run->direction] = changes->modulus ? residue(-damage, changes->modulus) : 0;
    run->entry = run->reduced_cost;
    while (step == 0 && run->length >> run->halvings > 1)
        run->halvings++;
    set_head(run);
}

static void add_item(struct changes *changes, const struct knapsack *knapsack,
                     const struct knapsack_lp *lp, int item, wide radius) {
    struct cost cost = knapsack->items[item].cost;
    wide stepping = cost.step == 0 ? 0 : NO_LIMIT; /* the casts below the cap */
    if (cost.step != 0 && cost.top != NO_LIMIT)
        stepping = wide_div_up(cost.top - cost.first, cost.step);
    wide now = lp->casts[item];
    wide fewest = wide_max(0, now - radius);
    wide most = wide_min(knapsack->items[item].uses, now + radius);
    wide bend_below = wide_max(fewest, wide_min(stepping, now));
    wide bend_above = wide_max(now, wide_min(stepping, most));
    add_run(changes, knapsack, lp, item, now, bend_below, 0);
    add_run(changes, knapsack, lp, item, bend_below, fewest, cost.step);
    add_run(changes, knapsack, lp, item, now, bend_above, cost.step);
    add_run(changes, knapsack, lp, item, bend_above, most, 0);
}

/* Among equal reduced costs the smaller bundle is first, which stays nearer the break solution. */
static bool comes_before(const struct run *a, const struct run *b) {
    return a->entry != b->entry ? a->entry < b->entry : a->head_casts < b->head_casts;
}

/* Drops the runs that are spent or too dear, and sets `next` and `reach` from the others. */
static void survey(struct changes *changes, struct budget *budget) {
    budget_spend(budget, WORK_PER_ITEM + WORK_PER_RUN * (int64_t)changes->run_count);
    changes->reach[FEWER] = changes->break_reach[FEWER];
    changes->reach[MORE] = changes->break_reach[MORE];
    changes->cheapest = 0;
    changes->entry = changes->least = NO_LIMIT;
    for (int i = 0; i < changes->run_count;) {
        struct run *run = &changes->runs[i];
        if (run->taken == run->length || run->entry > changes->limit) {
            *run = changes->runs[--changes->run_count];
            continue;
        }
        for (int way = FEWER; way <= MORE; way++) {
            struct reach *reach = &changes->reach[way];
            reach->damage += run->reach[way].damage;
            reach->damage = reach->damage < REACH_MAX ? reach->damage : REACH_MAX;
            reach->rate = run->reach[way].rate < reach->rate ? run->reach[way].rate : reach->rate;
        }
        changes->least = wide_min(changes->least, run->head_reduced_cost);
        if (comes_before(run, &changes->runs[changes->cheapest]))
            changes->cheapest = i;
        i++;
    }

    if (changes->run_count > 0) {
        const struct run *run = &changes->runs[changes->cheapest];
        wide casts = run->direction == MORE ? run->head_casts : -run->head_casts;
        changes->next = (struct change){run->item, casts, run->head_reduced_cost};
        changes->entry = run->entry;
    }
}

/* The reach of `casts` casts of the break item, of which the cheapest follows `done` others. */
static struct reach break_reach(const struct knapsack *knapsack, const struct knapsack_lp *lp,
                                wide casts, wide done) {
    wide damage = knapsack->items[lp->break_item].damage;
    return casts == 0
               ? reach_of(0, 0, 0)
               : reach_of(casts, damage, reduced_cost_of(knapsack, lp, lp->break_item, done));
}

struct changes changes_start(const struct knapsack *knapsack, const struct knapsack_lp *lp,
                             bool modular, wide limit, struct work *work) {
    budget_spend(&work->budget, WORK_PER_ITEM * (int64_t)knapsack->count);
    const struct item *break_item = &knapsack->items[lp->break_item];
    struct changes changes = {.limit = limit,
                              .modulus = modular ? break_item->damage : 0,
                              .runs = ARENA_NEW(work->scratch, struct run, 3 * knapsack->count)};
    wide radius = modular ? break_item->damage - 1 : proximity_radius(knapsack);
    for (int item = 0; item < knapsack->count; item++)
        if (item != lp->break_item)
            add_item(&changes, knapsack, lp, item, radius);
    wide above = modular ? 0 : break_item->uses - lp->flat_to;
    wide below = modular ? 0 : lp->flat_from;
    changes.break_reach[MORE] = break_reach(knapsack, lp, above, lp->flat_to);
    changes.break_reach[FEWER] = break_reach(knapsack, lp, below, lp->flat_from - 1);
    survey(&changes, &work->budget);
    return changes;
}

void changes_advance(struct changes *changes, wide limit, struct budget *budget) {
    struct run *run = &changes->runs[changes->cheapest];
    run->taken += run->head_casts;
    run->entry =
        wide_min(wide_add(run->entry, wide_add(run->head_reduced_cost, run->rise)), NO_LIMIT - 1);
    run->reduced_cost = wide_add(run->reduced_cost, run->rise);
    if (run->halvings > 0)
        run->halvings--;
    set_head(run);
    changes->limit = limit;
    survey(changes, budget);
}
