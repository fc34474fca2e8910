/* Armor takes the same amount from each round number, so all damage leaves one remainder modulo
 * some period. An exact total then fixes the number of casts modulo that period, and the nearest
 * allowed numbers can be far from the relaxed one: too far for offsets.c to walk.
 *
 * So take the mixes with at most the allowed number below, and those with at least the one above.
 * For each side, charge a toll per cast and refund it for the allowed number (a subsidy, on the
 * upper side). No mix of that side gets dearer, so any bound on the tilted shop holds for the side.
 * The toll is bisected until the relaxed mix has the allowed number, where the best mix is near
 * again. */
#include "solve/mana/cardinality_bound.h"

#include "solve/common/arithmetic.h"
#include "solve/mana/core_dp.h"

/* The largest toll, total or damage, so that their products fit. */
#define TILT_MAX ((wide)1 << 60)

enum { WORK_PER_ITEM = 25 };

/* The mixes of `part` that deal exactly `total`, in at most or at least `casts` casts. */
struct side {
    const struct shop *part;
    wide total;
    wide casts;
    int sign; /* of the toll: 1 for at most, -1 for at least */
};

static wide cast_count(const struct shop *shop, const struct relaxed *relaxed) {
    wide casts = 0;
    for (int i = 0; i < shop->count; i++)
        casts += relaxed->casts[i];
    return casts;
}

/* Prices must not be negative, so a subsidy comes with a charge per damage. That is refunded too.
 */
static struct shop tilted(const struct side *side, wide toll, struct work *work) {
    struct shop shop = *side->part;
    budget_spend(&work->budget, WORK_PER_ITEM * (int64_t)shop.count);
    shop.items = ARENA_COPY(work->scratch, struct item, shop.items, shop.count);
    wide per_cast = side->sign * toll;
    wide per_damage = 0;
    for (int i = 0; i < shop.count; i++)
        per_damage = wide_max(per_damage, wide_div_up(-per_cast, shop.items[i].damage));
    for (int i = 0; i < shop.count; i++) {
        struct price *price = &shop.items[i].price;
        wide extra = per_cast + per_damage * shop.items[i].damage;
        price->first += extra;
        price->top = wide_add(price->top, extra);
    }
    shop.need = side->total;
    shop.overkill = 0;
    shop.spent -= per_cast * side->casts + per_damage * side->total;
    return shop;
}

/* The toll with the best bound, or the first whose bound reaches `enough`. */
static wide find_toll(const struct side *side, wide enough, struct work *work) {
    wide best = 0;
    wide best_bound = 0;
    wide low = -1;        /* too small */
    wide high = NO_LIMIT; /* large enough */
    while (high > low + 1 && low < TILT_MAX / 4 && best_bound < enough) {
        wide toll = high == NO_LIMIT ? wide_max(low + 1, 4 * low) : (low + high) / 2;
        struct arena_mark mark = arena_mark(work->scratch);
        struct shop shop = tilted(side, toll, work);
        struct relaxed relaxed;
        bool kills = relax(&shop, work, &relaxed);
        if (kills && relaxed.bound > best_bound) {
            best = toll;
            best_bound = relaxed.bound;
        }
        bool is_enough = !kills || (cast_count(&shop, &relaxed) < side->casts) == (side->sign > 0);
        *(is_enough ? &high : &low) = toll;
        arena_release(work->scratch, mark);
    }
    return best;
}

/* `dearest` is the cost of all casts together, so a bound above it shows that the side is empty. */
static wide search_side(struct hunt *hunt, const struct side *side, wide dearest, int64_t turn) {
    struct work *work = hunt->work;
    wide enough = wide_min(wide_min(hunt->cost, COST_TOO_LARGE), wide_add(dearest, 1));
    struct arena_mark mark = arena_mark(work->scratch);
    struct shop shop = tilted(side, find_toll(side, enough, work), work);
    struct relaxed relaxed;
    wide bound = relax(&shop, work, &relaxed) ? relaxed.bound : NO_LIMIT;
    if (bound < enough && budget_spend(&work->budget, 0))
        bound = offsets_search(hunt, &shop, &relaxed, turn);
    arena_release(work->scratch, mark);
    return bound > dearest ? NO_LIMIT : bound;
}

/* A bound on the part from both sides of each total. The damage of its items differs by multiples
 * of `period`, and has no common factor, so one number of casts in each period gives a total. */
static wide search_sides(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed,
                         wide period, int64_t turn) {
    wide dearest = part->spent;
    for (int i = 0; i < part->count; i++)
        dearest = wide_add(dearest, price_total(part->items[i].price, part->items[i].uses));
    wide casts = cast_count(part, relaxed);
    wide damage = part->items[0].damage;
    wide bound = NO_LIMIT;
    for (wide overkill = 0; relaxed->bound < hunt->cost; overkill++) {
        if (overkill > relaxed_overkill(part, relaxed, hunt->cost))
            break;
        if (!budget_spend(&hunt->work->budget, 0))
            return relaxed->bound;
        wide total = part->need + overkill;
        wide fewer = casts - first_landing(casts * damage - total, -damage, period, 0);
        struct side below = {part, total, fewer, 1};
        struct side above = {part, total, fewer + period, -1};
        bound = wide_min(bound, search_side(hunt, &below, dearest, turn / 2));
        bound = wide_min(bound, search_side(hunt, &above, dearest, turn / 2));
    }
    return bound;
}

/* The period of the number of casts, or 0 if a tilt does not suit the part. */
static wide period_of(const struct hunt *hunt, const struct shop *part,
                      const struct relaxed *relaxed) {
    wide period = 0;
    for (int i = 1; i < part->count && period != 1; i++) {
        wide apart = part->items[i].damage - part->items[0].damage;
        period = wide_gcd(apart < 0 ? -apart : apart, period);
    }
    if (part->count < 3 || period < TILT_PERIOD_MIN || part->need + shop_strongest(part) > TILT_MAX)
        return 0;
    return relaxed_overkill(part, relaxed, hunt->cost) < period / 4 ? period : 0;
}

wide tilt_search(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed,
                 int64_t turn) {
    struct budget *budget = &hunt->work->budget;
    wide period = period_of(hunt, part, relaxed);
    wide bound = relaxed->bound;
    if (period != 0) {
        int64_t outer = budget_open_slice(budget, turn);
        bound = wide_max(bound, search_sides(hunt, part, relaxed, period, turn));
        budget_close_slice(budget, outer);
        if (bound >= hunt->cost || !budget_spend(budget, 0))
            return bound;
    }
    return wide_max(bound, offsets_search(hunt, part, relaxed, turn));
}
