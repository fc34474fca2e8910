/* In each direction an item has a run of casts whose price steps, and a run at one price. The first
 * is taken cast by cast. The second is taken in bundles that about double, so that its length costs
 * only its logarithm. A mix needs the head of a run only if it has more of its casts than were
 * taken before, and the head that is cheapest to need comes next. */
#include "solve/mana/core_items.h"

#include "solve/common/arithmetic.h"

enum { WORK_PER_RUN = 8, WORK_PER_ITEM = 80 };

struct run {
    int item;
    enum direction direction;
    int halvings;         /* at one price: after the head, (length >> halvings) casts are taken */
    struct reach cast[2]; /* of the first cast not taken, by direction */
    wide length, taken;
    wide loss, rise; /* of the first cast not taken, and from each cast to the next */
    wide head_casts, head_loss;
    wide entry; /* the loss of the casts taken and one more */
};

static int64_t rate_of(wide loss, wide damage) {
    if (damage == 0)
        return INT64_MAX;
    return (int64_t)wide_min(wide_div(wide_mul(loss, 1 << RATE_BITS), damage), INT64_MAX);
}

/* The loss of adding or removing the cast of the item that follows `done` others. One that does not
 * fit is understated, and never NO_LIMIT, which would say that there is no such cast. */
static wide loss_of(const struct shop *shop, const struct relaxed *relaxed, int item, wide done) {
    wide price = price_next(shop->items[item].price, done);
    wide surplus = wide_mul(price, shop->items[relaxed->pivot].damage) -
                   relaxed->price * shop->items[item].damage;
    return wide_min(surplus < 0 ? -surplus : surplus, NO_LIMIT - 1);
}

static void set_head(struct run *run) {
    run->head_casts = run->rise != 0 ? 1 : (run->length >> run->halvings) - run->taken;
    run->head_loss = wide_min(wide_mul(run->loss, run->head_casts), NO_LIMIT - 1);
    for (int way = FEWER; way <= MORE; way++)
        run->cast[way].rate = rate_of(run->loss, run->cast[way].damage);
}

/* Adds the run of the item's casts from count `from` to count `to`, which may be the lower. */
static void add_run(struct changes *changes, const struct shop *shop, const struct relaxed *relaxed,
                    int item, wide from, wide to, wide step) {
    if (from == to)
        return;
    struct run *run = &changes->runs[changes->run_count++];
    *run = (struct run){
        .item = item,
        .direction = to > from ? MORE : FEWER,
        .length = to > from ? to - from : from - to,
        .loss = loss_of(shop, relaxed, item, to > from ? from : from - 1),
        .rise = wide_mul(step, shop->items[relaxed->pivot].damage),
    };
    wide damage = shop->items[item].damage;
    run->cast[run->direction].damage =
        changes->modulus ? residue(damage, changes->modulus) : damage;
    run->cast[!run->direction].damage = changes->modulus ? residue(-damage, changes->modulus) : 0;
    run->entry = run->loss;
    while (step == 0 && run->length >> run->halvings > 1)
        run->halvings++;
    set_head(run);
}

static void add_item(struct changes *changes, const struct shop *shop,
                     const struct relaxed *relaxed, int item, wide radius) {
    struct price price = shop->items[item].price;
    wide stepping = price.step == 0 ? 0 : NO_LIMIT; /* the casts below the cap */
    if (price.step != 0 && price.top != NO_LIMIT)
        stepping = wide_div_up(price.top - price.first, price.step);
    wide now = relaxed->casts[item];
    wide fewest = wide_max(0, now - radius);
    wide most = wide_min(shop->items[item].uses, now + radius);
    wide bend_below = wide_max(fewest, wide_min(stepping, now));
    wide bend_above = wide_max(now, wide_min(stepping, most));
    add_run(changes, shop, relaxed, item, now, bend_below, 0);
    add_run(changes, shop, relaxed, item, bend_below, fewest, price.step);
    add_run(changes, shop, relaxed, item, now, bend_above, price.step);
    add_run(changes, shop, relaxed, item, bend_above, most, 0);
}

/* Among equal losses the smaller bundle is first, which keeps mixes near the relaxed one. */
static bool comes_before(const struct run *a, const struct run *b) {
    return a->entry != b->entry ? a->entry < b->entry : a->head_casts < b->head_casts;
}

/* Drops the runs that are spent or too dear, and sets `next` and `reach` from the others. */
static void survey(struct changes *changes, wide limit, struct budget *budget) {
    budget_spend(budget, WORK_PER_ITEM + WORK_PER_RUN * (int64_t)changes->run_count);
    changes->reach[FEWER] = changes->pivot[FEWER];
    changes->reach[MORE] = changes->pivot[MORE];
    changes->cheapest = 0;
    changes->entry = changes->least = NO_LIMIT;
    for (int i = 0; i < changes->run_count;) {
        struct run *run = &changes->runs[i];
        if (run->taken == run->length || run->entry > limit) {
            *run = changes->runs[--changes->run_count];
            continue;
        }
        for (int way = FEWER; way <= MORE; way++) {
            struct reach *reach = &changes->reach[way];
            reach->damage =
                wide_add(reach->damage, wide_mul(run->length - run->taken, run->cast[way].damage));
            reach->rate = run->cast[way].rate < reach->rate ? run->cast[way].rate : reach->rate;
        }
        changes->least = wide_min(changes->least, run->head_loss);
        if (comes_before(run, &changes->runs[changes->cheapest]))
            changes->cheapest = i;
        i++;
    }

    if (changes->run_count > 0) {
        const struct run *run = &changes->runs[changes->cheapest];
        wide casts = run->direction == MORE ? run->head_casts : -run->head_casts;
        changes->next = (struct change){run->item, casts, run->head_loss};
        changes->entry = run->entry;
    }
}

/* The reach of `casts` casts of the pivot's item, of which the cheapest follows `done` others. */
static struct reach pivot_reach(const struct shop *shop, const struct relaxed *relaxed, wide casts,
                                wide done) {
    wide damage = shop->items[relaxed->pivot].damage;
    if (casts == 0)
        return (struct reach){0, INT64_MAX};
    return (struct reach){casts * damage,
                          rate_of(loss_of(shop, relaxed, relaxed->pivot, done), damage)};
}

struct changes changes_start(const struct shop *shop, const struct relaxed *relaxed, bool wraps,
                             wide limit, struct work *work) {
    budget_spend(&work->budget, WORK_PER_ITEM * (int64_t)shop->count);
    const struct item *pivot = &shop->items[relaxed->pivot];
    struct changes changes = {.modulus = wraps ? pivot->damage : 0,
                              .runs = ARENA_NEW(work->scratch, struct run, 3 * shop->count)};
    wide radius = wraps ? pivot->damage - 1 : shop_radius(shop);
    for (int item = 0; item < shop->count; item++)
        if (item != relaxed->pivot)
            add_item(&changes, shop, relaxed, item, radius);
    wide above = wraps ? 0 : pivot->uses - relaxed->flat_to;
    wide below = wraps ? 0 : relaxed->flat_from;
    changes.pivot[MORE] = pivot_reach(shop, relaxed, above, relaxed->flat_to);
    changes.pivot[FEWER] = pivot_reach(shop, relaxed, below, relaxed->flat_from - 1);
    survey(&changes, limit, &work->budget);
    return changes;
}

void changes_advance(struct changes *changes, wide limit, struct budget *budget) {
    struct run *run = &changes->runs[changes->cheapest];
    run->taken += run->head_casts;
    run->entry = wide_min(wide_add(run->entry, wide_add(run->head_loss, run->rise)), NO_LIMIT - 1);
    run->loss = wide_add(run->loss, run->rise);
    if (run->halvings > 0)
        run->halvings--;
    set_head(run);
    survey(changes, limit, budget);
}
