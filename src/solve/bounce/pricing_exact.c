/* Every option outside a foe's pair (rows.h) has a surcharge: the height of its price above the
 * line through those two. A row costs at least the fractional one plus its surcharges.
 *
 * So a walk chooses counts for the other options, drops a branch whose surcharges pass the limit,
 * and completes each choice with the pair by one division. Its cost follows the number of options
 * with little surcharge, not the size of the counts. */
#include "solve/bounce/pricing_exact.h"

#include "solve/common/arithmetic.h"

enum { STEP_WORK = 24, OPTION_WORK = 70 };

/* What a skip counts for. Euclid's descent is longer from a gain of SHORT_GAIN on. */
enum { SKIP_STEPS = 2, LONG_SKIP_STEPS = 5, SHORT_GAIN = 1 << 16 };

/* A skip is worked out only where it is likely to pass this many counts. */
enum { SKIP_MIN = 4 };

/* An option outside the pair, relative to the weak one that it displaces. */
struct choice {
    wide gain, price;
    wide surcharge; /* rounded down */
    wide most;
    wide centre;
    int level;
};

struct walk {
    const struct rows *rows;
    const struct listing *listing; /* NULL in a search for the cheapest row */
    struct choice choices[LEVELS_MAX];
    int choice_count;
    wide top_gain;
    wide limit;    /* on the cost of a row */
    int64_t steps; /* left; below 0 once the walk is cut short */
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
    wide floor;  /* on the cost of any completion */
    wide radius; /* how far the later choices may lie from the centre, in all */
};

/* About how many counts of a choice are worth trying, with `room` for surcharges. */
static wide span_of_choice(const struct rows *rows, const struct choice *choice, wide room) {
    wide span = wide_div(pair_need(rows), choice->gain);
    return wide_mul(span, choice->surcharge) > room ? wide_div(room, choice->surcharge) : span;
}

/* Choices that lose damage stay first, so that no later choice can bring back a need that is met.
 * Of the others the widest goes last, where the walk can skip. */
static void put_widest_last(struct walk *walk, wide room) {
    struct choice *last = &walk->choices[walk->choice_count - 1];
    wide widest = -1;
    for (int i = walk->choice_count - 1; i >= 0 && walk->choices[i].gain > 0; i--) {
        wide span = span_of_choice(walk->rows, &walk->choices[i], room);
        if (span > widest) {
            struct choice former = *last;
            *last = walk->choices[i];
            walk->choices[i] = former;
            widest = span;
        }
    }
}

static void start_walk(struct walk *walk, const struct rows *rows, wide limit, int64_t steps,
                       struct budget *budget) {
    budget_spend(budget, (int64_t)rows->option_count * OPTION_WORK);
    walk->budget = budget;
    walk->rows = rows;
    walk->limit = limit;
    walk->steps = steps;
    walk->choice_count = 0;
    walk->top_gain = rows->options[rows->option_count - 1].damage - rows->weak->damage;
    memset(walk->row, 0, (size_t)(rows->levels + 1) * sizeof *walk->row);
    for (int i = 0; i < rows->option_count; i++) {
        const struct option *option = &rows->options[i];
        if (option == rows->strong || option == rows->weak)
            continue;
        struct choice *choice = &walk->choices[walk->choice_count++];
        *choice = (struct choice){.gain = option->damage - rows->weak->damage,
                                  .price = option->price - rows->weak->price,
                                  .most = rows->attacks,
                                  .level = option->level};
        choice->surcharge = wide_div(
            choice->price * pair_gain(rows) - choice->gain * pair_price(rows), pair_gain(rows));
    }
    if (walk->choice_count > 1)
        put_widest_last(walk, limit - rows->least);
}

static bool take_steps(struct walk *walk, int64_t steps) {
    walk->steps = budget_spend(walk->budget, steps * STEP_WORK) ? walk->steps - steps : -1;
    return walk->steps >= 0;
}

/* Gives the open turns to the pair. */
static void complete_row(struct walk *walk, const struct partial *partial) {
    const struct rows *rows = walk->rows;
    wide strong = wide_div_up(partial->need, pair_gain(rows));
    if (strong > partial->turns)
        return;
    wide cost = partial->cost + strong * pair_price(rows);
    if (cost > walk->limit)
        return;
    walk->row[rows->strong->level] = strong;
    walk->row[rows->weak->level] = partial->turns - strong;
    if (walk->listing) {
        walk->welcome = walk->listing->take(walk->listing->context, walk->row, cost);
        if (walk->welcome < 0)
            walk->limit = -1;
    } else {
        memcpy(walk->best, walk->row, (size_t)rows->levels * sizeof *walk->row);
        walk->best_cost = cost;
        walk->limit = cost - walk->tolerance - 1;
    }
}

/* How many more of the last choice it takes until the overkill is small enough to afford. */
static wide counts_to_skip(struct walk *walk, const struct choice *choice,
                           const struct partial *partial) {
    wide price = pair_price(walk->rows);
    wide gain = pair_gain(walk->rows);
    wide room = walk->limit - partial->floor + 1;
    if (room > price / SKIP_MIN || gain > INT64_MAX / 2)
        return 0;
    wide allowed = wide_div(room * gain, price);
    wide skip = first_landing(-partial->need, choice->gain, gain, allowed);
    if (skip > 0)
        take_steps(walk, gain < SHORT_GAIN ? SKIP_STEPS : LONG_SKIP_STEPS);
    return skip;
}

static void add_counts(struct partial *partial, const struct choice *choice, wide count) {
    partial->need -= wide_mul(count, choice->gain);
    partial->turns -= count;
    partial->cost += count * choice->price;
    partial->floor = wide_add(partial->floor, wide_mul(count, choice->surcharge));
}

/* False if no completion fits, with this count of the present choice or a larger one. */
static bool may_fit(struct walk *walk, const struct partial *partial) {
    return partial->floor <= walk->limit && take_steps(walk, 1) && partial->turns >= 0 &&
           partial->need <= wide_mul(partial->turns, walk->top_gain);
}

static void walk_from(struct walk *walk, int depth, const struct partial *before);

/* Tries the counts `from` to `to` of a choice. True if larger ones might fit too. */
static bool try_counts(struct walk *walk, int depth, const struct partial *before, wide from,
                       wide to) {
    const struct choice *choice = &walk->choices[depth];
    bool last = depth + 1 == walk->choice_count;
    struct partial next = *before;
    wide most = wide_min(choice->most, before->turns);
    if (choice->gain > 0)
        most = wide_min(most, wide_div_up(before->need, choice->gain));
    wide end = wide_min(to, most);
    for (wide count = 0, step = wide_max(0, from); step <= end - count;) {
        count += step;
        add_counts(&next, choice, step);
        if (!may_fit(walk, &next))
            return false;
        step = last && end - count >= SKIP_MIN ? counts_to_skip(walk, choice, &next) : 0;
        if (step > 0)
            continue;
        step = 1;
        walk->row[choice->level] = count;
        next.radius = before->radius - wide_max(count - choice->centre, choice->centre - count);
        if (last)
            complete_row(walk, &next);
        else
            walk_from(walk, depth + 1, &next);
    }
    return to < most;
}

/* How far a radius lets the last choice go. Skipping makes distance cheap there. */
static wide last_reach(wide radius) {
    wide square = wide_mul(radius, radius);
    return radius < 0 ? -1 : radius + wide_mul(square, square) / 64;
}

static void walk_from(struct walk *walk, int depth, const struct partial *before) {
    if (depth == walk->choice_count) {
        complete_row(walk, before);
        return;
    }
    if (!walk->listing) {
        try_counts(walk, depth, before, 0, WIDE_MAX);
        return;
    }
    bool last = depth + 1 == walk->choice_count;
    wide centre = walk->choices[depth].centre;
    wide outer = last ? last_reach(before->radius) : before->radius;
    wide inner = last ? last_reach(before->radius - walk->shell) : -1;
    if (inner >= 0)
        try_counts(walk, depth, before, centre - outer, centre - inner - 1);
    wide from = inner >= 0 ? centre + inner + 1 : centre - outer;
    if (try_counts(walk, depth, before, from, centre + outer) || centre > outer)
        walk->clipped = true;
}

static void walk_within(struct walk *walk, wide radius) {
    const struct rows *rows = walk->rows;
    struct partial start = {pair_need(rows), rows->attacks, rows->attacks * rows->weak->price,
                            rows->least, radius};
    walk->clipped = false;
    walk_from(walk, 0, &start);
}

/* So many of a choice, and the strong options that do at least as much. */
struct trade {
    wide counts, strong;
};

/* A small trade that costs at most `loss` more per count. The candidates are the convergents of the
 * ratio of the gains; the last is exact, and never loses. */
static struct trade find_trade(const struct rows *rows, const struct choice *choice, wide loss) {
    int sign = choice->gain > 0 ? 1 : -1;
    struct trade older = {1, 0};
    struct trade trade = {0, sign};
    wide dividend = sign * choice->gain;
    wide divisor = pair_gain(rows);
    for (bool enough = sign < 0;; enough = !enough) {
        wide quotient = wide_div(dividend, divisor);
        wide rest = dividend - quotient * divisor;
        struct trade next = {older.counts + quotient * trade.counts,
                             older.strong + quotient * trade.strong};
        if (rest == 0 ||
            (enough && next.strong * pair_price(rows) <= next.counts * (choice->price + loss)))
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
static void limit_by_trades(struct walk *walk, wide tolerance) {
    const struct rows *rows = walk->rows;
    wide loss = wide_div(tolerance, rows->attacks);
    struct trade trades[LEVELS_MAX];
    wide displaced = 1;
    for (int i = 0; i < walk->choice_count; i++) {
        trades[i] = find_trade(rows, &walk->choices[i], loss);
        displaced += trades[i].counts + wide_max(trades[i].strong, -trades[i].strong) + 1;
    }
    wide strong = wide_div(pair_need(rows), pair_gain(rows));
    bool roomy = displaced <= wide_min(strong, rows->attacks - strong);
    for (int i = 0; i < walk->choice_count; i++)
        if (roomy || (walk->choices[i].gain > 0 && walk->choices[i].gain < pair_gain(rows)))
            walk->choices[i].most = trades[i].counts - 1;
}

wide walk_cheapest(const struct rows *rows, wide tolerance, int64_t steps, struct budget *budget,
                   wide *row) {
    struct walk walk;
    wide strong = wide_div_up(pair_need(rows), pair_gain(rows));
    rows_write_pair(rows, strong, rows->attacks, row);
    walk.best_cost = rows->attacks * rows->weak->price + strong * pair_price(rows);
    if (walk.best_cost - tolerance <= rows->least)
        return rows->least;
    start_walk(&walk, rows, walk.best_cost - tolerance / 2 - 1, steps, budget);
    walk.listing = NULL;
    walk.tolerance = tolerance / 2;
    walk.best = row;
    limit_by_trades(&walk, tolerance / 2);
    walk_within(&walk, 0);
    return walk.steps < 0 ? rows->least : wide_max(rows->least, walk.best_cost - tolerance);
}

static void set_centre(struct walk *walk, const wide *centre) {
    const struct rows *rows = walk->rows;
    wide misses = rows->attacks;
    for (int level = 0; level < rows->levels; level++)
        misses -= centre[level];
    for (int i = 0; i < walk->choice_count; i++) {
        struct choice *choice = &walk->choices[i];
        choice->centre = choice->level < rows->levels ? centre[choice->level] : wide_max(0, misses);
        if (choice->surcharge > 0)
            choice->centre =
                wide_min(choice->centre, wide_div(walk->limit - rows->least, choice->surcharge));
    }
}

bool walk_list(const struct rows *rows, const struct listing *listing, struct budget *budget) {
    struct walk walk;
    start_walk(&walk, rows, listing->limit, listing->steps, budget);
    walk.listing = listing;
    walk.welcome = 1;
    set_centre(&walk, listing->centre);
    wide radius = -1;
    do {
        walk.shell = 1 + wide_div(radius + 1, walk.choice_count + 1);
        radius += walk.shell;
        walk_within(&walk, radius);
    } while (walk.clipped && walk.welcome > 0 && take_steps(&walk, 1));
    return !walk.clipped && walk.welcome >= 0 && walk.steps >= 0;
}
