/* The method for any instance: a Lagrangian bound rises, and a beam looks for a table to meet it.
 *
 * The first round prices fractional rows, which is cheap and mostly enough. Later rounds price
 * whole rows, and each has a wider beam than the last. A beam that misses the bound tries again a
 * little above it, so that a search which is cut short still has a good plan. */
#include "solve/special/bounce/column_generation.h"

#include "solve/special/bounce/methods.h"

/* The bound. The prices are Lagrange multipliers on the levels. Whatever they are, a table of T
 * attacks costs no more than T attacks are worth, and no less than each target's cheapest row. If
 * the second sum is the larger, T attacks are too few. That check is in integers; floats only
 * suggest the prices.
 *
 * They come from column generation: the cheapest rows at some prices make a table, the master LP
 * combines it with the earlier ones, and its duals are the next prices. A few passes over
 * the targets for each level are usually enough. */

struct price_search {
    const struct bounce_instance *instance;
    struct work *work;
    struct incumbent *incumbent;
    struct master_lp *master;
    wide scale;    /* the worth to give one attack */
    int64_t steps; /* the steps that a target's cheapest row may take; 0 for fractional rows */
    struct bounce_dual best; /* the one that leaves the bound the least slack */
    struct bounce_dual trial;
};

enum { OPEN_WORK = 25 };

/* One tuning stops here, so that a vast instance still has work left for its table. */
enum { PASSES_PER_LEVEL = 40, TUNING_WORK = 600000000 };

/* All the row bounds together may fall short by this part of an attack. The parts grow by one for
 * every so many steps, so that later rounds are finer. */
enum { TOLERANCE_PARTS = 2000, STEPS_PER_PART = 64 };

/* Tuning ends once the master LP's margin is this share of the prices', but for rounding. Better
 * prices could then gain little. */
#define SETTLED_SHARE 0.9
#define SETTLED_ROUNDING 1e-4

/* Rounding the prices should move a bound by about this small a part of an attack. */
#define FINENESS ((wide)1 << 28)

/* The most for a price times an HP or the attacks; see subproblem_open. */
#define PRODUCT_MAX ((wide)1 << 124)

static struct bounce_dual dual_new(struct arena *arena, const struct bounce_instance *instance) {
    return (struct bounce_dual){.prices = ARENA_NEW(arena, wide, instance->levels),
                                .row_bounds = ARENA_NEW(arena, wide, instance->target_count)};
}

/* Prices in proportion to the largest target's damage are often the best. */
static void guess_prices(const struct price_search *pricing, wide *prices) {
    const struct bounce_instance *instance = pricing->instance;
    const wide *damage = instance->targets[instance->target_count - 1].damage;
    wide total = damage[0] * instance->reach[0];
    for (int level = 1; level < instance->levels; level++)
        total += damage[level] * level_width(instance, level);
    wide divisor = wide_max(1, wide_div_up(total, pricing->scale));
    wide factor = wide_max(1, wide_div(pricing->scale, total));
    for (int level = 0; level < instance->levels; level++)
        prices[level] = wide_div(damage[level], divisor) * factor;
}

/* Starts with fractional rows. False without the memory. */
static bool price_search_open(struct price_search *pricing, struct bounce_search *search) {
    const struct bounce_instance *instance = search->instance;
    struct work *work = search->work;
    wide largest = search->incumbent.score;
    for (int target = 0; target < instance->target_count; target++)
        largest = wide_max(largest, instance->targets[target].hp);
    *pricing = (struct price_search){
        .instance = instance,
        .work = work,
        .incumbent = &search->incumbent,
        .master = master_new(work->scratch, instance, search->incumbent.bound),
        .scale = wide_min(search->incumbent.score * FINENESS, wide_div(PRODUCT_MAX, largest)),
        .best = dual_new(work->scratch, instance),
        .trial = dual_new(work->scratch, instance)};
    guess_prices(pricing, pricing->best.prices);
    return pricing->master != NULL;
}

/* Writes a target's cheapest row, in grains, and returns its row bound. */
static wide solve_subproblem(const struct price_search *pricing,
                             const struct subproblem *subproblem, wide tolerance, wide *row) {
    if (pricing->steps == 0) {
        subproblem_fractional_row(subproblem, row);
        return subproblem->least;
    }
    wide row_bound =
        subproblem_cheapest_row(subproblem, tolerance, pricing->steps, &pricing->work->budget, row);
    for (int level = 0; level < subproblem->levels; level++)
        row[level] *= GRAIN;
    return row_bound;
}

/* Completes the trial dual bound from its prices, and writes the cheapest rows as the master LP's
 * next table. False if the budget ran out. */
static bool evaluate_trial(struct price_search *pricing, wide attacks) {
    const struct bounce_instance *instance = pricing->instance;
    struct bounce_dual *dual = &pricing->trial;
    dual->attacks = attacks;
    dual->worth = dual->slope = 0;
    for (int level = 0; level < instance->levels; level++) {
        assert(dual->prices[level] >= (level + 1 < instance->levels ? dual->prices[level + 1] : 0));
        dual->worth += dual->prices[level] * level_width(instance, level);
    }
    wide tolerance = wide_div(dual->worth, (wide)instance->target_count *
                                               (TOLERANCE_PARTS + pricing->steps / STEPS_PER_PART));
    wide cost = 0;
    struct subproblem subproblem;
    wide *row = master_next_table(pricing->master);
    for (int i = 0; i < instance->target_count; i++, row += instance->levels) {
        if (repeats_target(instance, i)) {
            memcpy(row, row - instance->levels, (size_t)instance->levels * sizeof *row);
            dual->row_bounds[i] = dual->row_bounds[i - 1];
        } else {
            subproblem_open(&subproblem, &instance->targets[i], instance->levels, dual->prices,
                            attacks);
            dual->row_bounds[i] = solve_subproblem(pricing, &subproblem, tolerance, row);
        }
        cost = wide_add(cost, dual->row_bounds[i]);
        dual->slope = wide_add(dual->slope, subproblem_slope(&subproblem));
        if (!budget_spend(&pricing->work->budget, (int64_t)instance->levels * OPEN_WORK))
            return false;
    }
    dual->slack = attacks * dual->worth - cost;
    return true;
}

/* Raises the bound until the trial prices allow it. The row bounds of fractional rows fall no
 * faster than the slope, so Newton's step is safe; with whole rows a longer step than 1 is checked.
 */
static bool raise_bound(struct price_search *pricing) {
    const struct bounce_dual *dual = &pricing->trial;
    while (evaluate_trial(pricing, pricing->incumbent->bound)) {
        if (dual->slack >= 0)
            return true;
        wide step = wide_div_up(-dual->slack, wide_add(dual->worth, dual->slope));
        for (; pricing->steps > 0 && step > 1; step /= 2) {
            if (!evaluate_trial(pricing, pricing->incumbent->bound + step - 1))
                return false;
            if (dual->slack < 0)
                break;
        }
        incumbent_tighten(pricing->incumbent, pricing->incumbent->bound + step);
    }
    return false;
}

/* The slack, in attacks. */
static double margin_of(const struct bounce_dual *dual) {
    return wide_to_double(dual->slack) / wide_to_double(wide_max(1, dual->worth));
}

static void keep_trial(struct price_search *pricing) {
    struct bounce_dual former = pricing->best;
    pricing->best = pricing->trial;
    pricing->trial = former;
}

static void try_best_prices(struct price_search *pricing) {
    memcpy(pricing->trial.prices, pricing->best.prices,
           (size_t)pricing->instance->levels * sizeof *pricing->best.prices);
}

/* Raises the bound with the best prices as they are, and without the master LP. False if the budget
 * ran out. */
static bool review_prices(struct price_search *pricing) {
    try_best_prices(pricing);
    if (!raise_bound(pricing))
        return false;
    keep_trial(pricing);
    return true;
}

/* Whether the master LP fits the bound with nearly all the room that the best prices leave. */
static bool is_settled(const struct price_search *pricing) {
    return master_margin(pricing->master, pricing->best.attacks) >=
           SETTLED_SHARE * margin_of(&pricing->best) - SETTLED_ROUNDING;
}

/* Looks for better prices, raising the incumbent's bound past all that they rule out. Unless the
 * budget ran out, which gives false, `best` then stands at that bound, and the master LP holds a
 * table. */
static bool tune_prices(struct price_search *pricing) {
    struct budget *budget = &pricing->work->budget;
    if (!review_prices(pricing))
        return false;
    master_add(pricing->master, budget);
    int64_t end = budget->spent + TUNING_WORK;
    int passes = PASSES_PER_LEVEL * pricing->instance->levels;
    while (passes-- > 0 && budget->spent < end && !is_settled(pricing)) {
        master_prices(pricing->master, pricing->scale, pricing->trial.prices);
        if (!raise_bound(pricing))
            return false;
        if (pricing->incumbent->bound > pricing->best.attacks ||
            margin_of(&pricing->trial) < margin_of(&pricing->best))
            keep_trial(pricing);
        if (!master_add(pricing->master, budget))
            break;
    }
    return true;
}

/* A dual bound at the best prices, valid until the next call. NULL if the budget ran out. */
static const struct bounce_dual *dual_at(struct price_search *pricing, wide attacks) {
    try_best_prices(pricing);
    return evaluate_trial(pricing, attacks) ? &pricing->trial : NULL;
}

/* The rounds. */

enum {
    /* The steps for one target's rows in round 0. They grow eightfold in two rounds, like the rows
       that are wanted. */
    FIRST_STEPS = 2000,
    /* The beam has 4^round states, and more than this round's would not fit any memory. */
    WIDEST_ROUND = 13,
    /* The steps of later rounds would near the end of 64 bits. */
    LAST_ROUND = 30,
    /* A beam that misses tries this many times as far above the bound. */
    RETRY_GROWTH = 4,
};

/* The caution of even rounds, which mostly save slack, and of odd ones, which keep to the master
 * LP. */
#define LOW_CAUTION 0.02
#define HIGH_CAUTION 0.3

struct beam_rounds {
    struct bounce_search *search;
    struct price_search pricing;
    struct fractional fractional;
    struct bounce_table *table; /* for the beam to fill */
    int round;
    int widest; /* the last round whose beam fits the memory; later ones only take more steps */
};

static int64_t steps_of(int round) {
    return (int64_t)FIRST_STEPS << (3 * round / 2);
}

/* No one order or degree of caution suits all instances, so the rounds alternate. */
static struct breadth breadth_of(const struct beam_rounds *rounds) {
    int size = rounds->round < rounds->widest ? rounds->round : rounds->widest;
    return (struct breadth){.states = 1 << (2 * size),
                            .rows = size == 0 ? 1 : 2 << (3 * size / 2),
                            .steps = steps_of(rounds->round),
                            .caution = rounds->round % 2 == 0 ? LOW_CAUTION : HIGH_CAUTION,
                            .by_spread = rounds->round % 3 != 0};
}

static enum beam_finding run_beam(struct beam_rounds *rounds, const struct bounce_dual *dual) {
    if (!dual)
        return FOUND_NO_ROOM;
    struct bounce_search *search = rounds->search;
    enum beam_finding finding =
        bounce_beam_search(search->instance, dual, &rounds->fractional, breadth_of(rounds),
                           search->work, rounds->table->counts);
    if (finding == FOUND_TABLE) {
        bounce_search_accept(search, rounds->table, dual->attacks);
        rounds->table = table_new(search);
    }
    if (finding == FOUND_NONE_EXISTS)
        incumbent_tighten(&search->incumbent, dual->attacks + 1);
    return finding;
}

/* Tries the bound, and then ever further above it, until the beam has a finding. No cheap whole row
 * need lie near the average of cheap rows, so odd rounds steer equal targets to the rows of
 * different tables. */
static enum beam_finding try_upwards(struct beam_rounds *rounds) {
    const struct incumbent *incumbent = &rounds->search->incumbent;
    struct price_search *pricing = &rounds->pricing;
    master_solution(pricing->master, rounds->round % 2 == 1, &rounds->fractional,
                    &pricing->work->budget);
    enum beam_finding finding = run_beam(rounds, &pricing->best);
    double lacking = -master_margin(pricing->master, incumbent->bound);
    wide step = lacking > 0 && lacking < 0x1p100 ? 1 + (wide)lacking : 1;
    for (; finding == FOUND_NOTHING && incumbent->bound + step < incumbent->score;
         step *= RETRY_GROWTH)
        finding = run_beam(rounds, dual_at(pricing, incumbent->bound + step));
    return finding;
}

/* Sets the prices of a round. False if the budget ran out. */
static bool price_round(struct beam_rounds *rounds) {
    struct price_search *pricing = &rounds->pricing;
    pricing->steps = rounds->round == 0 ? 0 : steps_of(rounds->round);
    if (!tune_prices(pricing))
        return false;
    pricing->steps = steps_of(rounds->round);
    return rounds->round > 0 || review_prices(pricing);
}

void bounce_column_generation(struct bounce_search *search) {
    struct beam_rounds rounds = {search, .table = table_new(search), .widest = WIDEST_ROUND};
    if (!price_search_open(&rounds.pricing, search))
        return;
    struct arena *arena = search->work->scratch;
    rounds.fractional.grains = ARENA_NEW(arena, wide, table_size(search->instance));
    rounds.fractional.spreads = ARENA_NEW(arena, wide, search->instance->target_count);
    while (rounds.round <= LAST_ROUND && rounds.widest >= 0 && price_round(&rounds) &&
           incumbent_needs_work(&search->incumbent)) {
        enum beam_finding finding = try_upwards(&rounds);
        if (!incumbent_needs_work(&search->incumbent))
            return;
        if (finding == FOUND_NO_ROOM)
            rounds.widest = (rounds.round < rounds.widest ? rounds.round : rounds.widest) - 1;
        if (rounds.round == 0)
            master_clear(rounds.pricing.master); /* its tables are of fractional rows */
        /* A beam that raised the bound is wide enough, and goes again. */
        if (rounds.round == 0 || finding != FOUND_NONE_EXISTS)
            rounds.round++;
    }
}
