#include "solve/common/portfolio.h"

/* Hours of work. It ends the rounds of methods that all return early. */
#define LAST_ROUND (INT64_C(1) << 44)

struct portfolio portfolio_new(struct work *work, struct incumbent *incumbent, int64_t first_round,
                               int growth) {
    assert(first_round > 0 && growth > 1);
    return (struct portfolio){
        .work = work, .incumbent = incumbent, .first_round = first_round, .growth = growth};
}

bool portfolio_is_open(const struct portfolio *portfolio) {
    return incumbent_needs_work(portfolio->incumbent) && budget_spend(&portfolio->work->budget, 0);
}

bool portfolio_next_round(struct portfolio *portfolio) {
    portfolio->round =
        portfolio->round == 0 ? portfolio->first_round : portfolio->round * portfolio->growth;
    return portfolio->round < LAST_ROUND && portfolio_is_open(portfolio);
}

bool portfolio_begin_turn(struct portfolio *portfolio, const char *name, int64_t limit) {
    if (!portfolio_is_open(portfolio) ||
        !method_begin(&portfolio->turn, portfolio->work, portfolio->incumbent, name))
        return false;
    portfolio->outer_slice = budget_open_slice(&portfolio->work->budget, limit);
    return true;
}

void portfolio_end_turn(struct portfolio *portfolio) {
    budget_close_slice(&portfolio->work->budget, portfolio->outer_slice);
    method_end(&portfolio->turn);
}
