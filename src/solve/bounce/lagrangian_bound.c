/* Whatever the prices, a table of T attacks costs no more than T attacks are worth, and no less
 * than each foe's cheapest row. If the second sum is the larger, T attacks are too few. That check
 * is in integers; floats only suggest the prices.
 *
 * They come from column generation: the cheapest rows at some prices make a table, the mix blends
 * it with the earlier ones, and the blend's duals are the next prices. A few passes over the foes
 * for each level are usually enough. */
#include "solve/bounce/lagrangian_bound.h"

#include "solve/bounce/pricing_exact.h"
#include "solve/common/double_double.h"

enum { OPEN_WORK = 25 };

/* One tuning stops here, so that a vast group still has work left for its table. */
enum { PASSES_PER_LEVEL = 40, TUNING_WORK = 600000000 };

/* Rounding the prices should move a bound by about this small a part of an attack. */
#define FINENESS ((wide)1 << 28)
#define PRODUCT_MAX ((wide)1 << 124)

static struct quote quote_new(struct arena *arena, const struct group *group) {
    return (struct quote){.prices = ARENA_NEW(arena, wide, group->levels),
                          .floors = ARENA_NEW(arena, wide, group->foe_count)};
}

/* Prices in proportion to the largest foe's damage are often the best. */
static void guess_prices(const struct market *market, wide *prices) {
    const struct group *group = market->group;
    const wide *damage = group->foes[group->foe_count - 1].damage;
    wide total = damage[0] * group->reach[0];
    for (int level = 1; level < group->levels; level++)
        total += damage[level] * level_width(group, level);
    wide divisor = wide_max(1, wide_div_up(total, market->scale));
    wide factor = wide_max(1, wide_div(market->scale, total));
    for (int level = 0; level < group->levels; level++)
        prices[level] = wide_div(damage[level], divisor) * factor;
}

bool market_open(struct market *market, const struct group *group, const struct standing *standing,
                 struct work *work) {
    wide largest = standing->attacks;
    for (int foe = 0; foe < group->foe_count; foe++)
        largest = wide_max(largest, group->foes[foe].hp);
    *market = (struct market){
        .group = group,
        .work = work,
        .mix = mix_new(work->scratch, group, standing->bound),
        .scale = wide_min(standing->attacks * FINENESS, wide_div(PRODUCT_MAX, largest)),
        .best = quote_new(work->scratch, group),
        .trial = quote_new(work->scratch, group)};
    guess_prices(market, market->best.prices);
    return market->mix != NULL;
}

/* Writes a foe's cheapest row, in grains, and returns its floor. */
static wide price_foe(const struct market *market, const struct rows *rows, wide tolerance,
                      wide *row) {
    if (market->care == 0) {
        rows_fractional(rows, row);
        return rows->least;
    }
    wide floor = walk_cheapest(rows, tolerance, market->care, &market->work->budget, row);
    for (int level = 0; level < rows->levels; level++)
        row[level] *= GRAIN;
    return floor;
}

/* Completes the trial quote from its prices, and writes the cheapest rows as the mix's next table.
 * False if the budget ran out. */
static bool appraise(struct market *market, wide attacks) {
    const struct group *group = market->group;
    struct quote *quote = &market->trial;
    quote->attacks = attacks;
    quote->worth = quote->relief = 0;
    for (int level = 0; level < group->levels; level++)
        quote->worth += quote->prices[level] * level_width(group, level);
    /* All the floors together may fall short by a small part of an attack, less with more care. */
    wide tolerance = wide_div(quote->worth, (wide)group->foe_count * (2000 + market->care / 64));
    wide cost = 0;
    struct rows rows;
    wide *row = mix_next_table(market->mix);
    for (int i = 0; i < group->foe_count; i++, row += group->levels) {
        const struct foe *foe = &group->foes[i];
        if (i > 0 && foe->hp == foe[-1].hp && foe->damage == foe[-1].damage) {
            memcpy(row, row - group->levels, (size_t)group->levels * sizeof *row);
            quote->floors[i] = quote->floors[i - 1];
        } else {
            rows_open(&rows, foe, group->levels, quote->prices, attacks);
            quote->floors[i] = price_foe(market, &rows, tolerance, row);
        }
        cost = wide_add(cost, quote->floors[i]);
        quote->relief = wide_add(quote->relief, rows_relief(&rows));
        if (!budget_spend(&market->work->budget, (int64_t)group->levels * OPEN_WORK))
            return false;
    }
    quote->slack = attacks * quote->worth - cost;
    return true;
}

/* Raises the bound until the trial prices allow it. The floors of fractional rows fall no faster
 * than the relief, so Newton's step is safe; with whole rows a longer step than 1 is checked. */
static bool raise_bound(struct market *market, wide *bound) {
    const struct quote *quote = &market->trial;
    while (appraise(market, *bound)) {
        if (quote->slack >= 0)
            return true;
        wide step = wide_div_up(-quote->slack, wide_add(quote->worth, quote->relief));
        for (; market->care > 0 && step > 1; step /= 2) {
            if (!appraise(market, *bound + step - 1))
                return false;
            if (quote->slack < 0)
                break;
        }
        *bound += step;
    }
    return false;
}

/* The slack, in attacks. */
static double margin_of(const struct quote *quote) {
    return wide_to_double(quote->slack) / wide_to_double(wide_max(1, quote->worth));
}

static void keep_trial(struct market *market) {
    struct quote former = market->best;
    market->best = market->trial;
    market->trial = former;
}

static void try_best_prices(struct market *market) {
    memcpy(market->trial.prices, market->best.prices,
           (size_t)market->group->levels * sizeof *market->best.prices);
}

bool market_review(struct market *market, wide *bound) {
    try_best_prices(market);
    if (!raise_bound(market, bound))
        return false;
    keep_trial(market);
    return true;
}

/* Whether the blend fits the bound with nearly all the room that the best prices leave. */
static bool is_settled(const struct market *market) {
    return mix_margin(market->mix, market->best.attacks) >= 0.9 * margin_of(&market->best) - 1e-4;
}

bool market_tune(struct market *market, wide *bound) {
    struct budget *budget = &market->work->budget;
    if (!market_review(market, bound))
        return false;
    mix_add(market->mix, budget);
    int64_t end = budget->spent + TUNING_WORK;
    int passes = PASSES_PER_LEVEL * market->group->levels;
    while (passes-- > 0 && budget->spent < end && !is_settled(market)) {
        mix_prices(market->mix, market->scale, market->trial.prices);
        if (!raise_bound(market, bound))
            return false;
        if (*bound > market->best.attacks || margin_of(&market->trial) < margin_of(&market->best))
            keep_trial(market);
        if (!mix_add(market->mix, budget))
            break;
    }
    return true;
}

const struct quote *market_quote(struct market *market, wide attacks) {
    try_best_prices(market);
    return appraise(market, attacks) ? &market->trial : NULL;
}
