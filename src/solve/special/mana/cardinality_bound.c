/* A Lagrangian relaxation of a constraint on the number of casts (Martello and Toth, 1997).
 *
 * Armor takes the same amount from each round number, so all damage leaves one remainder modulo
 * some period. An exact total then fixes the number of casts modulo that period, and the nearest
 * allowed numbers can be too far from the break solution's for the core DP to reach. For example,
 * 100, 250 and 400 behind 7 armor all leave 43 modulo 50.
 *
 * So split the solutions into two subsets: those with at most the allowed number below, and those
 * with at least the one above. In each, add a multiplier to every cast's cost and refund it for the
 * allowed number. No solution of the subset gets dearer, so any bound on the relaxation holds for
 * it. The multiplier is bisected until the break solution has the allowed number, and the optimum
 * is near it again. */

#include "solve/common/arithmetic.h"
#include "solve/special/mana/methods.h"

/* The largest multiplier, total or damage, so that their products fit. */
#define FACTOR_MAX ((wide)1 << 60)

enum {
    WORK_PER_ITEM = 25,
    /* Each overkill is a total to search, and wide overkill allows most numbers of casts. So it
     * must be under one part in so many of the period. */
    OVERKILL_SHARE = 4,
};

/* The solutions of `part` that deal exactly `total`, in at most or at least `casts` casts. */
struct subset {
    const struct knapsack *part;
    wide total;
    wide casts;
    int sign; /* of the multiplier: 1 for at most, -1 for at least */
};

static wide cast_count(const struct knapsack *knapsack, const struct knapsack_lp *lp) {
    wide casts = 0;
    for (int i = 0; i < knapsack->count; i++)
        casts += lp->casts[i];
    return casts;
}

/* Costs must not be negative, so a negative multiplier comes with one on damage. */
static struct knapsack lagrangian_relaxation(const struct subset *subset, wide multiplier,
                                             struct work *work) {
    struct knapsack knapsack = *subset->part;
    budget_spend(&work->budget, WORK_PER_ITEM * (int64_t)knapsack.count);
    knapsack.items =
        ARENA_COPY(work->scratch, struct knapsack_item, knapsack.items, knapsack.count);
    wide per_cast = subset->sign * multiplier;
    wide per_damage = 0;
    for (int i = 0; i < knapsack.count; i++)
        per_damage = wide_max(per_damage, wide_div_up(-per_cast, knapsack.items[i].damage));
    for (int i = 0; i < knapsack.count; i++) {
        struct cost *cost = &knapsack.items[i].cost;
        wide extra = per_cast + per_damage * knapsack.items[i].damage;
        cost->first += extra;
        cost->top = wide_add(cost->top, extra);
        assert(cost->first >= 0);
    }
    knapsack.need = subset->total;
    knapsack.overkill = 0;
    knapsack.spent -= per_cast * subset->casts + per_damage * subset->total;
    return knapsack;
}

/* The multiplier with the best bound, or the first whose bound reaches `enough`. */
static wide find_multiplier(const struct subset *subset, wide enough, struct work *work) {
    wide best = 0;
    wide best_bound = 0;
    wide low = -1;        /* too small */
    wide high = NO_LIMIT; /* large enough */
    while (high > low + 1 && low < FACTOR_MAX / 4 && best_bound < enough) {
        wide multiplier = high == NO_LIMIT ? wide_max(low + 1, 4 * low) : (low + high) / 2;
        struct arena_mark mark = arena_mark(work->scratch);
        struct knapsack knapsack = lagrangian_relaxation(subset, multiplier, work);
        struct knapsack_lp lp;
        bool kills = knapsack_lp_solve(&knapsack, work, &lp);
        if (kills && lp.bound > best_bound) {
            best = multiplier;
            best_bound = lp.bound;
        }
        bool is_enough =
            !kills || (cast_count(&knapsack, &lp) < subset->casts) == (subset->sign > 0);
        if (is_enough)
            high = multiplier;
        else
            low = multiplier;
        arena_release(work->scratch, mark);
    }
    return best;
}

/* `dearest` is the cost of all casts together, so a bound above it shows an empty subset. */
static wide search_subset(struct mana_search *search, const struct subset *subset, wide dearest,
                          int64_t turn) {
    struct work *work = search->work;
    wide enough = wide_min(wide_min(search->incumbent.score, COST_TOO_LARGE), wide_add(dearest, 1));
    struct arena_mark mark = arena_mark(work->scratch);
    struct knapsack knapsack =
        lagrangian_relaxation(subset, find_multiplier(subset, enough, work), work);
    struct knapsack_lp lp;
    wide bound = knapsack_lp_solve(&knapsack, work, &lp) ? lp.bound : NO_LIMIT;
    if (bound < enough && budget_spend(&work->budget, 0))
        bound = core_dp_search(search, &knapsack, &lp, turn);
    arena_release(work->scratch, mark);
    return bound > dearest ? NO_LIMIT : bound;
}

/* A bound on the part from both subsets of each total. The damage of its items differs by multiples
 * of `period`, and has no common factor, so one number of casts in each period gives a total. */
static wide search_subsets(struct mana_search *search, const struct knapsack *part,
                           const struct knapsack_lp *lp, wide period, int64_t turn) {
    wide dearest = part->spent;
    for (int i = 0; i < part->count; i++)
        dearest = wide_add(dearest, cost_total(part->items[i].cost, part->items[i].uses));
    wide casts = cast_count(part, lp);
    wide damage = part->items[0].damage;
    wide bound = NO_LIMIT;
    for (wide overkill = 0; lp->bound < search->incumbent.score; overkill++) {
        if (overkill > affordable_overkill(part, lp, search->incumbent.score))
            break;
        if (!budget_spend(&search->work->budget, 0))
            return lp->bound;
        wide total = part->need + overkill;
        wide fewer = casts - first_landing(casts * damage - total, -damage, period, 0);
        assert(residue(fewer * damage - total, period) == 0);
        struct subset below = {part, total, fewer, 1};
        struct subset above = {part, total, fewer + period, -1};
        bound = wide_min(bound, search_subset(search, &below, dearest, turn / 2));
        bound = wide_min(bound, search_subset(search, &above, dearest, turn / 2));
    }
    return bound;
}

/* The period of the number of casts, or 0 if this bound does not suit the part. */
static wide period_of(const struct mana_search *search, const struct knapsack *part,
                      const struct knapsack_lp *lp) {
    wide period = 0;
    for (int i = 1; i < part->count && period != 1; i++) {
        wide apart = part->items[i].damage - part->items[0].damage;
        period = wide_gcd(apart < 0 ? -apart : apart, period);
    }
    if (part->count < 3 || period < CARDINALITY_PERIOD_MIN ||
        part->need + strongest_damage(part) > FACTOR_MAX)
        return 0;
    return affordable_overkill(part, lp, search->incumbent.score) < period / OVERKILL_SHARE ? period
                                                                                            : 0;
}

wide cardinality_search(struct mana_search *search, const struct knapsack *part,
                        const struct knapsack_lp *lp, int64_t turn) {
    struct budget *budget = &search->work->budget;
    wide period = period_of(search, part, lp);
    wide bound = lp->bound;
    if (period != 0 && method_is_on(search->work, "mana/cardinality-bound")) {
        int64_t outer = budget_open_slice(budget, turn);
        bound = wide_max(bound, search_subsets(search, part, lp, period, turn));
        budget_close_slice(budget, outer);
        if (bound >= search->incumbent.score || !budget_spend(budget, 0))
            return bound;
    }
    return wide_max(bound, core_dp_search(search, part, lp, turn));
}
