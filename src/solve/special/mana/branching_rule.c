/* Designers write round numbers and a few odd ones. Those are settled first, so that the rest can
 * be divided by their factor, or get the cardinality bound if armor has shifted them all. Among
 * equals, the item that is dearest to change comes first. */

#include "solve/common/arithmetic.h"
#include "solve/special/mana/methods.h"

enum { SAMPLES_MAX = 16, ODD_MAX = 8, WORK_PER_SAMPLE = 40, WORK_PER_ITEM = 20 };

/* Round damage is `shift` plus a multiple of `period`. */
struct pattern {
    wide period, shift;
    int odd; /* the items that do not follow it */
};

static bool is_round(struct pattern pattern, const struct item *item) {
    return residue(item->damage - pattern.shift, pattern.period) == 0;
}

/* The pattern of a few neighbours from `first` on: two for a plain factor, three for a shifted one.
 */
static struct pattern sample(const struct knapsack *knapsack, int first, bool is_shifted) {
    wide a = knapsack->items[first].damage;
    wide b = knapsack->items[(first + 1) % knapsack->count].damage;
    wide c = knapsack->items[(first + 2) % knapsack->count].damage;
    if (!is_shifted)
        return (struct pattern){.period = wide_gcd(a, b)};
    return (struct pattern){wide_gcd(a < b ? b - a : a - b, a < c ? c - a : a - c), .shift = a};
}

/* A pattern of all items but a few; its period is 1 if there is none. The shorter the period, the
 * fewer those must be, since many odd items make up any remainder cheaply. */
static struct pattern find_pattern(const struct knapsack *knapsack, bool is_shifted,
                                   struct budget *budget) {
    struct pattern best = {.period = 1, .odd = ODD_MAX + 1};
    wide shortest = is_shifted ? CARDINALITY_PERIOD_MIN : 1;
    int most_odd = (knapsack->count - (is_shifted ? 4 : 1)) / 2;
    for (int first = 0; first < knapsack->count && first < SAMPLES_MAX && most_odd > 0; first++) {
        struct pattern pattern = sample(knapsack, first, is_shifted);
        int seen = 0;
        for (; pattern.period > shortest && seen < knapsack->count && pattern.odd < best.odd;
             seen++)
            pattern.odd += !is_round(pattern, &knapsack->items[seen]);
        budget_spend(budget, WORK_PER_SAMPLE + 4 * (int64_t)seen);
        if (pattern.odd > 0 && pattern.odd < best.odd && pattern.odd <= most_odd &&
            pattern.period >= wide_max(shortest + pattern.odd, 1 << pattern.odd))
            best = pattern;
    }
    return best;
}

/* About the reduced cost of moving two casts in the cheaper direction. This only guides the search.
 */
static double penalty(const struct item *item, wide casts, double rate) {
    double worth = 2 * rate * (double)item->damage;
    double more =
        (double)cost_next(item->cost, casts) + (double)cost_next(item->cost, casts + 1) - worth;
    if (casts == 0)
        return more;
    double fewer = worth - (double)cost_next(item->cost, casts - 1) -
                   (double)cost_next(item->cost, wide_max(0, casts - 2));
    return casts == item->uses || fewer < more ? fewer : more;
}

int branching_item(const struct knapsack *knapsack, const struct knapsack_lp *lp,
                   struct budget *budget) {
    budget_spend(budget, WORK_PER_ITEM * (int64_t)knapsack->count);
    struct pattern pattern = find_pattern(knapsack, false, budget);
    if (pattern.period == 1)
        pattern = find_pattern(knapsack, true, budget);
    double rate = (double)lp->break_cost / (double)knapsack->items[lp->break_item].damage;
    int best = -1;
    double highest = 0;
    for (int i = 0; i < knapsack->count; i++) {
        if (pattern.period > 1 && is_round(pattern, &knapsack->items[i]))
            continue;
        double reduced_cost = penalty(&knapsack->items[i], lp->casts[i], rate);
        if (best < 0 || reduced_cost > highest) {
            best = i;
            highest = reduced_cost;
        }
    }
    return best;
}
