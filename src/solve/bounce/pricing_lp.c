/* Plot each option's price against its damage. The cheapest fractional row mixes the two corners of
 * the lower hull that lie around hp / attacks. Finding that pair takes one pass over the levels. */
#include "solve/bounce/pricing_lp.h"

/* Whether `stronger` adds its damage to that of `from` more cheaply than `weaker` does. A tie goes
 * to the weaker, which leaves fewer rows to walk, unless both are free. */
static bool is_flatter(const struct option *from, const struct option *stronger,
                       const struct option *weaker) {
    return stronger->price == 0 ||
           (stronger->price - from->price) * (weaker->damage - from->damage) <
               (weaker->price - from->price) * (stronger->damage - from->damage);
}

static void choose_pair(struct rows *rows) {
    const struct option *hull[LEVELS_MAX + 1];
    hull[0] = &rows->options[0];
    hull[1] = &rows->options[1];
    int last = 1;
    for (int i = 2; i < rows->option_count; i++) {
        while (last > 0 && is_flatter(hull[last - 1], &rows->options[i], hull[last]))
            last--;
        hull[++last] = &rows->options[i];
    }
    while (last > 1 && wide_mul(hull[last - 1]->damage, rows->attacks) >= rows->hp)
        last--;
    rows->strong = hull[last];
    rows->weak = hull[last - 1];
}

void rows_open(struct rows *rows, const struct foe *foe, int levels, const wide *prices,
               wide attacks) {
    rows->hp = foe->hp;
    rows->attacks = attacks;
    rows->levels = levels;
    struct option *top = rows->options;
    *top = (struct option){.level = levels};
    for (int level = levels - 1; level >= 0; level--) {
        wide damage = wide_min(foe->damage[level], foe->hp);
        if (damage > top->damage)
            *++top = (struct option){damage, prices[level], level};
    }
    rows->option_count = (int)(top - rows->options) + 1;
    choose_pair(rows);
    rows->least = attacks * rows->weak->price +
                  wide_div_up(pair_need(rows) * pair_price(rows), pair_gain(rows));
}

void rows_write_pair(const struct rows *rows, wide strong, wide turns, wide *row) {
    memset(row, 0, (size_t)rows->levels * sizeof *row);
    row[rows->strong->level] = strong;
    if (rows->weak->level < rows->levels)
        row[rows->weak->level] = turns - strong;
}

void rows_fractional(const struct rows *rows, wide *row) {
    rows_write_pair(rows, wide_div_up(pair_need(rows) * GRAIN, pair_gain(rows)),
                    rows->attacks * GRAIN, row);
}

wide rows_relief(const struct rows *rows) {
    return wide_div_up(rows->weak->damage * pair_price(rows), pair_gain(rows)) - rows->weak->price;
}
