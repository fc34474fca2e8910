/* The method for any instance: prices raise the bound, and a beam looks for a table that meets it.
 *
 * The first round takes its prices and solution from fractional rows, which is cheap and mostly
 * enough. Later rounds tune the prices on whole rows, and each has a wider beam than the last.
 * A beam that misses the bound tries again from a corner of the master LP, and then a little above
 * the bound, so that a row which is cut short still has a good plan. */
#include "solve/bounce/column_generation.h"

#include "solve/bounce/beam_search.h"
#include "solve/bounce/corner.h"
#include "solve/common/double_double.h"

enum { FIRST_PRICING_STEPS = 2000, FIRST_STEPS = 2000, LAST_ROUND = 13 };

struct search {
    struct pricing pricing;
    struct fractional fractional;
    struct standing *standing;
};

/* No one order or degree of caution suits all instances, so the rounds alternate. */
static struct breadth breadth_of(int round) {
    return (struct breadth){.states = 1 << (2 * round),
                            .rows = round == 0 ? 1 : 2 << (3 * round / 2),
                            .steps = (int64_t)FIRST_STEPS << (3 * round / 2),
                            .caution = round % 2 == 0 ? 0.02 : 0.3,
                            .by_spread = round % 3 != 0};
}

static enum finding run_beam(struct search *search, const struct dual_bound *dual,
                             struct breadth breadth) {
    if (!dual)
        return FOUND_NO_ROOM;
    struct standing *standing = search->standing;
    enum finding finding = bounce_beam_search(search->pricing.instance, dual, &search->fractional,
                                              breadth, search->pricing.work, standing->table);
    if (finding == FOUND_TABLE)
        standing->attacks = dual->attacks;
    if (finding == FOUND_NONE_EXISTS)
        standing->bound = dual->attacks + 1;
    return finding;
}

/* Tries the bound with a guide in which few targets have mixed rows, and leaves those for last. */
static enum finding try_corner(struct search *search, int round) {
    struct pricing *pricing = &search->pricing;
    struct breadth breadth = breadth_of(round);
    breadth.by_spread = true;
    corner_guide(pricing->instance, &search->fractional, pricing->work);
    enum finding finding = run_beam(search, &pricing->best, breadth);
    master_solution(pricing->master, &search->fractional, &pricing->work->budget);
    return finding;
}

/* Tries the bound, and then ever further above it, until the beam has a finding. */
static enum finding try_upwards(struct search *search, int round) {
    const struct standing *standing = search->standing;
    master_solution(search->pricing.master, &search->fractional, &search->pricing.work->budget);
    enum finding finding = run_beam(search, &search->pricing.best, breadth_of(round));
    if (finding == FOUND_NOTHING && round > 0 && corner_suits(search->pricing.instance))
        finding = try_corner(search, round);
    wide step =
        wide_max(1, wide_of_double(1 - master_margin(search->pricing.master, standing->bound)));
    for (; finding == FOUND_NOTHING && standing->bound + step < standing->attacks; step *= 4)
        finding = run_beam(search, pricing_dual_bound(&search->pricing, standing->bound + step),
                           breadth_of(round));
    return finding;
}

static bool is_open(const struct standing *standing) {
    return standing->bound < standing->attacks;
}

static bool first_round(struct search *search) {
    struct pricing *pricing = &search->pricing;
    if (!pricing_tune(pricing, &search->standing->bound))
        return false;
    pricing->steps = FIRST_PRICING_STEPS;
    return pricing_review(pricing, &search->standing->bound) && is_open(search->standing) &&
           try_upwards(search, 0) != FOUND_NO_ROOM;
}

void bounce_column_generation(const struct bounce_instance *instance, struct work *work,
                              struct standing *standing) {
    struct search search = {.standing = standing};
    if (!pricing_open(&search.pricing, instance, standing, work))
        return;
    search.fractional.grains = ARENA_NEW(work->scratch, wide, table_size(instance));
    search.fractional.spreads = ARENA_NEW(work->scratch, wide, instance->target_count);
    if (!first_round(&search))
        return;
    master_clear(search.pricing.master);
    for (int round = 1; round <= LAST_ROUND && is_open(standing);) {
        search.pricing.steps = (int64_t)FIRST_PRICING_STEPS << (3 * round / 2);
        if (!pricing_tune(&search.pricing, &standing->bound) || !is_open(standing))
            return;
        enum finding finding = try_upwards(&search, round);
        if (finding == FOUND_NO_ROOM)
            return;
        round += finding != FOUND_NONE_EXISTS;
    }
}
