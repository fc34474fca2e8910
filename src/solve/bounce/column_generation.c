/* The method for any group: prices raise the bound, and a beam looks for a table that meets it.
 *
 * The first round takes its prices and guide from fractional rows, which is cheap and mostly
 * enough. Later rounds tune the prices on whole rows, and each has a wider beam than the last.
 * A beam that misses the bound tries again from a corner of the blend, and then a little above the
 * bound, so that a row which is cut short still has a good plan. */
#include "solve/bounce/column_generation.h"

#include "solve/bounce/beam_search.h"
#include "solve/bounce/corner.h"
#include "solve/common/double_double.h"

enum { FIRST_CARE = 2000, FIRST_STEPS = 2000, LAST_ROUND = 13 };

struct search {
    struct market market;
    struct guide guide;
    struct standing *standing;
};

/* No one order or degree of caution suits all groups, so the rounds alternate. */
static struct breadth breadth_of(int round) {
    return (struct breadth){.states = 1 << (2 * round),
                            .rows = round == 0 ? 1 : 2 << (3 * round / 2),
                            .steps = (int64_t)FIRST_STEPS << (3 * round / 2),
                            .caution = round % 2 == 0 ? 0.02 : 0.3,
                            .by_spread = round % 3 != 0};
}

static enum finding try_quote(struct search *search, const struct quote *quote,
                              struct breadth breadth) {
    if (!quote)
        return FOUND_NO_ROOM;
    struct standing *standing = search->standing;
    enum finding finding = beam_search(search->market.group, quote, &search->guide, breadth,
                                       search->market.work, standing->table);
    if (finding == FOUND_TABLE)
        standing->attacks = quote->attacks;
    if (finding == FOUND_NONE_EXISTS)
        standing->bound = quote->attacks + 1;
    return finding;
}

/* Tries the bound with a guide in which few foes have mixed rows, and leaves those for last. */
static enum finding try_corner(struct search *search, int round) {
    struct market *market = &search->market;
    struct breadth breadth = breadth_of(round);
    breadth.by_spread = true;
    corner_guide(market->group, &search->guide, market->work);
    enum finding finding = try_quote(search, &market->best, breadth);
    mix_guide(market->mix, &search->guide, &market->work->budget);
    return finding;
}

/* Tries the bound, and then ever further above it, until the beam has a finding. */
static enum finding try_upwards(struct search *search, int round) {
    const struct standing *standing = search->standing;
    mix_guide(search->market.mix, &search->guide, &search->market.work->budget);
    enum finding finding = try_quote(search, &search->market.best, breadth_of(round));
    if (finding == FOUND_NOTHING && round > 0 && corner_suits(search->market.group))
        finding = try_corner(search, round);
    wide step = wide_max(1, wide_of_double(1 - mix_margin(search->market.mix, standing->bound)));
    for (; finding == FOUND_NOTHING && standing->bound + step < standing->attacks; step *= 4)
        finding = try_quote(search, market_quote(&search->market, standing->bound + step),
                            breadth_of(round));
    return finding;
}

static bool is_open(const struct standing *standing) {
    return standing->bound < standing->attacks;
}

static bool first_round(struct search *search) {
    struct market *market = &search->market;
    if (!market_tune(market, &search->standing->bound))
        return false;
    market->care = FIRST_CARE;
    return market_review(market, &search->standing->bound) && is_open(search->standing) &&
           try_upwards(search, 0) != FOUND_NO_ROOM;
}

void priced_search(const struct group *group, struct work *work, struct standing *standing) {
    struct search search = {.standing = standing};
    if (!market_open(&search.market, group, standing, work))
        return;
    search.guide.grains = ARENA_NEW(work->scratch, wide, table_size(group));
    search.guide.spreads = ARENA_NEW(work->scratch, wide, group->foe_count);
    if (!first_round(&search))
        return;
    mix_clear(search.market.mix);
    for (int round = 1; round <= LAST_ROUND && is_open(standing);) {
        search.market.care = (int64_t)FIRST_CARE << (3 * round / 2);
        if (!market_tune(&search.market, &standing->bound) || !is_open(standing))
            return;
        enum finding finding = try_upwards(&search, round);
        if (finding == FOUND_NO_ROOM)
            return;
        round += finding != FOUND_NONE_EXISTS;
    }
}
