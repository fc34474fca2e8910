/* Plot each option's price against its damage. The cheapest fractional row mixes the two corners of
 * the lower hull that lie around hp / attacks. Every other option has a surcharge: its height above
 * the line through those two. A row costs at least the fractional one plus its surcharges.
 *
 * So a walk chooses counts for the other options, drops a branch whose surcharges pass the limit,
 * and completes each choice with the pair by one division. Its cost follows the number of options
 * with little surcharge, not the size of the counts. */
#include "solve/bounce/rows.h"

enum { STEP_WORK = 9, OPTION_WORK = 25 };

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
    wide limit; /* on the cost of a row */
    int64_t steps;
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

static bool is_flatter(const struct option *from, const struct option *a, const struct option *b) {
    return (a->price - from->price) * (b->damage - from->damage) <=
           (b->price - from->price) * (a->damage - from->damage);
}

static wide pair_need(const struct rows *rows) {
    return rows->hp - rows->attacks * rows->weak->damage;
}

static wide pair_gain(const struct rows *rows) {
    return rows->strong->damage - rows->weak->damage;
}

static wide pair_price(const struct rows *rows) {
    return rows->strong->price - rows->weak->price;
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

    rows->strong = rows->options;
    do {
        rows->weak = rows->strong++;
        for (const struct option *other = rows->strong + 1; other <= top; other++)
            if (is_flatter(rows->weak, other, rows->strong))
                rows->strong = other;
    } while (wide_mul(rows->strong->damage, attacks) < foe->hp);
    rows->least = attacks * rows->weak->price +
                  wide_div_up(pair_need(rows) * pair_price(rows), pair_gain(rows));
}

void rows_fractional(const struct rows *rows, wide *row) {
    wide strong = wide_div(pair_need(rows) * GRAIN, pair_gain(rows));
    memset(row, 0, (size_t)rows->levels * sizeof *row);
    row[rows->strong->level] = strong;
    if (rows->weak->level < rows->levels)
        row[rows->weak->level] = rows->attacks * GRAIN - strong;
}

wide rows_relief(const struct rows *rows) {
    return wide_div_up(rows->weak->damage * pair_price(rows), pair_gain(rows)) - rows->weak->price;
}

static void start_walk(struct walk *walk, const struct rows *rows, int64_t steps) {
    walk->rows = rows;
    walk->steps = steps;
    walk->choice_count = 0;
    walk->shell = WIDE_MAX;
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
}

/* Gives the open turns to the pair. */
static void complete_row(struct walk *walk, const struct partial *partial) {
    const struct rows *rows = walk->rows;
    wide strong = wide_div_up(partial->need, pair_gain(rows));
    if (strong > partial->turns || partial->radius >= walk->shell)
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

/* Choices come weakest first, so once the need is met no later one can bring it back. */
static void walk_from(struct walk *walk, int depth, const struct partial *before) {
    if (depth == walk->choice_count) {
        complete_row(walk, before);
        return;
    }
    const struct choice *choice = &walk->choices[depth];
    wide most = wide_min(choice->most, before->turns);
    wide count = wide_max(0, choice->centre - before->radius);
    walk->clipped |= count > 0;
    if (count > most)
        return;
    struct partial next = {.need = before->need - wide_mul(count, choice->gain),
                           .turns = before->turns - count,
                           .cost = before->cost + count * choice->price,
                           .floor = wide_add(before->floor, wide_mul(count, choice->surcharge))};
    for (; count <= most && next.floor <= walk->limit && --walk->steps >= 0; count++) {
        if (next.need > wide_mul(next.turns, walk->top_gain))
            return;
        wide distance = count - choice->centre;
        next.radius = before->radius - wide_max(distance, -distance);
        if (next.radius < 0) {
            walk->clipped = true;
            return;
        }
        walk->row[choice->level] = count;
        walk_from(walk, depth + 1, &next);
        if (next.need <= 0 && choice->gain > 0)
            return;
        next.need -= choice->gain;
        next.turns--;
        next.cost += choice->price;
        next.floor += choice->surcharge;
    }
}

static void walk_within(struct walk *walk, wide radius) {
    const struct rows *rows = walk->rows;
    struct partial start = {pair_need(rows), rows->attacks, rows->attacks * rows->weak->price,
                            rows->least, radius};
    walk->clipped = false;
    walk_from(walk, 0, &start);
}

/* After a cycle of one choice, its gain is a whole number of the pair's, and the pair does the same
 * for no more. So the cheapest row needs less than a cycle of a choice that lies between the pair,
 * and of any choice if the pair has turns enough to make up for all the cycles. */
static void limit_to_cycles(struct walk *walk) {
    const struct rows *rows = walk->rows;
    wide gain = pair_gain(rows);
    wide cycles[LEVELS_MAX];
    wide displaced = 1;
    for (int i = 0; i < walk->choice_count; i++) {
        wide size = wide_max(walk->choices[i].gain, -walk->choices[i].gain);
        wide common = wide_gcd(size, gain);
        cycles[i] = wide_div(gain, common);
        displaced += cycles[i] + wide_div(size, common);
    }
    wide strong = wide_div(pair_need(rows), gain);
    bool roomy = displaced <= wide_min(strong, rows->attacks - strong);
    for (int i = 0; i < walk->choice_count; i++)
        if (roomy || (walk->choices[i].gain > 0 && walk->choices[i].gain < gain))
            walk->choices[i].most = cycles[i] - 1;
}

static void count_work(const struct walk *walk, int64_t steps, struct budget *budget) {
    budget_spend(budget, (steps - walk->steps) * STEP_WORK +
                             (int64_t)walk->rows->option_count * OPTION_WORK);
}

wide rows_cheapest(const struct rows *rows, wide tolerance, int64_t steps, struct budget *budget,
                   wide *row) {
    struct walk walk;
    steps += rows->option_count; /* enough to reach the row of the pair alone */
    start_walk(&walk, rows, steps);
    walk.listing = NULL;
    walk.limit = walk.best_cost = WIDE_MAX;
    walk.tolerance = tolerance;
    walk.best = row;
    limit_to_cycles(&walk);
    walk_within(&walk, WIDE_MAX / 2);
    count_work(&walk, steps, budget);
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

bool rows_list(const struct rows *rows, const struct listing *listing, struct budget *budget) {
    struct walk walk;
    start_walk(&walk, rows, listing->steps);
    walk.listing = listing;
    walk.limit = listing->limit;
    walk.welcome = 1;
    set_centre(&walk, listing->centre);
    wide radius = -1;
    do {
        walk.shell = 1 + wide_div(radius + 1, walk.choice_count + 1);
        radius += walk.shell;
        walk_within(&walk, radius);
    } while (walk.clipped && walk.welcome > 0 && --walk.steps >= 0);
    count_work(&walk, listing->steps, budget);
    return !walk.clipped && walk.welcome >= 0 && walk.steps >= 0;
}
