/* The pricing subproblem of one target: first in fractions, and from that in whole hits. */
#include "solve/special/bounce/column_generation.h"

#include "solve/common/arithmetic.h"

/* Fractional rows. Plot each option's price against its damage. The cheapest fractional row mixes
 * the two corners of the lower hull that lie around hp / attacks. Finding that pair takes one pass
 * over the levels. */

/* Whether `stronger` adds its damage to that of `from` more cheaply than `weaker` does. A tie goes
 * to the weaker, which leaves fewer rows to search, unless both are free. */
static bool is_flatter(const struct hit_option *from, const struct hit_option *stronger,
                       const struct hit_option *weaker) {
    return stronger->price == 0 ||
           (stronger->price - from->price) * (weaker->damage - from->damage) <
               (weaker->price - from->price) * (stronger->damage - from->damage);
}

static void choose_pair(struct subproblem *subproblem) {
    const struct hit_option *hull[LEVELS_MAX + 1];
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
    struct hit_option *top = subproblem->options;
    *top = (struct hit_option){.level = levels};
    for (int level = levels - 1; level >= 0; level--) {
        wide damage = wide_min(target->damage[level], target->hp);
        if (damage > top->damage)
            *++top = (struct hit_option){damage, prices[level], level};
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

/* Whole rows. Every option outside a target's pair has a reduced cost: the height of its price
 * above the line through those two. A row costs at least the fractional one plus its reduced costs.
 *
 * So a search chooses counts for the other options, drops a branch whose reduced costs pass the
 * limit, and completes each choice with the pair by one division. Its cost follows the number of
 * options with little reduced cost, not the size of the counts. */

enum { STEP_WORK = 24, OPTION_WORK = 70 };

/* What a skip counts for. Euclid's descent is longer from a gain of SHORT_GAIN on. */
enum { SKIP_STEPS = 2, LONG_SKIP_STEPS = 5, SHORT_GAIN = 1 << 16 };

/* A skip is worked out only where it is likely to pass this many counts. */
enum { SKIP_MIN = 4 };

/* An option outside the pair, relative to the weak one that it displaces. */
struct row_choice {
    wide gain, price;
    wide reduced_cost; /* rounded down */
    wide most;
    wide centre;
    int level;
};

struct row_search {
    const struct subproblem *subproblem;
    const struct row_listing *listing; /* NULL in a search for the cheapest row */
    struct row_choice choices[LEVELS_MAX];
    int choice_count;
    wide top_gain;
    wide limit;    /* on the cost of a row */
    int64_t steps; /* left; below 0 once the search is cut short */
    struct budget *budget;
    wide row[LEVELS_MAX + 1];

    wide tolerance, best_cost, *best; /* of a search */

    wide shell;   /* a listing's pass takes the rows this near to its radius */
    bool clipped; /* the radius kept rows out */
    int welcome;
};

/* What the choices so far leave open. */
struct partial {
    wide need;  /* damage beyond that of weak options in every turn */
    wide turns; /* not yet given to a choice */
    wide cost;
    wide bound;  /* on the cost of any completion */
    wide radius; /* how far the later choices may lie from the centre, in all */
};

/* About how many counts of a choice are worth trying, with `room` for reduced costs. */
static wide span_of_choice(const struct subproblem *subproblem, const struct row_choice *choice,
                           wide room) {
    wide span = wide_div(pair_need(subproblem), choice->gain);
    return wide_mul(span, choice->reduced_cost) > room ? wide_div(room, choice->reduced_cost)
                                                       : span;
}

/* Choices that lose damage stay first, so that no later choice can bring back a need that is met.
 * Of the others the widest goes last, where the search can skip. */
static void put_widest_last(struct row_search *search, wide room) {
    struct row_choice *last = &search->choices[search->choice_count - 1];
    wide widest = -1;
    for (int i = search->choice_count - 1; i >= 0 && search->choices[i].gain > 0; i--) {
        wide span = span_of_choice(search->subproblem, &search->choices[i], room);
        if (span > widest) {
            struct row_choice former = *last;
            *last = search->choices[i];
            search->choices[i] = former;
            widest = span;
        }
    }
}

static void start_search(struct row_search *search, const struct subproblem *subproblem, wide limit,
                         int64_t steps, struct budget *budget) {
    budget_spend(budget, (int64_t)subproblem->option_count * OPTION_WORK);
    search->budget = budget;
    search->subproblem = subproblem;
    search->limit = limit;
    search->steps = steps;
    search->choice_count = 0;
    search->top_gain =
        subproblem->options[subproblem->option_count - 1].damage - subproblem->weak->damage;
    memset(search->row, 0, (size_t)(subproblem->levels + 1) * sizeof *search->row);
    for (int i = 0; i < subproblem->option_count; i++) {
        const struct hit_option *option = &subproblem->options[i];
        if (option == subproblem->strong || option == subproblem->weak)
            continue;
        struct row_choice *choice = &search->choices[search->choice_count++];
        *choice = (struct row_choice){.gain = option->damage - subproblem->weak->damage,
                                      .price = option->price - subproblem->weak->price,
                                      .most = subproblem->attacks,
                                      .level = option->level};
        choice->reduced_cost =
            wide_div(choice->price * pair_gain(subproblem) - choice->gain * pair_price(subproblem),
                     pair_gain(subproblem));
        assert(choice->reduced_cost >= 0);
    }
    if (search->choice_count > 1)
        put_widest_last(search, limit - subproblem->least);
}

static bool take_steps(struct row_search *search, int64_t steps) {
    if (budget_spend(search->budget, steps * STEP_WORK))
        search->steps -= steps;
    else
        search->steps = -1;
    return search->steps >= 0;
}

/* Gives the open turns to the pair. */
static void complete_row(struct row_search *search, const struct partial *partial) {
    const struct subproblem *subproblem = search->subproblem;
    wide strong = wide_div_up(partial->need, pair_gain(subproblem));
    if (strong > partial->turns)
        return;
    wide cost = partial->cost + strong * pair_price(subproblem);
    assert(cost >= subproblem->least);
    if (cost > search->limit)
        return;
    search->row[subproblem->strong->level] = strong;
    search->row[subproblem->weak->level] = partial->turns - strong;
    if (search->listing) {
        search->welcome = search->listing->take(search->listing->context, search->row, cost);
        if (search->welcome < 0)
            search->limit = -1;
    } else {
        memcpy(search->best, search->row, (size_t)subproblem->levels * sizeof *search->row);
        search->best_cost = cost;
        search->limit = cost - search->tolerance - 1;
    }
}

/* How many more of the last choice it takes until the overkill is small enough to afford. */
static wide counts_to_skip(struct row_search *search, const struct row_choice *choice,
                           const struct partial *partial) {
    wide price = pair_price(search->subproblem);
    wide gain = pair_gain(search->subproblem);
    wide room = search->limit - partial->bound + 1;
    if (room > price / SKIP_MIN || gain > INT64_MAX / 2)
        return 0;
    wide allowed = wide_div(room * gain, price);
    wide skip = first_landing(-partial->need, choice->gain, gain, allowed);
    if (skip > 0)
        take_steps(search, gain < SHORT_GAIN ? SKIP_STEPS : LONG_SKIP_STEPS);
    return skip;
}

static void add_counts(struct partial *partial, const struct row_choice *choice, wide count) {
    partial->need -= wide_mul(count, choice->gain);
    partial->turns -= count;
    partial->cost += count * choice->price;
    partial->bound = wide_add(partial->bound, wide_mul(count, choice->reduced_cost));
}

/* False if no completion fits, with this count of the present choice or a larger one. */
static bool may_fit(struct row_search *search, const struct partial *partial) {
    return partial->bound <= search->limit && take_steps(search, 1) && partial->turns >= 0 &&
           partial->need <= wide_mul(partial->turns, search->top_gain);
}

static void search_from(struct row_search *search, int depth, const struct partial *before);

/* Tries the counts `from` to `to` of a choice. True if larger ones might fit too. */
static bool try_counts(struct row_search *search, int depth, const struct partial *before,
                       wide from, wide to) {
    const struct row_choice *choice = &search->choices[depth];
    bool last = depth + 1 == search->choice_count;
    struct partial next = *before;
    wide most = wide_min(choice->most, before->turns);
    if (choice->gain > 0)
        most = wide_min(most, wide_div_up(before->need, choice->gain));
    wide end = wide_min(to, most);
    for (wide count = 0, step = wide_max(0, from); step <= end - count;) {
        count += step;
        add_counts(&next, choice, step);
        if (!may_fit(search, &next))
            return false;
        step = last && end - count >= SKIP_MIN ? counts_to_skip(search, choice, &next) : 0;
        if (step > 0)
            continue;
        step = 1;
        search->row[choice->level] = count;
        next.radius = before->radius - wide_max(count - choice->centre, choice->centre - count);
        if (last)
            complete_row(search, &next);
        else
            search_from(search, depth + 1, &next);
    }
    return to < most;
}

/* How far a radius lets the last choice go. Skipping makes distance cheap there. */
static wide last_reach(wide radius) {
    wide square = wide_mul(radius, radius);
    return radius < 0 ? -1 : radius + wide_mul(square, square) / 64;
}

static void search_from(struct row_search *search, int depth, const struct partial *before) {
    if (depth == search->choice_count) {
        complete_row(search, before);
        return;
    }
    if (!search->listing) {
        try_counts(search, depth, before, 0, WIDE_MAX);
        return;
    }
    bool last = depth + 1 == search->choice_count;
    wide centre = search->choices[depth].centre;
    wide outer = last ? last_reach(before->radius) : before->radius;
    wide inner = last ? last_reach(before->radius - search->shell) : -1;
    if (inner >= 0)
        try_counts(search, depth, before, centre - outer, centre - inner - 1);
    wide from = inner >= 0 ? centre + inner + 1 : centre - outer;
    if (try_counts(search, depth, before, from, centre + outer) || centre > outer)
        search->clipped = true;
}

static void search_within(struct row_search *search, wide radius) {
    const struct subproblem *subproblem = search->subproblem;
    struct partial start = {pair_need(subproblem), subproblem->attacks,
                            subproblem->attacks * subproblem->weak->price, subproblem->least,
                            radius};
    search->clipped = false;
    search_from(search, 0, &start);
}

/* `counts` of a choice add no more damage than `strong` strong options do, as three hits of 4.333
 * add no more than one of 13. */
struct trade {
    wide counts, strong;
};

/* A small trade that costs at most `loss` more per count. The candidates are the convergents of the
 * ratio of the gains; the last is exact, and never loses. */
static struct trade find_trade(const struct subproblem *subproblem, const struct row_choice *choice,
                               wide loss) {
    int sign = choice->gain > 0 ? 1 : -1;
    struct trade older = {1, 0};
    struct trade trade = {0, sign};
    wide dividend = sign * choice->gain;
    wide divisor = pair_gain(subproblem);
    for (bool enough = sign < 0;; enough = !enough) {
        wide quotient = wide_div(dividend, divisor);
        wide rest = dividend - quotient * divisor;
        struct trade next = {older.counts + quotient * trade.counts,
                             older.strong + quotient * trade.strong};
        if (rest == 0 || (enough && next.strong * pair_price(subproblem) <=
                                        next.counts * (choice->price + loss)))
            return next;
        older = trade;
        trade = next;
        dividend = divisor;
        divisor = rest;
    }
}

/* Leaves out the counts that could be traded for the pair, at a loss of at most `tolerance` in all.
 * A trade is always possible for a choice that lies between the pair, and for any choice if the
 * pair has turns enough to make up for all that stay untraded. */
static void limit_by_trades(struct row_search *search, wide tolerance) {
    const struct subproblem *subproblem = search->subproblem;
    wide loss = wide_div(tolerance, subproblem->attacks);
    struct trade trades[LEVELS_MAX];
    wide displaced = 1;
    for (int i = 0; i < search->choice_count; i++) {
        trades[i] = find_trade(subproblem, &search->choices[i], loss);
        displaced += trades[i].counts + wide_max(trades[i].strong, -trades[i].strong) + 1;
    }
    wide strong = wide_div(pair_need(subproblem), pair_gain(subproblem));
    bool roomy = displaced <= wide_min(strong, subproblem->attacks - strong);
    for (int i = 0; i < search->choice_count; i++)
        if (roomy ||
            (search->choices[i].gain > 0 && search->choices[i].gain < pair_gain(subproblem)))
            search->choices[i].most = trades[i].counts - 1;
}

wide subproblem_cheapest_row(const struct subproblem *subproblem, wide tolerance, int64_t steps,
                             struct budget *budget, wide *row) {
    struct row_search search;
    wide strong = wide_div_up(pair_need(subproblem), pair_gain(subproblem));
    subproblem_pair_row(subproblem, strong, subproblem->attacks, row);
    search.best_cost =
        subproblem->attacks * subproblem->weak->price + strong * pair_price(subproblem);
    if (search.best_cost - tolerance <= subproblem->least)
        return subproblem->least;
    start_search(&search, subproblem, search.best_cost - tolerance / 2 - 1, steps, budget);
    search.listing = NULL;
    search.tolerance = tolerance / 2;
    search.best = row;
    limit_by_trades(&search, tolerance / 2);
    search_within(&search, 0);
    if (search.steps < 0)
        return subproblem->least;
    /* Half of the tolerance went to the trades, and half to the limit on the cost. */
    return wide_max(subproblem->least, search.best_cost - tolerance);
}

static void set_centre(struct row_search *search, const wide *centre) {
    const struct subproblem *subproblem = search->subproblem;
    wide misses = subproblem->attacks;
    for (int level = 0; level < subproblem->levels; level++)
        misses -= centre[level];
    for (int i = 0; i < search->choice_count; i++) {
        struct row_choice *choice = &search->choices[i];
        choice->centre =
            choice->level < subproblem->levels ? centre[choice->level] : wide_max(0, misses);
        if (choice->reduced_cost > 0)
            choice->centre = wide_min(
                choice->centre, wide_div(search->limit - subproblem->least, choice->reduced_cost));
    }
}

bool subproblem_list_rows(const struct subproblem *subproblem, const struct row_listing *listing,
                          struct budget *budget) {
    struct row_search search;
    start_search(&search, subproblem, listing->limit, listing->steps, budget);
    search.listing = listing;
    search.welcome = 1;
    set_centre(&search, listing->centre);
    wide radius = -1;
    do {
        search.shell = 1 + wide_div(radius + 1, search.choice_count + 1);
        radius += search.shell;
        search_within(&search, radius);
    } while (search.clipped && search.welcome > 0 && take_steps(&search, 1));
    return !search.clipped && search.welcome >= 0 && search.steps >= 0;
}
