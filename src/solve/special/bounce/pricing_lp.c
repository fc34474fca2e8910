/* Plot each option's price against its damage. The cheapest fractional row mixes the two corners of
 * the lower hull that lie around hp / attacks. Finding that pair takes one pass over the levels. */
#include "solve/special/bounce/pricing_lp.h"

/* Whether `stronger` adds its damage to that of `from` more cheaply than `weaker` does. A tie goes
 * to the weaker, which leaves fewer rows to search, unless both are free. */
static bool is_flatter(const struct option *from, const struct option *stronger,
                       const struct option *weaker) {
    return stronger->price == 0 ||
           (stronger->price - from->price) * (weaker->damage - from->damage) <
               (weaker->price - from->price) * (stronger->damage - from->damage);
}

static void choose_pair(struct subproblem *subproblem) {
    const struct option *hull[LEVELS_MAX + 1];
    hull[0] = &subproblem->options[0];
    hull[1] = &subproblem->options[1];
    int last = 1;
    for (int i = 2; i < subproblem->option_count; i++) {
        while (last > 0 && is_flatter(hull[last - 1], &subproblem->options[i], hull[last]))
            last--;
        hull[++last] = &subproblem->options[i];
    }
    while (last > 1 && wide_mul(hull[last - 1]->damage, subproblem->attacks) >= subproblem->hp)
        last--;
    subproblem->strong = hull[last];
    subproblem->weak = hull[last - 1];
}

void subproblem_open(struct subproblem *subproblem, const struct bounce_target *target, int levels,
                     const wide *prices, wide attacks) {
    subproblem->hp = target->hp;
    subproblem->attacks = attacks;
    subproblem->levels = levels;
    struct option *top = subproblem->options;
    *top = (struct option){.level = levels};
    for (int level = levels - 1; level >= 0; level--) {
        wide damage = wide_min(target->damage[level], target->hp);
        if (damage > top->damage)
            *++top = (struct option){damage, prices[level], level};
    }
    subproblem->option_count = (int)(top - subproblem->options) + 1;
    assert(wide_mul(top->damage, attacks) >= target->hp);
    choose_pair(subproblem);
    subproblem->least =
        attacks * subproblem->weak->price +
        wide_div_up(pair_need(subproblem) * pair_price(subproblem), pair_gain(subproblem));
}

void subproblem_pair_row(const struct subproblem *subproblem, wide strong, wide turns, wide *row) {
    memset(row, 0, (size_t)subproblem->levels * sizeof *row);
    row[subproblem->strong->level] = strong;
    if (subproblem->weak->level < subproblem->levels)
        row[subproblem->weak->level] = turns - strong;
}

void subproblem_fractional_row(const struct subproblem *subproblem, wide *row) {
    subproblem_pair_row(subproblem,
                        wide_div_up(pair_need(subproblem) * GRAIN, pair_gain(subproblem)),
                        subproblem->attacks * GRAIN, row);
}

wide subproblem_slope(const struct subproblem *subproblem) {
    return wide_div_up(subproblem->weak->damage * pair_price(subproblem), pair_gain(subproblem)) -
           subproblem->weak->price;
}
