/* The method for any instance: a Lagrangian bound rises, and a beam looks for a table to meet it.
 *
 * The first round prices fractional rows, which is cheap and mostly enough. Later rounds price
 * whole rows, and each has a wider beam than the last. A beam that misses the bound tries again a
 * little above it, so that a search which is cut short still has a good plan. */
#include "solve/special/bounce/methods.h"

#include "solve/special/bounce/beam_search.h"

enum { FIRST_STEPS = 2000, WIDEST_ROUND = 13, LAST_ROUND = 30 };

struct rounds {
    struct bounce_search *search;
    struct pricing pricing;
    struct fractional fractional;
    struct table *table; /* for the beam to fill */
    int round;
    int widest; /* the last round whose beam fits the memory; later ones only take more steps */
};

static int64_t steps_of(int round) {
    return (int64_t)FIRST_STEPS << (3 * round / 2);
}

/* No one order or degree of caution suits all instances, so the rounds alternate. */
static struct breadth breadth_of(const struct rounds *rounds) {
    int size = rounds->round < rounds->widest ? rounds->round : rounds->widest;
    return (struct breadth){.states = 1 << (2 * size),
                            .rows = size == 0 ? 1 : 2 << (3 * size / 2),
                            .steps = steps_of(rounds->round),
                            .caution = rounds->round % 2 == 0 ? 0.02 : 0.3,
                            .by_spread = rounds->round % 3 != 0};
}

static enum finding run_beam(struct rounds *rounds, const struct dual_bound *dual) {
    if (!dual)
        return FOUND_NO_ROOM;
    struct bounce_search *search = rounds->search;
    enum finding finding =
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

/* Tries the bound, and then ever further above it, until the beam has a finding. */
static enum finding try_upwards(struct rounds *rounds) {
    const struct incumbent *incumbent = &rounds->search->incumbent;
    struct pricing *pricing = &rounds->pricing;
    master_solution(pricing->master, rounds->round % 2 == 1, &rounds->fractional,
                    &pricing->work->budget);
    enum finding finding = run_beam(rounds, &pricing->best);
    double lacking = -master_margin(pricing->master, incumbent->bound);
    wide step = lacking > 0 && lacking < 0x1p100 ? 1 + (wide)lacking : 1;
    for (; finding == FOUND_NOTHING && incumbent->bound + step < incumbent->score; step *= 4)
        finding = run_beam(rounds, pricing_dual_bound(pricing, incumbent->bound + step));
    return finding;
}

/* Sets the prices of a round. False if the budget ran out. */
static bool price_round(struct rounds *rounds) {
    struct pricing *pricing = &rounds->pricing;
    pricing->steps = rounds->round == 0 ? 0 : steps_of(rounds->round);
    if (!pricing_tune(pricing))
        return false;
    pricing->steps = steps_of(rounds->round);
    return rounds->round > 0 || pricing_review(pricing);
}

void bounce_column_generation(struct bounce_search *search) {
    struct rounds rounds = {search, .table = table_new(search), .widest = WIDEST_ROUND};
    if (!pricing_open(&rounds.pricing, search))
        return;
    struct arena *arena = search->work->scratch;
    rounds.fractional.grains = ARENA_NEW(arena, wide, table_size(search->instance));
    rounds.fractional.spreads = ARENA_NEW(arena, wide, search->instance->target_count);
    while (rounds.round <= LAST_ROUND && rounds.widest >= 0 && price_round(&rounds) &&
           incumbent_is_open(&search->incumbent)) {
        enum finding finding = try_upwards(&rounds);
        if (!incumbent_is_open(&search->incumbent))
            return;
        if (finding == FOUND_NO_ROOM)
            rounds.widest = (rounds.round < rounds.widest ? rounds.round : rounds.widest) - 1;
        if (rounds.round == 0)
            master_clear(rounds.pricing.master); /* its tables are of fractional rows */
        rounds.round += rounds.round == 0 || finding != FOUND_NONE_EXISTS;
    }
}
